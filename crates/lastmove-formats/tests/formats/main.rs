//! Files as people save them.

mod go_record;
mod graph_file;
