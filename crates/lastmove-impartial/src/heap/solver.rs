//! The solver for heap games.
//!
//! With `G(n)` for the nimber of a heap of `n` counters, `G(0) = 0` and
//!
//! ```text
//! G(n) = mex { G(a) xor G(b) xor ...  for each move that leaves heaps a, b, ... }
//! ```
//!
//! The [`sequence`](super::sequence) finds these in order of size. From time to time the solver tries
//! to prove that they have a [`period`](mod@super::period). After that any heap takes constant time.

mod saved;

use std::{fmt, path::Path, time::Duration};

use lastmove_core::{
    Budget, ConjecturedPeriod, Game, Nimber, Verdict, conjecture_period,
    solver::{Meter, budget_methods, select_moves},
};

use super::{
    HeapError, HeapGame, HeapRule, Period, checkpoint::Checkpoint, moves::move_to, period::Proof,
    sequence::Sequence,
};

/// A proof is first tried with so many values, and again each time they have grown by a quarter.
const FIRST_PROOF: u64 = 64;
/// The clock is read once in so many heaps, to see if a checkpoint is due.
const HEAPS_IN_A_BATCH: u64 = 256;

/// The period of a heap game's nimbers, if the heaps from 0 to `last` prove one.
///
/// It solves the heaps in order until it has a proof, which needs a rule with a
/// [`code`](HeapRule::code). [`HeapSolver`] has the costs, and also gives the nimbers and the moves.
///
/// ```
/// use lastmove_impartial::heap::{TakeAndBreak, period};
///
/// let kayles = "0.77".parse::<TakeAndBreak>()?;
/// assert_eq!(period(&kayles, 1000)?.map(|period| period.length()), Some(12));
/// assert_eq!(period(&kayles, 100)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the rule leaves a heap that is not smaller, or the default budget runs out.
pub fn period(rule: &impl HeapRule, last: u64) -> Result<Option<Period>, HeapError> {
    HeapSolver::new(rule).period(last)
}

/// Finds the nimbers of a heap game in order, and stops as soon as it can prove their period.
///
/// A value takes about 7 bytes. Where a game has a sparse space, as most octal games do, the time
/// for each is about constant; otherwise it grows with the heap, or with its square if a move can
/// leave three heaps. The budget's positions, in its limits and its progress reports, are the heaps
/// solved in that call.
///
/// ```
/// use lastmove_impartial::{Nimber, heap::{GrundysGame, HeapSolver}};
///
/// let mut solver = HeapSolver::new(GrundysGame);
/// assert!(solver.grundy_sequence(8)?.map(Nimber::get).eq([0, 0, 0, 1, 0, 2, 1, 0, 2]));
/// assert_eq!(solver.winning_move(&[3, 4])?, Some(vec![1, 2, 4]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HeapSolver<R> {
    rule: R,
    budget: Budget,
    sequence: Sequence,
    proof: Option<Proof>,
    /// How many values the last attempt at a proof had.
    tried_with: u64,
    checkpoint: Option<Checkpoint>,
}

impl<R: HeapRule> HeapSolver<R> {
    /// A solver with no values yet, and the default budget. `rule` may be a reference.
    pub fn new(rule: R) -> Self {
        Self {
            rule,
            budget: Budget::default(),
            sequence: Sequence::default(),
            proof: None,
            tried_with: 0,
            checkpoint: None,
        }
    }

    budget_methods!();

    /// The rule that it was made with.
    pub fn rule(&self) -> &R {
        &self.rule
    }

    /// Resumes from the file at `path` if there is one, and from now on saves to it after each
    /// `interval` of work and whenever a call ends.
    ///
    /// The file is replaced atomically, so a process killed while saving loses nothing saved before.
    ///
    /// # Errors
    /// If the file cannot be read or made, is damaged, or is for another rule. A rule with no
    /// [`code`](HeapRule::code) is recognised by its values, which are computed again: all of
    /// them if that is cheap, and otherwise a sample from across the file.
    pub fn with_checkpoint(
        mut self,
        path: impl AsRef<Path>,
        interval: Duration,
    ) -> Result<Self, HeapError> {
        let budget = self.budget.clone().with_positions(u64::MAX);
        let (checkpoint, loaded) =
            Checkpoint::open(path.as_ref().into(), interval, &self.rule, &mut Meter::new(&budget))?;
        if loaded.values().len() > self.sequence.values().len() {
            self.sequence = loaded;
        }
        Ok(Self { checkpoint: Some(checkpoint), ..self })
    }

