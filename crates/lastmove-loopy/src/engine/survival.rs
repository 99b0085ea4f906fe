//! The order of any two games, on one side.
//!
//! G ≥ H on the onside if Left, going second in G − H, can *survive*: win outright, or see to it that
//! moves go on being made in G for ever. On the offside they must go on in H.
//!
//! This is a Büchi game. Start with every state counted as safe. Keep those from which Left can force
//! a win, or a move in the right component to a safe state. The others are lost, and so is any from
//! which Right can force play to reach them. Repeat until no more are lost.

use lastmove_core::{
    Player, Verdict,
    solver::{BudgetResult, MemoTable},
};

use super::{Engine, Id};
use crate::Side;

/// The game `high − low`, with a player to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    high: Id,
    low: Id,
    mover: Player,
}

struct Move {
    from: u32,
    to: u32,
    /// Whether it is in the component where Left wants play to go on.
    is_wanted: bool,
}

#[derive(Default)]
struct Arena {
    numbers: MemoTable<State, u32>,
    states: Vec<State>,
    /// For each state, how many of its moves must be good for Left: one of hers, or all of Right's.
    needed: Vec<u32>,
    moves: Vec<Move>,
}

impl Engine<'_> {
    /// For each pair, whether its first game is at least its second on `side`.
    pub(super) fn are_at_least(
        &mut self,
        pairs: &[(Id, Id)],
        side: Side,
    ) -> BudgetResult<Vec<bool>> {
        let mut arena = Arena::default();
        let starts = pairs
            .iter()
            .map(|&(high, low)| self.number(&mut arena, State { high, low, mover: Player::Right }))
            .collect::<BudgetResult<Vec<_>>>()?;
        while arena.needed.len() < arena.states.len() {
            self.list_moves(&mut arena, side)?;
        }
        let safe = self.safe_states(&mut arena)?;
        self.meter.release(&arena.states);
        self.meter.release(&arena.needed);
        self.meter.release(&arena.moves);
        Ok(starts.into_iter().map(|start| safe[start as usize]).collect())
    }

    fn number(&mut self, arena: &mut Arena, state: State) -> BudgetResult<u32> {
        self.meter.step()?;
        if let Some(&number) = arena.numbers.get(&state) {
            return Ok(number);
        }
        let number = self.meter.index(arena.states.len())?;
        arena.numbers.insert(state, number, &mut self.meter)?;
        self.meter.push(&mut arena.states, state)?;
        Ok(number)
    }

    /// Lists the moves of the first state that has not had them listed.
    fn list_moves(&mut self, arena: &mut Arena, side: Side) -> BudgetResult<()> {
        let from = arena.needed.len() as u32;
        let State { high, low, mover } = arena.states[from as usize];
        if self.is_canonical(high) && self.is_canonical(low) {
            // Endless play between stoppers goes on in both, so Left need only not lose.
            let survives = match mover {
                Player::Left => self.difference(high, low)? != Verdict::Loss,
                Player::Right => self.difference(low, high)? != Verdict::Win,
            };
            return self.meter.push(&mut arena.needed, u32::from(!survives));
        }
        let next = mover.opponent();
        let in_high = self.options(high, mover)?;
        let in_low = self.options(low, next)?;
        let to_high = in_high.iter().map(|&high| (State { high, low, mover: next }, Side::On));
        let to_low = in_low.iter().map(|&low| (State { high, low, mover: next }, Side::Off));
        for (state, wanted_on) in to_high.chain(to_low) {
            let to = self.number(arena, state)?;
            self.meter.push(&mut arena.moves, Move { from, to, is_wanted: wanted_on == side })?;
        }
        let needed = if mover == Player::Left { 1 } else { in_high.len() + in_low.len() };
        self.meter.push(&mut arena.needed, needed as u32)
    }

    fn safe_states(&mut self, arena: &mut Arena) -> BudgetResult<Vec<bool>> {
        let Arena { moves, needed, .. } = arena;
        let count = needed.len();
        let _held = self.meter.hold(count * 8 * size_of::<u32>())?;
        moves.sort_unstable_by_key(|arc| arc.to);
        let mut starts = vec![0; count + 1];
        // For each state, how many of its moves lead to safe states.
        let mut safe_moves = vec![0; count];
        for arc in moves.iter() {
            starts[arc.to as usize + 1] += 1;
            safe_moves[arc.from as usize] += 1;
        }
        (0..count).for_each(|state| starts[state + 1] += starts[state]);
        let arriving = |state: usize| &moves[starts[state]..starts[state + 1]];
        let mut safe = vec![true; count];
        loop {
            self.meter.steps((moves.len() + count) as u64)?;
            let mut missing = needed.clone();
            for arc in moves.iter().filter(|arc| arc.is_wanted && safe[arc.to as usize]) {
                missing[arc.from as usize] = missing[arc.from as usize].saturating_sub(1);
            }
            let mut kept: Vec<_> = (0..count).filter(|&state| missing[state] == 0).collect();
            while let Some(state) = kept.pop() {
                for arc in arriving(state).iter().filter(|arc| !arc.is_wanted) {
                    let missing = &mut missing[arc.from as usize];
                    kept.extend((*missing == 1).then_some(arc.from as usize));
                    *missing = missing.saturating_sub(1);
                }
            }
            let mut lost: Vec<_> =
                (0..count).filter(|&state| safe[state] && missing[state] > 0).collect();
            if lost.is_empty() {
                return Ok(safe);
            }
            lost.iter().for_each(|&state| safe[state] = false);
            while let Some(state) = lost.pop() {
                for from in arriving(state).iter().map(|arc| arc.from as usize) {
                    safe_moves[from] -= 1;
                    if safe[from] && safe_moves[from] < needed[from] {
                        safe[from] = false;
                        lost.push(from);
                    }
                }
            }
        }
    }
}
