//! Tables of results over a family of positions, as text, CSV, JSON, Markdown or LaTeX.
//!
//! A [`Sweep`] calls your closure for each cell. Let it borrow one solver: the solver's table then
//! serves every cell, and each call has the solver's budget afresh.
//!
//! ```
//! use lastmove::{impartial::GrundySolver, prelude::*, sweep::{Axis, Format, Sweep}};
//!
//! let take_away = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
//! let mut solver = GrundySolver::new(take_away);
//! let table = Sweep::over(Axis::new("heap", 0..9), |heap| Ok(solver.grundy(heap)?))?
//!     .with_conjectures(&Budget::default());
//!
//! let markdown = table.display(Format::Markdown).to_string();
//! assert!(markdown.starts_with("| heap | value |\n|---|---|\n| 0 | 0 |\n| 1 | \\* |\n"));
//! assert!(markdown.contains("Conjecture: period 3 from heap = 0"));
//! table.check()?; // A cell that fails is only marked in the table. This gives its error.
//! # Ok::<(), lastmove::Error>(())
//! ```
//!
//! These are the types of `lastmove-sweep`, with [`Error`] as the error of a cell, so `?` converts any solver's.

pub use lastmove_sweep::{Axis, Format};

use crate::{BudgetError, Error};

/// A result for each value of one parameter, or for each pair of values of two.
///
/// ```
/// use lastmove::{games::Domineering, partisan::ValueSolver, sweep::{Axis, Format, Sweep}};
///
/// let mut solver = ValueSolver::new(Domineering);
/// let table = Sweep::over_grid(Axis::new("rows", 1..=2), Axis::new("columns", 1..=3), |m, n| {
///     Ok(solver.value(&format!("{m}x{n}").parse()?)?)
/// })?;
/// assert!(table.display(Format::Csv).to_string().ends_with("2,1,\"=\"\"+-1\"\"\",\"{2|-1/2}\"\n"));
/// # Ok::<(), lastmove::Error>(())
/// ```
pub type Sweep<T> = lastmove_sweep::Sweep<T, Error>;

/// Text with one or two ranges in it, such as `domineering(2x{1..12})`. [`lastmove_sweep::Family`] has the syntax.
///
/// ```
/// use lastmove::{Value, sweep::Family};
///
/// let switches: Family = "{{1..3}|0}".parse()?;
/// let table = switches.sweep(|text| Ok(text.parse::<Value>()?.mean().to_string()))?;
/// assert_eq!(table.cells()[2].as_deref(), Ok("3/2"));
/// # Ok::<(), lastmove::Error>(())
/// ```
pub type Family = lastmove_sweep::Family<Error>;

/// Why a sweep gave no table, or why its table is not whole.
pub type SweepError = lastmove_sweep::SweepError<Error>;

impl lastmove_sweep::CellError for Error {
    fn as_budget(&self) -> Option<&BudgetError> {
        self.as_budget()
    }
}
