//! The onside or offside of every vertex of a graph.
//!
//! The onsides are the greatest solution of `G = { Gᴸ | Gᴿ }`, and the offsides the least. Components
//! are solved from the bottom up, each by the first of these that works. They are stated for the onside.
//!
//! 1. **Sidling.** Start every vertex at `on`, and substitute again and again. If that settles, it has
//!    found the onsides.
//! 2. A component with no alternating cycle is a stopper, and has a canonical form.
//! 3. **Unravelling.** Endless play is Right's loss, so he gains nothing by going round an alternating
//!    cycle for ever. Let him make only a few moves on such cycles in one alternating run. That game is
//!    a stopper.
//!
//! Sidling and unravelling can only favour Left, so one comparison shows whether a guess is right. The
//! first guess is `on` itself, and the next are the values at which sidling has come to rest. The
//! vertices that pass are replaced by their values, and the rest are solved afresh. If none passes,
//! the component is stored as it stands, with no canonical form.

use std::collections::VecDeque;

use lastmove_core::{
    Player,
    internal::{Components, Table},
    solver::{BudgetResult, MemoTable, deepen},
};

use super::{
    Draft, Engine, Id, Options,
    draft::{List, turn},
    store::Entry,
};
use crate::Side;

/// Sidling gives up after so many substitutions for each vertex.
const SIDLING_ROUNDS: usize = 6;
/// How many moves on alternating cycles each attempt at unravelling allows.
const ALLOWANCES: [u8; 5] = [0, 1, 2, 4, 8];

/// A vertex of an unravelled graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Unravelled {
    vertex: usize,
    /// Whose move would carry on the alternating run.
    next: Player,
    /// How much of the allowance this run has used.
    used: u8,
}

impl Unravelled {
    fn fresh(vertex: usize) -> Self {
        Self { vertex, next: Player::Left, used: 0 }
    }
}

/// One side of each vertex of a draft.
pub(super) struct Solved {
    pub(super) ids: Vec<Id>,
    /// If so, the other side is the same.
    pub(super) is_stopper: bool,
}

enum Sidled {
    Settled(Vec<Id>),
    /// The values that did not change in the second half of the work.
    Unsettled(Vec<Option<Id>>),
}

