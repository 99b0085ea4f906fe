//! The moves of a sum, in the order in which they are tried.
//!
//! A move in a sum is a move in one of its components. The best is usually in the *hottest* one,
//! where most is at stake, so that goes first. Of equal parts, only one is moved in.

use std::iter;

use lastmove_core::{Partisan, Player, SolveError, Verdict, solver::Fault};
use lastmove_partisan::Value;
use smallvec::SmallVec;

use super::{part_cache::PartCache, sum::Sum};

pub(super) enum Move<P> {
    /// In the large part with this index.
    InPart(usize, P),
    /// To this option of the value that stands for the small parts.
    InRest(Value),
    /// The mover has no option in this part, and its ending is not a loss.
    WrongEnding(P, Verdict),
}

/// The candidates of one large part that have not been given out yet.
struct PartMoves<I> {
    index: usize,
    /// Whether no candidate has been asked for.
    is_untouched: bool,
    options: I,
}

/// The large parts take turns, the hottest first, each giving its next candidate. Moves in the
/// value come before them if it is hotter still, and otherwise last.
pub(super) fn moves<G: Partisan>(
    game: &G,
    sum: &Sum<G::Position>,
    mover: Player,
) -> impl Iterator<Item = Move<G::Position>> {
    let parts = &sum.parts;
    let is_new = |&index: &usize| index == 0 || parts[index - 1].position != parts[index].position;
    let priority =
        |index: usize| Priority { heat: parts[index].heat(), size: parts[index].size, index };
    let mut order: SmallVec<[_; 8]> = (0..parts.len()).filter(is_new).map(priority).collect();
    Priority::sort(&mut order);
    let hottest = order.first().map_or(0.0, |first| first.heat);
    let rest_is_first = sum.has_bounds() && sum.rest.temperature().to_f64() > hottest;

    let mut lists: SmallVec<[_; 1]> = order
        .iter()
        .map(|&Priority { index, .. }| PartMoves {
            index,
            is_untouched: true,
            options: game.candidates(&parts[index].position, mover),
        })
        .collect();
    let mut turn = 0usize;
    let in_parts = iter::from_fn(move || {
        loop {
            turn = turn.checked_rem(lists.len())?;
            let PartMoves { index, is_untouched, options } = &mut lists[turn];
            let index = *index;
            let was_untouched = std::mem::take(is_untouched);
            if let Some(option) = options.next() {
                turn += 1;
                return Some(Move::InPart(index, option));
            }
            drop(lists.remove(turn));
            let position = &parts[index].position;
            if let Some(ending @ (Verdict::Win | Verdict::Draw)) =
                was_untouched.then(|| game.ending(position, mover))
            {
                return Some(Move::WrongEnding(position.clone(), ending));
            }
        }
    });
    let [before, after] = [rest_is_first, !rest_is_first].map(|is_here| {
        let rest = is_here.then_some(&sum.rest).into_iter();
        rest.flat_map(move |rest| rest.options(mover)).map(Move::InRest)
    });
    before.chain(in_parts).chain(after)
}

impl<P: Clone + Eq> Move<P> {
    #[inline]
    pub(super) fn play<G: Partisan<Position = P>>(
        self,
        sum: &Sum<P>,
        part_cache: &mut PartCache<'_, G>,
    ) -> Result<Sum<P>, SolveError<G::Position>> {
        let mut child = sum.clone();
        match self {
            Self::InPart(index, option) => {
                child.parts.remove(index);
                part_cache.add(&mut child, option)?;
            }
            Self::InRest(option) => child.rest = option,
            Self::WrongEnding(position, ending) => Fault::require_normal_play(&position, ending)?,
        }
        part_cache.prepare_bounds(&child)?;
        Ok(child)
    }
}

/// What decides how soon a large part gets its turn.
struct Priority {
    heat: f64,
    size: u32,
    index: usize,
}

impl Priority {
    /// The hottest first, and then the largest. It knows no game, so it is compiled once.
    fn sort(parts: &mut [Self]) {
        parts.sort_by(|a, b| b.heat.total_cmp(&a.heat).then(b.size.cmp(&a.size)));
    }
}
