//! The repeat rules, tested through the public API.

mod census;
mod certificates;
mod plain;
mod reach;
mod rules;
