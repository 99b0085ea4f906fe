//! Finite games in which Left and Right have moves of their own, so that each position has a value.

pub(crate) mod amazons;
pub(crate) mod cakes;
pub(crate) mod clobber;
pub(crate) mod domineering;
pub(crate) mod elephants_and_rhinos;
pub(crate) mod fission;
pub mod hackenbush;
pub(crate) mod konane;
pub(crate) mod nogo;
pub(crate) mod painting;
pub(crate) mod partisan_subtraction;
pub(crate) mod ski_jumps;
pub(crate) mod toads_and_frogs;
pub(crate) mod toppling_dominoes;
