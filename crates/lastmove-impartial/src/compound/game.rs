//! A compound as a game.

use std::iter;

use lastmove_core::{Game, NamedMove, Numbering, Verdict, drop_hooks, solver::owned_bytes};

/// Positions of one game side by side, where a move may be made in several at once. A position is a `Vec`,
/// in which each component keeps its place. To mix rulesets, take [`AnyGame`](crate::AnyGame) as the game.
///
/// A move is named by one name for each of its parts, as in `1:c3 & 3:a1`. Where the components that have
/// ended disagree on the result, the first that is not a loss decides.
///
/// ```
/// use lastmove_impartial::{Game, compound::Compound, from_fn};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// assert!(Compound::conjunctive(nim_heap).children(&vec![1, 2]).eq([[0, 0], [0, 1]]));
/// assert_eq!(Compound::conjunctive(nim_heap).children(&vec![0, 2]).count(), 0);
/// assert_eq!(Compound::continued_conjunctive(nim_heap).children(&vec![0, 2]).count(), 2);
/// assert_eq!(Compound::selective(nim_heap).children(&vec![1, 2]).count(), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compound<G> {
    pub(super) game: G,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Conjunctive,
    ContinuedConjunctive,
    Selective,
}

impl<G: Game> Compound<G> {
    /// Move in every component. Play ends as soon as one of them has no move.
    #[doc(alias = "join")]
    pub fn conjunctive(game: G) -> Self {
        Self { game, kind: Kind::Conjunctive }
    }

    /// Move in every component that has a move. Play ends when none has.
    pub fn continued_conjunctive(game: G) -> Self {
        Self { game, kind: Kind::ContinuedConjunctive }
    }

    /// Move in as many components as you like, and at least one.
    #[doc(alias = "union")]
    pub fn selective(game: G) -> Self {
        Self { game, kind: Kind::Selective }
    }

    /// The rules of the components.
    pub fn game(&self) -> &G {
        &self.game
    }

    fn has_ended(&self, component: &G::Position) -> bool {
        self.game.children(component).next().is_none()
    }

    /// What a component may become in one move of the compound. Where it may stay, that comes first.
    fn choices(&self, component: &G::Position) -> impl Iterator<Item = G::Position> {
        let may_stay = match self.kind {
            Kind::Conjunctive => false,
            Kind::ContinuedConjunctive => self.has_ended(component),
            Kind::Selective => true,
        };
        may_stay.then(|| component.clone()).into_iter().chain(self.game.children(component))
    }
}

/// Every way to take one item from each of `count` lists, lazily, as an odometer turns.
fn combinations<I: Iterator<Item: Clone>>(
    count: usize,
    list: impl Fn(usize) -> I,
) -> impl Iterator<Item = Vec<I::Item>> {
    let mut wheels = Vec::from_iter((0..count).map(&list));
    let first = wheels.iter_mut().map(Iterator::next).collect();
    iter::successors(first, move |last: &Vec<I::Item>| {
        let mut next = last.clone();
        for (index, wheel) in wheels.iter_mut().enumerate().rev() {
            if let Some(item) = wheel.next() {
                next[index] = item;
                return Some(next);
            }
            *wheel = list(index);
            next[index] = wheel.next()?;
        }
        None
    })
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for Compound<G> {
    type Position = Vec<G::Position>;

    fn children(&self, compound: &Self::Position) -> impl Iterator<Item = Self::Position> {
        // It is no move if every component stays, and only the first combination can be that.
        let first_stays =
            self.kind == Kind::Selective || compound.iter().all(|part| self.has_ended(part));
        combinations(compound.len(), |index| self.choices(&compound[index]))
            .skip(first_stays.into())
    }

    fn ending(&self, compound: &Self::Position) -> Verdict {
        let ended = compound.iter().filter(|component| self.has_ended(component));
        let mut endings = ended.map(|component| self.game.ending(component));
        endings.find(|&ending| ending != Verdict::Loss).unwrap_or(Verdict::Loss)
    }

    fn representative(&self, compound: Self::Position) -> Self::Position {
        compound.into_iter().map(|component| self.game.representative(component)).collect()
    }

    fn size(&self, compound: &Self::Position) -> Option<u32> {
        let add = |total: u32, component| Some(total.saturating_add(self.game.size(component)?));
        compound.iter().try_fold(0, add)
    }

    fn move_name(&self, from: &Self::Position, to: &Self::Position) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), to).first()?.name().into())
    }

    fn moves_to(
        &self,
        compound: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        let mut names = Vec::new();
        let mut inside = Vec::new();
        for (index, (from, to)) in compound.iter().zip(child).enumerate() {
            // A component that looks the same may have had to move, and come back to itself.
            let has_stayed = from == to
                && (self.has_ended(from) || self.kind == Kind::Selective && compound != child);
            let before = numbering.component(index);
            if has_stayed {
                inside.push(before);
                continue;
            }
            let Some(named) = self.game.moves_to(from, &before, to).into_iter().next() else {
                return Vec::new();
            };
            let (open, close) = if named.name().contains('&') { ("(", ")") } else { ("", "") };
            names.push(format!("{}:{open}{}{close}", numbering.number(index) + 1, named.name()));
            inside.push(named.numbering().clone());
        }
        vec![NamedMove::new(names.join(" & "), numbering.with_components(inside))]
    }

    fn owned_bytes(&self, compound: &Self::Position) -> Option<usize> {
        let owned = compound.iter().map(|component| owned_bytes(&self.game, component));
        Some(size_of_val(compound) + size_of_val(&compound[..]) + owned.sum::<usize>())
    }

    /// Known nimbers settle a selective compound. The others turn on the length of play.
    fn known_verdict(&self, compound: &Self::Position) -> Option<Verdict> {
        if self.kind != Kind::Selective {
            return None;
        }
        let better = |best: Verdict, part| Some(best.max(self.game.known_nimber(part)?.verdict()));
        compound.iter().try_fold(Verdict::Loss, better)
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        position.iter().all(|component| self.game.has_tested_hooks(component))
    }

    fn is_relative_to_mover(&self, position: &Self::Position) -> bool {
        position.iter().any(|component| self.game.is_relative_to_mover(component))
    }

    // A compound is not a sum, and the nim values of its components do not give its own.
    drop_hooks!(Game: parts, known_nimber, children_differing_by, known_misere_nimber, misere_candidates);
    // A move that is best in a component alone may end it too soon or too late.
    drop_hooks!(Game: candidates);
    // Each component may need all 128 bits.
    drop_hooks!(Game: packed, unpacked, possible_parents);
}
