//! The options that several commands share, and what they stand for.

pub(crate) mod certificate;
pub(crate) mod graph_file;
pub(crate) mod heaps;
pub(crate) mod limits;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod values;

use std::sync::LazyLock;

use lastmove::catalogue::Catalogue;

/// The rulesets that an expression can name.
pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::bundled);
