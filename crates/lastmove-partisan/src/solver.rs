//! The value of a position.

use std::fmt;

use lastmove_core::{
    Budget, Partisan, Player, SolveError,
    internal::{Fault, Table, Trail},
};

use crate::{
    Value,
    engine::{Engine, Metered},
};

/// The value of `position` under normal play.
///
/// It visits each reachable part once, up to symmetry. [`ValueSolver`] keeps the table between
/// calls and takes a [`Budget`]. [`Value::as_nimber`] tells whether the position is a nimber.
///
/// # Errors
/// If the moves can cycle, even without alternating; if an ending is not a loss; or if the default
/// budget runs out.
#[doc(alias = "canonical_form")]
pub fn value<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> Result<Value, SolveError<G::Position>> {
    ValueSolver::new(game).value(position)
}

/// Finds the values of positions, and remembers them from one call to the next.
pub struct ValueSolver<G: Partisan> {
    game: G,
    budget: Budget,
    memory: Memory<G::Position>,
}

impl<G: Partisan> ValueSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::default(), memory: Memory::new() }
    }

    /// Sets what each later call may spend. The table is kept.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// How many positions the table holds.
    pub fn positions_stored(&self) -> usize {
        self.memory.parts.len()
    }

    /// The value of `position`; see [`value`].
    ///
    /// # Errors
    /// If the moves can cycle, an ending is not a loss, or the budget runs out.
    pub fn value(&mut self, position: &G::Position) -> Result<Value, SolveError<G::Position>> {
        self.memory.pending.clear();
        let mut search = Search {
            game: &self.game,
            memory: &mut self.memory,
            engine: Engine::new(&self.budget),
        };
        let id = search.of_position(position.clone(), &Trail::START)?;
        Ok(search.memory.value(id).clone())
    }
}

impl<G: Partisan> fmt::Debug for ValueSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValueSolver")
            .field("budget", &self.budget)
            .field("positions_stored", &self.positions_stored())
            .finish_non_exhaustive()
    }
}

/// A value's place in a solver's list. Far fewer values than positions occur, so the tables hold
/// these, and a look-up touches no reference count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ValueId(u32);

impl ValueId {
    const ZERO: Self = Self(0);
}

struct Memory<P> {
    parts: Table<P, ValueId>,
    values: Vec<Value>,
    ids: Table<Value, ValueId>,
    sums: Table<(ValueId, ValueId), ValueId>,
    /// The options found so far at each level of the search, in one shared list.
    pending: Vec<ValueId>,
}

impl<P> Memory<P> {
    fn new() -> Self {
        Self {
            parts: Table::default(),
            values: vec![Value::ZERO],
            ids: Table::from_iter([(Value::ZERO, ValueId::ZERO)]),
            sums: Table::default(),
            pending: Vec::new(),
        }
    }

    #[inline]
    fn value(&self, id: ValueId) -> &Value {
        &self.values[id.0 as usize]
    }

    fn id(&mut self, value: Value, engine: &mut Engine<'_>) -> Metered<ValueId> {
        if let Some(&id) = self.ids.get(&value) {
            return Ok(id);
        }
        let id = ValueId(engine.meter.index(self.values.len())?);
        engine.meter.make_room(&mut self.ids)?;
        engine.meter.push(&mut self.values, value.clone())?;
        self.ids.insert(value, id);
        Ok(id)
    }

    #[inline]
    fn sum(&mut self, a: ValueId, b: ValueId, engine: &mut Engine<'_>) -> Metered<ValueId> {
        let (a, b) = (a.min(b), a.max(b));
        if a == ValueId::ZERO {
            return Ok(b);
        }
        if let Some(&sum) = self.sums.get(&(a, b)) {
            return Ok(sum);
        }
        let sum = engine.add(self.value(a), self.value(b))?;
        let sum = self.id(sum, engine)?;
        engine.meter.make_room(&mut self.sums)?;
        self.sums.insert((a, b), sum);
        Ok(sum)
    }
}

struct Search<'a, G: Partisan> {
    game: &'a G,
    memory: &'a mut Memory<G::Position>,
    engine: Engine<'a>,
}

type Found<G> = Result<ValueId, Fault<<G as Partisan>::Position>>;

impl<G: Partisan> Search<'_, G> {
    #[inline]
    fn of_position(&mut self, position: G::Position, trail: &Trail<'_, G::Position>) -> Found<G> {
        let mut total = ValueId::ZERO;
        for part in self.game.parts(position) {
            let part = self.game.representative(part);
            let id = match self.memory.parts.get(&part) {
                Some(&id) => id,
                None => self.of_new_part(part, trail)?,
            };
            total = self.memory.sum(total, id, &mut self.engine)?;
        }
        Ok(total)
    }

    #[inline(never)]
    fn of_new_part(&mut self, part: G::Position, trail: &Trail<'_, G::Position>) -> Found<G> {
        // Counted on the way down, so that the limit stops an endless chain too.
        self.engine.meter.position()?;
        let id = match self.without_search(&part)? {
            Some(value) => self.memory.id(value, &mut self.engine)?,
            None => trail.descend(&part, |trail| self.by_options(&part, trail))?,
        };
        self.engine.meter.make_room(&mut self.memory.parts)?;
        self.memory.parts.insert(part, id);
        Ok(id)
    }

    #[inline(never)]
    fn without_search(&mut self, part: &G::Position) -> Metered<Option<Value>> {
        if let Some(nimber) = self.game.known_nimber(part) {
            return Ok(Some(nimber.into()));
        }
        let negative = self.game.negative(part).map(|negative| self.game.representative(negative));
        let known = negative.and_then(|negative| self.memory.parts.get(&negative));
        known.map(|&id| self.engine.negate(self.memory.value(id))).transpose()
    }

    fn by_options(&mut self, part: &G::Position, trail: &Trail<'_, G::Position>) -> Found<G> {
        let mut starts = [0; 2];
        for (player, start) in Player::BOTH.into_iter().zip(&mut starts) {
            *start = self.memory.pending.len();
            for option in self.game.options(part, player) {
                self.engine.meter.step()?;
                let id = self.of_position(option, trail)?;
                // Repeats are common. Those further back are removed as dominated, more slowly.
                if !self.memory.pending[*start..].iter().rev().take(32).any(|&seen| seen == id) {
                    self.engine.meter.push(&mut self.memory.pending, id)?;
                }
            }
            if self.memory.pending.len() == *start {
                Fault::require_normal_play(part, self.game.ending(part, player))?;
            }
        }
        Ok(self.simplify_pending(starts)?)
    }

    /// Kept out of the recursion, whose frames it would swell.
    #[inline(never)]
    fn simplify_pending(&mut self, [left_start, right_start]: [usize; 2]) -> Metered<ValueId> {
        let memory = &*self.memory;
        let view = |&id: &ValueId| memory.value(id).view();
        let value = self.engine.canonical(
            memory.pending[left_start..right_start].iter().map(view),
            memory.pending[right_start..].iter().map(view),
        )?;
        self.memory.pending.truncate(left_start);
        self.memory.id(value, &mut self.engine)
    }
}