    /// How many heaps, from zero up, have their values stored.
    pub fn positions_stored(&self) -> usize {
        self.sequence.values().len()
    }

    /// The nimber of one heap.
    ///
    /// # Errors
    /// If the budget runs out before the heap is reached or a period is proved, the rule leaves a
    /// heap that is not smaller, the nimber overflows, or the checkpoint cannot be saved.
    pub fn grundy(&mut self, heap: u64) -> Result<Nimber, HeapError> {
        self.grundy_of_sum(&[heap])
    }

    /// The nimber of several heaps side by side.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn grundy_of_sum(&mut self, heaps: &[u64]) -> Result<Nimber, HeapError> {
        self.sum_within(heaps, &mut Meter::new(&self.budget.clone()))
    }

    fn sum_within(&mut self, heaps: &[u64], meter: &mut Meter<'_>) -> Result<Nimber, HeapError> {
        self.reach(heaps.iter().copied().max().unwrap_or(0), meter)?;
        self.known_sum(heaps)
    }

    fn known_sum(&self, heaps: &[u64]) -> Result<Nimber, HeapError> {
        heaps.iter().map(|&heap| self.known(heap).ok_or(HeapError::Overflow { heap })).sum()
    }

    /// The nimbers of the heaps from 0 to `last`.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn grundy_sequence(
        &mut self,
        last: u64,
    ) -> Result<impl Iterator<Item = Nimber>, HeapError> {
        self.reach(last, &mut Meter::new(&self.budget.clone()))?;
        let round = self.proof.as_ref().map_or(0, |proof| proof.period().length());
        if let Some(heap) =
            (last.saturating_sub(round)..=last).find(|&heap| self.known(heap).is_none())
        {
            return Err(HeapError::Overflow { heap });
        }
        Ok((0..=last).map_while(|heap| self.known(heap)))
    }

    /// The period, if the heaps from 0 to `last` prove one, or an earlier call has.
    ///
    /// `None` means unproved, even if the values seem to repeat. A finite code's plain period is
    /// proved by the Guy–Smith bound, about twice the preperiod plus twice the period. An arithmetic
    /// one is proved for codes that leave at most three heaps, by a check that is sound but may
    /// miss one, and always misses it if the pattern takes more than 1,024 heaps to settle (4,096
    /// where a move leaves two heaps at most).
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn period(&mut self, last: u64) -> Result<Option<Period>, HeapError> {
        let budget = self.budget.clone();
        let meter = &mut Meter::new(&budget);
        self.reach(last, meter)?;
        self.try_proof(meter)?;
        Ok(self.proof.as_ref().map(Proof::period))
    }

    /// The period that the heaps from 0 to `last` seem to have, for a rule with or without a code. See
    /// [`conjecture_period`]. Once a [`period`](Self::period) is proved, later heaps are not looked at.
    ///
    /// ```
    /// use lastmove_impartial::heap::{HeapSolver, TakeAndBreak};
    ///
    /// let mut kayles = HeapSolver::new("0.77".parse::<TakeAndBreak>()?);
    /// assert_eq!(kayles.period(120)?, None);
    /// let guess = kayles.conjectured_period(120)?.expect("three rounds agree");
    /// assert_eq!((guess.preperiod(), guess.length()), (71, 12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn conjectured_period(
        &mut self,
        last: u64,
    ) -> Result<Option<ConjecturedPeriod<i128>>, HeapError> {
        let budget = self.budget.clone();
        let meter = &mut Meter::new(&budget);
        self.reach(last, meter)?;
        let count = self.count().min(last.saturating_add(1)) as usize;
        Ok(conjecture_period(&self.sequence.values()[..count], &meter.lend())?)
    }

    /// The result for the mover in the sum of `heaps`.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn verdict(&mut self, heaps: &[u64]) -> Result<Verdict, HeapError> {
        self.grundy_of_sum(heaps).map(Nimber::verdict)
    }

    /// The heaps after a winning move, or `None` if the mover loses. What is left of the heap moved
    /// in takes its place.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn winning_move(&mut self, heaps: &[u64]) -> Result<Option<Vec<u64>>, HeapError> {
        let budget = self.budget.clone();
        let meter = &mut Meter::new(&budget);
        let total = self.sum_within(heaps, meter)?;
        for (index, &heap) in heaps.iter().enumerate() {
            let target = self.sum_within(&[heap], meter)? + total;
            if target < target + total {
                let values = self.sequence.values();
                let left =
                    move_to(&self.rule, values, self.proof.as_ref(), heap, target.get(), meter)?;
                return Ok(left.map(|left| [&heaps[..index], &left, &heaps[index + 1..]].concat()));
            }
        }
        Ok(None)
    }

    /// The heaps after each winning move. This tries every move, however large the heaps.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Result<Vec<Vec<u64>>, HeapError> {
        let lent = Meter::new(&self.budget).lend();
        if self.sum_within(heaps, &mut Meter::new(&lent))? == Nimber::ZERO {
            return Ok(Vec::new());
        }
        let (game, heaps) = (HeapGame::new(&self.rule), heaps.to_vec());
        let wins = |child: &Vec<u64>| Ok(self.known_sum(child)? == Nimber::ZERO);
        select_moves(
            game.children(&heaps),
            usize::MAX,
            &lent,
            |child| size_of_val(&child[..]),
            wins,
        )
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if the mover has no move.
    ///
    /// # Errors
    /// As for [`grundy`](Self::grundy).
    pub fn best_move(&mut self, heaps: &[u64]) -> Result<Option<Vec<u64>>, HeapError> {
        let winning = self.winning_move(heaps)?;
        Ok(winning.or_else(|| HeapGame::new(&self.rule).children(&heaps.to_vec()).next()))
    }

    /// The game, with every value found or proved so far as a known nimber.
    pub fn into_game(self) -> HeapGame<R> {
        HeapGame::solved(
            self.rule,
            self.sequence.values().into(),
            self.proof.as_ref().map(Proof::period),
        )
    }

    fn known(&self, heap: u64) -> Option<Nimber> {
        super::game::known_nimber(
            self.sequence.values(),
            self.proof.as_ref().map(Proof::period),
            heap,
        )
    }

    fn count(&self) -> u64 {
        self.positions_stored() as u64
    }

    /// Works until `heap` is solved or a period is proved, and saves the work even on an error.
    fn reach(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<(), HeapError> {
        if self.proof.is_some() || heap < self.count() {
            return Ok(());
        }
        let result = self.extend_to(heap, meter);
        self.save().and(result)
    }

    fn extend_to(&mut self, heap: u64, meter: &mut Meter<'_>) -> Result<(), HeapError> {
        while self.proof.is_none() && self.count() <= heap {
            let next_proof = FIRST_PROOF.max(self.tried_with + self.tried_with / 4);
            if self.count() >= next_proof {
                self.try_proof(meter)?;
                continue;
            }
            for _ in self.count()..=heap.min(next_proof - 1).min(self.count() + HEAPS_IN_A_BATCH) {
                self.sequence.extend(&self.rule, meter)?;
            }
            if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                self.save()?;
            }
        }
        Ok(())
    }

    fn try_proof(&mut self, meter: &mut Meter<'_>) -> Result<(), HeapError> {
        if let Some(code) = self.rule.code()
            && self.proof.is_none()
            && self.tried_with < self.count()
        {
            self.proof = Proof::find(code, self.sequence.values(), meter)?;
        }
        self.tried_with = self.count();
        Ok(())
    }

    fn save(&mut self) -> Result<(), HeapError> {
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        Ok(checkpoint.save(&self.rule, self.sequence.values())?)
    }
}

impl<R: HeapRule> fmt::Debug for HeapSolver<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapSolver")
            .field("budget", &self.budget)
            .field("positions_stored", &self.positions_stored())
            .field("period", &self.proof.as_ref().map(Proof::period))
            .finish_non_exhaustive()
    }
}
