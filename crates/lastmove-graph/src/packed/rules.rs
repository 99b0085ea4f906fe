//! A game as moves between numbers.

use lastmove_core::{BudgetError, Game, Verdict, solver::Meter};

use super::{LabelError, key::scrambled};
use crate::Label;

/// Whether a number stands for one position, or for all those with the same representative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    Ignored,
    Used,
}

/// Whether to check that each number unpacks to the position that it came from. Once for each arc is enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Checked,
    Trusted,
}

/// Whether the game has said what the parents of a position are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parents {
    Given,
    NotGiven,
}

/// Each method that takes a `list` empties it, and puts the numbers that it finds there.
pub(super) trait Rules: Sync {
    fn symmetry(&self) -> Symmetry;

    fn children(
        &self,
        number: u128,
        packing: Packing,
        list: &mut Vec<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<(), LabelError>;

    fn parents(
        &self,
        number: u128,
        list: &mut Vec<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<Parents, LabelError>;

    /// The result for the mover, if there is no child.
    fn ending(&self, number: u128) -> Result<Option<Verdict>, LabelError>;
}

/// A game with its positions sorted into classes, of which each has one number.
#[derive(Clone)]
pub(super) struct Classes<G> {
    pub(super) game: G,
    pub(super) symmetry: Symmetry,
}

#[inline(always)]
fn add(list: &mut Vec<u128>, number: u128, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
    if list.len() == list.capacity() {
        meter.require(2 * size_of_val(list.as_slice()) as u64)?;
    }
    list.push(number);
    Ok(())
}

impl<G: Game> Classes<G> {
    #[inline(always)]
    fn stored(&self, position: G::Position) -> G::Position {
        match self.symmetry {
            Symmetry::Ignored => position,
            Symmetry::Used => self.game.representative(position),
        }
    }

    #[inline(always)]
    fn number(&self, position: G::Position) -> Option<u128> {
        self.game.packed(&self.stored(position))
    }

    #[inline(always)]
    fn checked_number(
        &self,
        position: G::Position,
        parent: Option<u128>,
    ) -> Result<u128, LabelError> {
        let position = self.stored(position);
        let Some(number) = self.game.packed(&position) else {
            return Err(LabelError::NotPacked { parent });
        };
        if self.position(number)? == position {
            Ok(number)
        } else {
            Err(LabelError::Mismatch { number })
        }
    }

    #[inline(always)]
    fn position(&self, number: u128) -> Result<G::Position, LabelError> {
        match self.game.unpacked(number) {
            Some(position) => Ok(position),
            None => Err(LabelError::Mismatch { number }),
        }
    }

    /// The number under which to look up a position that a user asks about. One whose number does not unpack to it was
    /// not reached, and may share that number with one that was.
    pub(super) fn queried(&self, position: &G::Position) -> Option<u128> {
        self.checked_number(position.clone(), None).ok()
    }

    /// The number of `start`, and then those of its children. Exploring begins from them all, so that the start has a
    /// best move even if `representative` does not always pick the same one of two symmetric positions.
    pub(super) fn roots(
        &self,
        start: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u128>, LabelError> {
        let mut numbers = vec![self.checked_number(start.clone(), None)?];
        for child in self.game.children(start) {
            meter.step()?;
            add(&mut numbers, self.checked_number(child, None)?, meter)?;
        }
        Ok(numbers)
    }

    /// The first child that gives `position` its label. `label_of` knows the label of each number.
    pub(super) fn best_move<E>(
        &self,
        position: &G::Position,
        label_of: impl Fn(u128) -> Result<Option<Label>, E>,
    ) -> Result<Option<G::Position>, E> {
        let label_at = |position: &G::Position| self.queried(position).map_or(Ok(None), &label_of);
        let Some(label) = label_at(position)? else { return Ok(None) };
        for child in self.game.children(position) {
            if label_at(&child)?.map(Label::for_parent) == Some(label) {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }
}

impl<G: Game + Sync> Rules for Classes<G> {
    fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    fn children(
        &self,
        number: u128,
        packing: Packing,
        list: &mut Vec<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<(), LabelError> {
        list.clear();
        let position = self.position(number)?;
        self.game.children(&position).try_for_each(
            #[inline(always)]
            |child| {
                meter.step()?;
                let child = match packing {
                    Packing::Checked => self.checked_number(child, Some(number))?,
                    Packing::Trusted => match self.number(child) {
                        Some(child) => child,
                        None => return Err(LabelError::ChangedChildren { number }),
                    },
                };
                Ok(add(list, child, meter)?)
            },
        )
    }

    fn parents(
        &self,
        number: u128,
        list: &mut Vec<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<Parents, LabelError> {
        list.clear();
        let position = self.position(number)?;
        let Some(mut parents) = self.game.possible_parents(&position) else {
            return Ok(Parents::NotGiven);
        };
        parents.try_for_each(
            #[inline(always)]
            |parent| {
                meter.step()?;
                // What does not pack was not reached.
                self.number(parent).map_or(Ok(()), |parent| add(list, parent, meter))
            },
        )?;
        Ok(Parents::Given)
    }

    fn ending(&self, number: u128) -> Result<Option<Verdict>, LabelError> {
        let position = self.position(number)?;
        let has_ended = self.game.children(&position).next().is_none();
        Ok(has_ended.then(|| self.game.ending(&position)))
    }
}

/// A hash of the moves and endings met in some plays from `start`, which tells most games apart.
///
/// The plays look random but are fixed, and the order of children does not matter. Saved files hold the hash, so it
/// may not change.
pub(super) fn fingerprint(
    rules: &dyn Rules,
    start: u128,
    meter: &mut Meter<'_>,
) -> Result<u64, LabelError> {
    const PLAYS: u64 = 16;
    const MOST_PLIES: usize = 128;
    /// A play is cut short once it has met this many moves.
    const MOST_MOVES: usize = 1 << 13;
    let mut digest = 0;
    let mut children = Vec::new();
    for play in 1..=PLAYS {
        digest = scrambled(digest ^ play);
        let mut position = start;
        let mut moves = 0;
        for _ in 0..MOST_PLIES {
            rules.children(position, Packing::Checked, &mut children, meter)?;
            children.sort_unstable();
            children.dedup();
            let ending = match rules.ending(position)? {
                None => 1,
                Some(Verdict::Win) => 2,
                Some(Verdict::Loss) => 3,
                Some(Verdict::Draw) => 4,
            };
            let halves = children.iter().flat_map(|&child| [(child >> 64) as u64, child as u64]);
            digest = halves.chain([ending]).fold(digest, |digest, half| scrambled(digest ^ half));
            moves += children.len();
            if children.is_empty() || moves >= MOST_MOVES {
                break;
            }
            position = children[(digest % children.len() as u64) as usize];
        }
    }
    Ok(digest)
}
