//! The repeat rules, tested through the public API.

mod census;
mod certificates;
mod movers;
mod plain;
mod reach;
mod rules;
