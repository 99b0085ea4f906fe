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

mod escape;
mod family;
mod write;

use std::fmt::{self, Display};

pub use self::{family::Family, write::Format};
use crate::{Budget, Error, SequenceTerm, Spent, conjecture_period};

const MOST_CELLS: usize = 1_000_000;

/// A parameter of a family, and the values that it takes. Each labels a row or a column.
#[derive(Clone, Debug)]
pub struct Axis<A> {
    name: String,
    items: Vec<A>,
}

impl<A: Display> Axis<A> {
    /// A parameter called `name`. A sweep refuses one with more than 1,000,000 items.
    pub fn new(name: impl Into<String>, items: impl IntoIterator<Item = A>) -> Self {
        Self { name: name.into(), items: items.into_iter().take(MOST_CELLS + 1).collect() }
    }

    fn labels(&self) -> Axis<String> {
        Axis::new(&self.name, self.items.iter().map(A::to_string))
    }
}

/// Why a sweep gave no table, or why its table is not whole.
#[non_exhaustive]
pub enum SweepError {
    /// There would be more than 1,000,000 cells.
    TooManyCells,
    /// The text of a [`Family`] has no range, or more than two.
    #[non_exhaustive]
    RangeCount {
        /// How many it has.
        found: usize,
    },
    /// A range of a [`Family`] is empty, an end of it does not fit in 64 bits, or its ends are padded
    /// with zeros to different widths.
    #[non_exhaustive]
    BadRange {
        /// The range as it was typed.
        range: String,
    },
    /// A range of a [`Family`] has negative numbers where their sign would subtract, as in `*{-2..2}`.
    #[non_exhaustive]
    MisplacedSign {
        /// The range as it was typed.
        range: String,
    },
    /// A cell failed. Only [`Sweep::check`] gives this.
    #[non_exhaustive]
    InCell {
        /// Its parameters, as in `m = 2, n = 5`.
        place: String,
        /// What went wrong there.
        cause: Error,
    },
}

impl Display for SweepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyCells => write!(f, "a sweep may have at most {MOST_CELLS} cells"),
            Self::RangeCount { found } => {
                write!(
                    f,
                    "a family has one or two ranges such as `{{1..12}}`, and this has {found}"
                )
            }
            Self::BadRange { range } => {
                write!(
                    f,
                    "the range `{range}` must run upwards, between integers of 64 bits, and pad both to one width or neither"
                )
            }
            Self::MisplacedSign { range } => {
                write!(f, "the range `{range}` has negative numbers, and no sign can stand there")
            }
            Self::InCell { place, cause } => write!(f, "at {place}: {cause}"),
        }
    }
}

lastmove_core::debug_as_display!(SweepError);

impl std::error::Error for SweepError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::InCell { cause, .. } = self { Some(cause) } else { None }
    }
}

/// A result for each value of one parameter, or for each pair of values of two.
///
/// A cell that fails is marked, and the rest go on; [`check`](Self::check) says whether any has. Once one is
/// [cancelled](crate::CancelToken), the rest are marked likewise without being tried.
#[derive(Clone, Debug)]
pub struct Sweep<T> {
    rows: Axis<String>,
    columns: Option<Axis<String>>,
    /// What the cells hold, such as `value`.
    quantity: String,
    /// Row by row.
    cells: Vec<Result<T, Error>>,
    conjectures: Vec<Conjecture>,
}

/// A conjectured period, ready to be written.
#[derive(Clone, Debug)]
struct Conjecture {
    /// The row that it runs along, or `None` if it runs down the only column.
    row: Option<usize>,
    preperiod: usize,
    length: usize,
    saltus: Option<String>,
    terms_confirmed: usize,
}

impl<T> Sweep<T> {
    /// Calls `cell` for each row, in order.
    ///
    /// # Errors
    /// If there are too many rows.
    pub fn over<A: Display>(
        rows: Axis<A>,
        mut cell: impl FnMut(&A) -> Result<T, Error>,
    ) -> Result<Self, SweepError> {
        Self::filled(rows.labels(), None, &mut |row, _| cell(&rows.items[row]))
    }

