//! The positions to check, smallest first, and what the bare moves show of them.

use std::{fmt::Debug, hash::Hash};

use lastmove_core::{
    Budget, BudgetError, NamedMove, Verdict,
    internal::{Held, Meter, MoveList, Table, estimated_bytes},
};

use crate::{
    CheckError, Law,
    error::{Checked, require},
};

/// Roughly what the lists that sort and class the positions take, for each position and each arc.
const POSITION_BYTES: u64 = 200;
const ARC_BYTES: u64 = 32;

/// For each of a position's movers, its children and the ending if there are none.
pub(crate) type Moves<P> = Vec<(Vec<P>, Option<Verdict>)>;

pub(crate) fn listed<P: Hash>(
    children: impl Iterator<Item = P>,
    meter: &mut Meter<'_>,
) -> Result<Vec<P>, BudgetError> {
    let mut list = Vec::new();
    let mut owned = Held::NOTHING;
    for child in children {
        meter.step()?;
        owned.absorb(meter.hold(estimated_bytes(&child))?);
        meter.push(&mut list, child)?;
    }
    // No caller keeps more than a few lists at once.
    meter.release(&list);
    Ok(list)
}

pub(crate) struct Survey<P> {
    /// By the length of the longest play, with those that can loop last.
    pub(crate) positions: Vec<P>,
    /// Two positions are the same game exactly when they have the same class.
    classes: Table<P, usize>,
    _held: Held,
}