impl Engine<'_> {
    /// The stored options of `draft` must be values on the same side.
    pub(super) fn solve(&mut self, draft: &Draft, side: Side) -> BudgetResult<Solved> {
        let _held = self.meter.hold(draft.len() * size_of::<Id>())?;
        let mut solved = Solved { ids: vec![Id::local(0); draft.len()], is_stopper: true };
        for members in draft.components(&mut self.meter)?.iter() {
            let part = draft.part(members, &mut solved.ids, &mut self.meter)?;
            let Solved { ids, is_stopper } = self.solve_component(part, side)?;
            solved.is_stopper &= is_stopper;
            for (&member, id) in members.iter().zip(ids) {
                solved.ids[member as usize] = id;
            }
        }
        Ok(solved)
    }

    fn solve_component(&mut self, mut part: Draft, side: Side) -> BudgetResult<Solved> {
        self.delete_dominated_exits(&mut part)?;
        let size = part.len();
        let whole = self.with_unsolved_followers(&part)?;
        let region = whole.as_ref().unwrap_or(&part);
        if let [only] = &region.vertices[..]
            && !Player::BOTH.iter().all(|&player| only[player].contains(&Id::PASS))
        {
            return Ok(Solved { ids: vec![self.stopper(only.clone())?], is_stopper: true });
        }
        let alternating = region.alternating_components(&mut self.meter)?;
        let is_stopper = alternating.are_all_single();
        if is_stopper {
            // Its sides are equal. Sidling settles more often from that of the player who can go round.
            let inner_moves = |player| {
                part.vertices
                    .iter()
                    .flat_map(|options| &options[player])
                    .filter_map(|id| id.as_local())
                    .count()
            };
            let side = if inner_moves(Player::Left) > inner_moves(Player::Right) {
                Side::On
            } else {
                Side::Off
            };
            let ids = match self.sidle(&part, side)? {
                Sidled::Settled(ids) => ids,
                Sidled::Unsettled(_) => self.canonical_forms(part)?,
            };
            return Ok(Solved { ids, is_stopper });
        }
        let known = self.some_sides(region, size, &alternating, side)?;
        Ok(Solved { ids: self.solve_rest(&part, &known, side)?, is_stopper })
    }

    /// The sides of some of the first `size` vertices, by the cheapest kind of guess that finds any.
    fn some_sides(
        &mut self,
        region: &Draft,
        size: usize,
        alternating: &Components,
        side: Side,
    ) -> BudgetResult<Vec<Option<Id>>> {
        let endless = vec![Some(self.endless(side.favoured())?); size];
        let mut known = self.right_guesses(region, &endless, side)?;
        if known.iter().all(Option::is_none) {
            known = match self.sidle(region, side)? {
                Sidled::Settled(ids) => ids.into_iter().take(size).map(Some).collect(),
                Sidled::Unsettled(steady) => self.right_guesses(region, &steady[..size], side)?,
            };
        }
        for allowance in ALLOWANCES {
            if known.iter().all(Option::is_none) {
                let unravelled = self.unravel(region, alternating, side, allowance)?;
                let guesses: Vec<_> =
                    self.canonical_forms(unravelled)?.into_iter().take(size).map(Some).collect();
                known = self.right_guesses(region, &guesses, side)?;
            }
        }
        Ok(known)
    }

    fn delete_dominated_exits(&mut self, part: &mut Draft) -> BudgetResult<()> {
        for options in &mut part.vertices {
            for player in Player::BOTH {
                if options[player].len() > 1 {
                    let (exits, others): (List, List) = options[player]
                        .iter()
                        .copied()
                        .partition(|&option| self.is_canonical(option));
                    options[player] = self.undominated(player, &exits)?;
                    options[player].extend(others);
                }
            }
        }
        Ok(())
    }

    /// If `part` leads to games with no canonical form, a draft that has those after its own vertices.
    fn with_unsolved_followers(&mut self, part: &Draft) -> BudgetResult<Option<Draft>> {
        let is_unsolved =
            |engine: &Self, id: Id| id.as_local().is_none() && !engine.is_canonical(id);
        if !part.vertices.iter().flat_map(Options::all).any(|id| is_unsolved(self, id)) {
            return Ok(None);
        }
        let mut whole = Draft::of(part.vertices.iter().cloned(), &mut self.meter)?;
        let mut copies = Table::<Id, Id>::default();
        let mut vertex = 0;
        while let Some(options) = whole.vertices.get(vertex).cloned() {
            for id in options.all() {
                if is_unsolved(self, id) && !copies.contains_key(&id) {
                    let copy = Options::new(
                        &self.options(id, Player::Left)?,
                        &self.options(id, Player::Right)?,
                    );
                    copies.insert(id, whole.push(copy, &mut self.meter)?);
                }
            }
            whole.vertices[vertex] = options.map(|id| copies.get(&id).copied().unwrap_or(id));
            vertex += 1;
        }
        Ok(Some(whole))
    }

    /// `on` for Left, and `off` for Right.
    pub(crate) fn endless(&mut self, player: Player) -> BudgetResult<Id> {
        let mut options = Options::default();
        options[player].push(Id::PASS);
        self.stopper(options)
    }

    /// The canonical form of a vertex when the local vertices have these `values`.
    pub(crate) fn substitute(&mut self, options: &Options, values: &[Id]) -> BudgetResult<Id> {
        self.stopper(options.map(|option| option.resolved(values)))
    }

    /// Substitutes only at vertices with an option that has changed.
    fn sidle(&mut self, draft: &Draft, side: Side) -> BudgetResult<Sidled> {
        let mut parents = vec![smallvec::SmallVec::<[u32; 6]>::new(); draft.len()];
        let _held = self.meter.hold(draft.vertices.iter().map(Options::bytes).sum())?;
        for (vertex, options) in draft.vertices.iter().enumerate() {
            options
                .all()
                .filter_map(Id::as_local)
                .for_each(|option| parents[option].push(vertex as u32));
        }
        let mut values = vec![self.endless(side.favoured())?; draft.len()];
        let mut queue: VecDeque<usize> = (0..draft.len()).collect();
        let mut is_queued = vec![true; draft.len()];
        let mut is_steady = vec![true; draft.len()];
        let most = SIDLING_ROUNDS * draft.len();
        for count in 0..most {
            let Some(vertex) = queue.pop_front() else { break };
            is_queued[vertex] = false;
            let value = self.substitute(&draft.vertices[vertex], &values)?;
            if std::mem::replace(&mut values[vertex], value) != value {
                is_steady[vertex] = count < most / 2;
                for &parent in &parents[vertex] {
                    if !std::mem::replace(&mut is_queued[parent as usize], true) {
                        queue.push_back(parent as usize);
                    }
                }
            }
        }
        if queue.is_empty() {
            return Ok(Sidled::Settled(values));
        }
        Ok(Sidled::Unsettled(
            values
                .into_iter()
                .zip(is_steady)
                .map(|(id, is_steady)| is_steady.then_some(id))
                .collect(),
        ))
    }

    /// A stopper whose first vertices stand for those of `draft`.
    fn unravel(
        &mut self,
        draft: &Draft,
        alternating: &Components,
        side: Side,
        allowance: u8,
    ) -> BudgetResult<Draft> {
        let mut copies: Vec<_> = (0..draft.len()).map(Unravelled::fresh).collect();
        let mut ids = MemoTable::default();
        let mut unravelled = Draft::default();
        while let Some(&from) = copies.get(unravelled.len()) {
            let mut options = Options::default();
            for player in Player::BOTH {
                let next = player.opponent();
                let used = if player == from.next { from.used } else { 0 }
                    + u8::from(next == side.favoured());
                for &option in &draft.vertices[from.vertex][player] {
                    let on_cycle = option.as_local().filter(|&vertex| {
                        alternating.are_together(turn(from.vertex, player), turn(vertex, next))
                    });
                    match on_cycle {
                        Some(_) if used > allowance => {}
                        Some(vertex) if used > 0 => {
                            let copy = Unravelled { vertex, next, used };
                            if !ids.contains_key(&copy) {
                                ids.insert(copy, Id::local(copies.len()), &mut self.meter)?;
                                copies.push(copy);
                            }
                            options[player].extend(ids.get(&copy).copied());
                        }
                        _ => options[player].push(option),
                    }
                }
            }
            unravelled.push(options.map(|option| option), &mut self.meter)?;
        }
        Ok(unravelled)
    }

    /// Keeps each guess that is the side of its vertex, given that none errs against the favoured player.
    fn right_guesses(
        &mut self,
        draft: &Draft,
        guesses: &[Option<Id>],
        side: Side,
    ) -> BudgetResult<Vec<Option<Id>>> {
        let copy = Draft::of(draft.vertices.iter().cloned(), &mut self.meter)?;
        self.load(copy);
        let pair = |(vertex, guess): (usize, &Option<Id>)| match side {
            Side::On => Some((Id::local(vertex), (*guess)?)),
            Side::Off => Some(((*guess)?, Id::local(vertex))),
        };
        let pairs: Vec<_> = guesses.iter().enumerate().filter_map(pair).collect();
        let mut are_right = self.are_at_least(&pairs, side)?.into_iter();
        Ok(guesses.iter().map(|guess| guess.filter(|_| are_right.next() == Some(true))).collect())
    }

    /// The sides of a component, given those that are `known`.
    fn solve_rest(
        &mut self,
        part: &Draft,
        known: &[Option<Id>],
        side: Side,
    ) -> BudgetResult<Vec<Id>> {
        let rest: Vec<u32> =
            (0..part.len() as u32).filter(|&vertex| known[vertex as usize].is_none()).collect();
        if rest.len() == part.len() {
            return self.store_unsolved(part);
        }
        let mut ids: Vec<_> = known.iter().map(|id| id.unwrap_or(Id::local(0))).collect();
        let draft = part.part(&rest, &mut ids, &mut self.meter)?;
        let solved = deepen(|| self.solve(&draft, side))?;
        Ok(ids.into_iter().map(|id| id.resolved(&solved.ids)).collect())
    }

    fn store_unsolved(&mut self, part: &Draft) -> BudgetResult<Vec<Id>> {
        let ids = self.reserve_ids(part)?;
        for options in &part.vertices {
            let options = Some(options.map(|option| option.resolved(&ids)));
            self.add_entry(Entry { short: None, options, stops: None });
        }
        Ok(ids)
    }
}