    /// Calls `cell` for each row and column, a row at a time.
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
    ///
    /// # Errors
    /// As for [`over`](Self::over).
    pub fn over_grid<A: Display, B: Display>(
        rows: Axis<A>,
        columns: Axis<B>,
        mut cell: impl FnMut(&A, &B) -> Result<T, Error>,
    ) -> Result<Self, SweepError> {
        Self::filled(rows.labels(), Some(columns.labels()), &mut |row, column| {
            cell(&rows.items[row], &columns.items[column])
        })
    }

    fn filled(
        rows: Axis<String>,
        columns: Option<Axis<String>>,
        cell: &mut dyn FnMut(usize, usize) -> Result<T, Error>,
    ) -> Result<Self, SweepError> {
        let quantity = "value".into();
        let mut sweep =
            Self { rows, columns, quantity, cells: Vec::new(), conjectures: Vec::new() };
        let width = sweep.width();
        let count = sweep.rows.items.len().saturating_mul(width);
        if count.max(width) > MOST_CELLS {
            return Err(SweepError::TooManyCells);
        }
        for index in 0..count {
            match cell(index / width, index % width) {
                Ok(result) => sweep.cells.push(Ok(result)),
                Err(cause) if spent(&cause) == Some(Spent::Cancelled) => {
                    sweep.cells.resize_with(count, || Err(cause.clone()));
                    break;
                }
                Err(cause) => sweep.cells.push(Err(cause)),
            }
        }
        Ok(sweep)
    }

    /// Says what the cells hold, for the heading. The default is `value`.
    #[must_use]
    pub fn with_quantity(self, name: impl Into<String>) -> Self {
        Self { quantity: name.into(), ..self }
    }

    /// Each result, or why there is none, a row at a time.
    pub fn cells(&self) -> &[Result<T, Error>] {
        &self.cells
    }

    /// Checks that every cell has its result.
    ///
    /// # Errors
    /// That of the first cell that no larger budget would mend, or else of the first that spent its budget.
    pub fn check(&self) -> Result<(), SweepError> {
        let failures = self.cells.iter().enumerate();
        let failures = failures.filter_map(|(index, cell)| Some((index, cell.as_ref().err()?)));
        match failures.min_by_key(|(_, cause)| cause.as_budget().is_some()) {
            Some((index, cause)) => {
                Err(SweepError::InCell { place: self.place(index), cause: cause.clone() })
            }
            None => Ok(()),
        }
    }

    /// Adds the [conjectured period](conjecture_period) of the results, or in a grid that of each row,
    /// to every format but CSV. A sequence ends at its first marked cell.
    ///
    /// Each sequence has the budget afresh, and one that spends it gets no conjecture.
    #[must_use]
    pub fn with_conjectures(self, budget: &Budget) -> Self
    where
        T: Clone + SequenceTerm<Saltus: Display>,
    {
        self.with_conjectures_by(T::clone, budget)
    }

    /// As [`with_conjectures`](Self::with_conjectures), for some `term` of each result, such as its outcome.
    #[must_use]
    pub fn with_conjectures_by<U: SequenceTerm<Saltus: Display>>(
        self,
        term: impl Fn(&T) -> U,
        budget: &Budget,
    ) -> Self {
        let length = if self.columns.is_some() { self.width() } else { self.cells.len() };
        let conjecture = |(row, cells): (usize, &[Result<T, Error>])| {
            let terms =
                Vec::from_iter(cells.iter().map_while(|cell| cell.as_ref().ok()).map(&term));
            let period = conjecture_period(&terms, budget).ok()??;
            Some(Conjecture {
                row: self.columns.is_some().then_some(row),
                preperiod: period.preperiod(),
                length: period.length(),
                saltus: period.saltus().map(ToString::to_string),
                terms_confirmed: period.terms_confirmed(),
            })
        };
        let conjectures = self.cells.chunks(length.max(1)).enumerate().filter_map(conjecture);
        Self { conjectures: conjectures.collect(), ..self }
    }

    fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, |columns| columns.items.len())
    }

    fn place(&self, index: usize) -> String {
        let row = self.rows.setting(index / self.width());
        match &self.columns {
            None => row,
            Some(columns) => format!("{row}, {}", columns.setting(index % self.width())),
        }
    }
}

/// The limit that a cell reached, if that is why it failed.
fn spent(cause: &Error) -> Option<Spent> {
    Some(cause.as_budget()?.spent())
}

impl Axis<String> {
    /// Such as `n = 5`.
    fn setting(&self, index: usize) -> String {
        format!("{} = {}", self.name, self.items[index])
    }
}