impl<P: Clone + Eq + Hash + Debug> Survey<P> {
    /// `related` gives a position's children, and whatever else the hooks make of it.
    pub(crate) fn new(
        starts: impl IntoIterator<Item = P>,
        related: impl Fn(&P, &mut Meter<'_>) -> Result<Vec<P>, BudgetError>,
        moves: impl Fn(&P, &mut Meter<'_>) -> Result<Moves<P>, BudgetError>,
        budget: &Budget,
    ) -> Checked<P, Self> {
        let meter = &mut Meter::new(budget);
        let mut found = MoveList::default();
        let mut next = listed(starts.into_iter(), meter)?;
        for followed in 0.. {
            meter.allocate(ARC_BYTES * next.len() as u64)?;
            for position in next {
                if !found.contains(&position) {
                    let owned = estimated_bytes(&position);
                    found.push(position, owned, meter)?;
                }
            }
            let Some(position) = found.get(followed) else { break };
            next = related(position, meter)?;
        }
        let positions = found.into_vec();
        if positions.is_empty() {
            return Err(CheckError::NoAnswer {
                cause: "there are no positions to start from".into(),
            });
        }
        // The survey keeps two copies of each position.
        let owned: usize = positions.iter().map(estimated_bytes).sum();
        let _held = meter.hold(2 * owned + positions.len() * (3 * size_of::<P>() + 64))?;
        meter.allocate(POSITION_BYTES * positions.len() as u64)?;
        let numbers: Table<&P, usize> = positions.iter().zip(0..).collect();
        let mut numbered = Vec::new();
        for position in &positions {
            let number = |(children, ending): (Vec<P>, _)| {
                (children.iter().filter_map(|child| numbers.get(child).copied()).collect(), ending)
            };
            numbered.push(moves(position, meter)?.into_iter().map(number).collect());
        }
        let order = by_height(&numbered);
        let classes = positions.iter().cloned().zip(classes(&numbered, &order, meter)?).collect();
        let mut order: Vec<_> =
            order.into_iter().map(|(height, number)| (height, &positions[number])).collect();
        order.sort_by_cached_key(|(height, position)| (*height, format!("{position:?}").len()));
        Ok(Self {
            positions: order.into_iter().map(|(_, position)| position.clone()).collect(),
            classes,
            _held,
        })
    }

    pub(crate) fn check_representative(&self, position: &P, representative: &P) -> Checked<P> {
        let is_same = self.classes.get(position) == self.classes.get(representative);
        require(is_same, Law::Representative, position, || {
            format!(
                "`{representative:?}` is another game: its ending differs, or one of the two has a move that the other cannot match"
            )
        })
    }
}

/// Each position's number with the length of its longest play, in rising order. A loop has no limit.
fn by_height(moves: &[Moves<usize>]) -> Vec<(usize, usize)> {
    let mut parents = vec![Vec::new(); moves.len()];
    let mut waiting = vec![0; moves.len()];
    for (parent, child) in moves.iter().enumerate().flat_map(|(parent, lists)| {
        lists.iter().flat_map(move |list| list.0.iter().map(move |&child| (parent, child)))
    }) {
        parents[child].push(parent);
        waiting[parent] += 1;
    }
    let mut order: Vec<_> =
        (0..moves.len()).filter(|&number| waiting[number] == 0).map(|number| (0, number)).collect();
    let mut next = 0;
    while let Some(&(height, child)) = order.get(next) {
        next += 1;
        for &parent in &parents[child] {
            waiting[parent] -= 1;
            order.extend((waiting[parent] == 0).then_some((height + 1, parent)));
        }
    }
    order.extend(
        (0..moves.len()).filter(|&number| waiting[number] > 0).map(|number| (usize::MAX, number)),
    );
    order
}

/// Finite positions are classed from the bottom up. The others start as one class, which is split
/// until their children's classes tell no more of them apart.
fn classes(
    moves: &[Moves<usize>],
    order: &[(usize, usize)],
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>, BudgetError> {
    let signature = |number: usize, classes: &[usize]| -> Moves<usize> {
        let of_list = |(children, ending): &(Vec<usize>, _)| {
            let mut set: Vec<_> = children.iter().map(|&child| classes[child]).collect();
            set.sort_unstable();
            set.dedup();
            (set, *ending)
        };
        moves[number].iter().map(of_list).collect()
    };
    let class_of = |signature, known: &mut Table<_, usize>| {
        let next = known.len();
        *known.entry(signature).or_insert(next)
    };
    let (finite, loopy) = order.split_at(order.partition_point(|&(height, _)| height < usize::MAX));
    let mut classes = vec![moves.len(); moves.len()];
    let mut known = Table::default();
    for &(_, number) in finite {
        meter.poll()?;
        classes[number] = class_of(signature(number, &classes), &mut known);
    }
    let mut count = 0;
    loop {
        meter.steps(loopy.len() as u64)?;
        known.clear();
        let split: Vec<_> = loopy
            .iter()
            .map(|&(_, number)| class_of(signature(number, &classes), &mut known))
            .collect();
        loopy
            .iter()
            .zip(split)
            .for_each(|(&(_, number), class)| classes[number] = moves.len() + class);
        if std::mem::replace(&mut count, known.len()) == known.len() {
            return Ok(classes);
        }
    }
}

/// Checks that different children have different names.
pub(crate) fn check_names<P: Clone + Eq + Debug>(
    position: &P,
    children: &[P],
    name: impl Fn(&P) -> Option<String>,
) -> Checked<P> {
    let mut named = Table::default();
    for (child, name) in children.iter().filter_map(|child| Some((child, name(child)?))) {
        let first = *named.entry(name.clone()).or_insert(child);
        require(first == child, Law::MoveName, position, || {
            format!("{first:?} and {child:?} are both called `{name}`")
        })?;
    }
    Ok(())
}

/// Checks that all that a hook has `given` are children.
pub(crate) fn check_are_children<P: Clone + Eq + Hash + Debug>(
    law: Law,
    position: &P,
    given: &[P],
    children: &[P],
) -> Checked<P> {
    let children: Table<&P, ()> = children.iter().map(|child| (child, ())).collect();
    given.iter().try_for_each(|child| {
        require(children.contains_key(child), law, position, || {
            format!("{child:?} is not one move away")
        })
    })
}

/// Checks that no two moves have the same name.
pub(crate) fn check_moves<P: Clone + Eq + Hash + Debug>(
    position: &P,
    children: &[P],
    moves_to: impl Fn(&P) -> Vec<NamedMove>,
) -> Checked<P> {
    let mut seen = Table::default();
    let mut names = Table::default();
    for child in children.iter().filter(|&child| seen.insert(child, ()).is_none()) {
        let moves = moves_to(child);
        for name in moves.iter().map(NamedMove::name) {
            let is_new = names.insert(name.to_owned(), ()).is_none();
            require(is_new, Law::MovesTo, position, || {
                format!("two moves are called `{name}`, of which one leads to {child:?}")
            })?;
        }
    }
    Ok(())
}
