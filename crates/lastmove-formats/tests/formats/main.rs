//! Files as people save them.

mod graph_file;
