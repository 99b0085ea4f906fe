//! The rounds in which a labelling is worked out by hand.

use std::{fmt, hash::Hash};

use lastmove_core::Verdict;

use crate::{Label, Labelling};

/// The positions that get their labels at one time, each with its best move. It prints a line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round<'a, P> {
    number: Option<u32>,
    positions: Vec<Entry<'a, P>>,
}

/// A position of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry<'a, P> {
    position: &'a P,
    verdict: Verdict,
    best_move: Option<&'a P>,
}

impl<'a, P> Round<'a, P> {
    /// The distance of these positions from the end, or `None` for the draws that are left over.
    pub fn plies(&self) -> Option<u32> {
        self.number
    }

    /// The positions. The [`Labelling`] has the label and the best move of each.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &'a P> {
        self.positions.iter().map(|entry| entry.position)
    }
}

impl<P: Eq + Hash> Labelling<P> {
    /// Round 0 labels the endings. Each later one labels a position won if it has a lost child, and
    /// lost if all its children are won. Whatever is left over is drawn, and comes last.
    ///
    /// ```
    /// use lastmove_graph::{from_fn, label};
    ///
    /// let labelling = label(&from_fn(|&heap: &u8| heap.checked_sub(1)), &1)?;
    /// assert_eq!(labelling.rounds()[1].to_string(), "Round 1\n  1 is won by moving to 0");
    /// # Ok::<(), lastmove_graph::BudgetError>(())
    /// ```
    pub fn rounds(&self) -> Vec<Round<'_, P>> {
        let mut labelled: Vec<(&P, Label)> = self.iter().collect();
        labelled.sort_by_key(|(_, label)| label.plies().unwrap_or(u32::MAX));
        let rounds = labelled.chunk_by(|a, b| a.1.plies() == b.1.plies()).map(|round| Round {
            number: round[0].1.plies(),
            positions: round
                .iter()
                .map(|&(position, label)| Entry {
                    position,
                    verdict: label.verdict(),
                    best_move: self.best_move(position),
                })
                .collect(),
        });
        rounds.collect()
    }
}

impl<P: fmt::Debug> fmt::Display for Round<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "Round {number}")?,
            None => f.write_str("Left over")?,
        }
        self.positions.iter().try_for_each(|Entry { position, verdict, best_move }| {
            match (verdict, best_move) {
                (_, None) => write!(f, "\n  {position:?} has no move, and is a {verdict}"),
                (Verdict::Win, Some(child)) => {
                    write!(f, "\n  {position:?} is won by moving to {child:?}")
                }
                (Verdict::Loss, Some(child)) => {
                    write!(f, "\n  {position:?} is lost: every child is won, {child:?} last")
                }
                (Verdict::Draw, Some(child)) => {
                    write!(f, "\n  {position:?} is drawn by moving to {child:?}")
                }
            }
        })
    }
}
