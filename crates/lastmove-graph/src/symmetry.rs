//! Checks a finished labelling against the symmetry that it relied on.
//!
//! A solver's spot check needs positions from which all play is known, and a large game that loops has few.
//! But labels tell positions apart too: the children of a position and those of its representative must have
//! the same set of labels.

use std::{collections::HashSet, hash::Hash};

use lastmove_core::{
    Game, Law, Violation,
    internal::laws::{Choice, Piece, violation},
    solver::Meter,
};

/// The check looks at about `FLOOR` children, and one more for every `POSITIONS_PER_STEP` labelled positions.
const FLOOR: u64 = 1500;
const POSITIONS_PER_STEP: u64 = 16;
/// Walks are short, so that they start from many roots.
const MOST_PLIES: usize = 16;

/// Looks along seeded walks from each of `roots`, by the bare moves. `count` positions have been labelled.
///
/// It takes no steps from `meter`, and passes if the clock or the cancel token stops it.
pub(crate) fn check_labels<G: Game, T: Eq + Hash>(
    game: &G,
    roots: &[G::Position],
    count: u64,
    label: impl Fn(&G::Position) -> Option<T>,
    meter: &mut Meter<'_>,
) -> Result<(), Violation<G::Position>> {
    let mut left = FLOOR.min(16 * count) + count / POSITIONS_PER_STEP;
    let mut choice = Choice::Random(0);
    // A position with no children has its ending instead.
    let signature = |position, children: &[G::Position]| {
        let labels = children.iter().map(&label).collect::<Option<HashSet<_>>>()?;
        Some((labels, children.is_empty().then(|| game.ending(&position))))
    };
    for root in roots.iter().cycle().take_while(|root| !game.has_tested_hooks(root)) {
        let mut position = root.clone();
        for _ in 0..MOST_PLIES {
            if left == 0 || meter.poll().is_err() {
                return Ok(());
            }
            let mut children = Vec::from_iter(game.children(&position));
            left = left.saturating_sub(1 + children.len() as u64);
            let representative = game.representative(position.clone());
            if representative != position && label(&position).is_some() {
                let others = Vec::from_iter(game.children(&representative));
                let own = signature(position.clone(), &children);
                let other = signature(representative.clone(), &others);
                if own.zip(other).is_some_and(|(own, other)| own != other) {
                    let why = "` stands for it, but their endings differ, or their children have different labels";
                    let evidence = ["`".into(), Piece::Position(representative), why.into()];
                    return Err(violation(Law::Representative, position, evidence));
                }
            }
            if children.is_empty() || label(&position).is_none() {
                break;
            }
            position = children.swap_remove(choice.among(children.len()));
        }
    }
    Ok(())
}
