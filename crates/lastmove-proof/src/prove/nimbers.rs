//! Finds claims about nimbers.
//!
//! To show that a position does not have a nimber, the prover proves the nimbers of all its parts but the hardest, and looks in that
//! one for a child that makes up the sum. Only if there is none does it prove that part's own nimber. Of several children it takes the
//! one whose parts without claims have the fewest moves.

use std::{collections::BTreeSet, hash::Hash};

use lastmove_core::{
    Budget, Game, Nimber, SolveError, Verdict,
    internal::{Table, deepen_for_game},
    solver::{Held, MemoTable, Meter, owned_bytes},
};

use super::{MISLED, Path};
use crate::{
    Certificate, Hook, NormalPlay, ProofError,
    certificate::Claims,
    check::{
        Goal,
        nimbers::{NimberChecker, NimberTable},
    },
    error::unproved,
};

/// Moves are counted no further than this, where they stand in for the work of a proof.
const MOST_COUNTED: usize = 1 << 10;
/// A part with so many moves is *wide*. It is usually a part of many children too, as a long row of Kayles is.
const WIDE: usize = 64;
/// Once the children of a wide part have been looked through so often, a claim of its own is cheaper than looking again.
const MOST_LOOKS: u32 = 4;

/// A solver, as a prover sees it.
pub trait Oracle<P> {
    /// The nimber, if it is known with no search.
    fn known(&mut self, position: &P) -> Option<Nimber>;

    fn search(&mut self, position: &P) -> Result<Nimber, SolveError<P>>;
}

/// What a prover is given, beside the game and its answer.
pub struct Task<'a, P> {
    pub start: &'a P,
    pub hooks: &'a [Hook],
    pub oracle: &'a mut dyn Oracle<P>,
    pub budget: &'a Budget,
}

type Certified<P, A> = Result<Certificate<P, A>, ProofError<P>>;

impl<P: Clone + Eq + Hash> Task<'_, P> {
    pub fn nimber(self, game: &impl Game<Position = P>, nimber: Nimber) -> Certified<P, Nimber> {
        self.run(game, Goal::Is(nimber), nimber)
    }

    pub fn verdict(
        self,
        game: &impl Game<Position = P>,
        verdict: Verdict,
    ) -> Certified<P, NormalPlay> {
        let result = if verdict == Verdict::Loss { NormalPlay::Loss } else { NormalPlay::Win };
        self.run(game, result.into(), result)
    }

    fn run<A>(self, game: &impl Game<Position = P>, goal: Goal, answer: A) -> Certified<P, A> {
        let mut prover = Prover {
            checker: &NimberChecker { game, hooks: self.hooks },
            oracle: self.oracle,
            table: NimberTable::default(),
            claims: Vec::new(),
            used: BTreeSet::new(),
            wide_parts: MemoTable::default(),
            path: Path(Vec::new()),
            meter: Meter::new(self.budget),
        };
        let holds = match goal {
            Goal::Is(nimber) => prover.settle(self.start.clone())? == nimber,
            Goal::IsNotZero => prover.rule_out(self.start.clone(), Nimber::ZERO)?,
        };
        if !holds {
            return Err(unproved(self.start, MISLED));
        }
        let hooks = Vec::from_iter(prover.used);
        Ok(Certificate {
            start: self.start.clone(),
            answer,
            hooks,
            claims: Claims::Nimbers(prover.claims),
        })
    }
}

struct Prover<'a, G: Game> {
    checker: &'a NimberChecker<'a, G>,
    oracle: &'a mut dyn Oracle<G::Position>,
    table: NimberTable<G::Position>,
    claims: Vec<(G::Position, Nimber)>,
    used: BTreeSet<Hook>,
    wide_parts: MemoTable<G::Position, WidePart>,
    path: Path<G::Position, ()>,
    meter: Meter<'a>,
}

/// A part as play meets it, which is how a claim names it, and its key.
struct Part<P> {
    met: P,
    key: P,
}

struct WidePart {
    moves: usize,
    looks: u32,
}

impl<P: Clone + Eq + Hash, G: Game<Position = P>> Prover<'_, G> {
    /// Every position that the proof uses comes through here, so that it names a hook only if it needs that.
    fn parts(&mut self, position: P) -> Result<Vec<Part<P>>, ProofError<P>> {
        let mut parts = Vec::new();
        for met in self.checker.parts(position.clone())? {
            self.meter.poll()?;
            parts.push(Part { key: self.checker.key(met.clone()), met });
        }
        if !matches!(&parts[..], [only] if only.met == position) {
            self.used.insert(Hook::Parts);
        }
        if parts.iter().any(|part| part.key != part.met) {
            self.used.insert(Hook::Representative);
        }
        Ok(parts)
    }

    /// Gives each part of `position` a claim, and adds them up.
    fn settle(&mut self, position: P) -> Result<Nimber, ProofError<P>> {
        self.parts(position)?.into_iter().map(|part| self.prove(part)).sum()
    }

    /// Gives a part a claim.
    fn prove(&mut self, Part { met, key }: Part<P>) -> Result<Nimber, ProofError<P>> {
        if let Some(&nimber) = self.table.get(&key) {
            return Ok(nimber);
        }
        let owned = self.meter.position_owning(2 * owned_bytes(self.checker.game, &key))?;
        self.path.enter(&key, (), &mut self.meter)?;
        let nimber = self.oracle.search(&key)?;
        deepen_for_game::<P, _>(|| self.show_mex(&key, nimber))?;
        self.path.leave();
        self.table.insert_owning(key, nimber, owned, &mut self.meter)?;
        self.meter.push(&mut self.claims, (met, nimber))?;
        Ok(nimber)
    }

    fn show_mex(&mut self, part: &P, nimber: Nimber) -> Result<(), ProofError<P>> {
        let checker = self.checker;
        checker.check_ending(part)?;
        let mut smaller = self.cheapest_children(part, |found| found < nimber)?;
        if (smaller.len() as u64) < nimber.get() {
            for child in checker.game.children(part) {
                self.meter.step()?;
                self.oracle.search(&child)?;
            }
            smaller = self.cheapest_children(part, |found| found < nimber)?;
        }
        if (smaller.len() as u64) < nimber.get() {
            return Err(unproved(part, MISLED));
        }
        let each = size_of::<(Nimber, P)>() + owned_bytes(checker.game, part);
        let _waiting = self.meter.hold(each * smaller.len())?;
        for (wanted, child) in smaller {
            if self.settle(child.clone())? != wanted {
                return Err(unproved(&child, MISLED));
            }
        }
        for child in checker.game.children(part) {
            if !self.rule_out(child.clone(), nimber)? {
                return Err(checker.unanswered(part, child));
            }
        }
        Ok(())
    }

    /// Shows that `position` does not have `nimber`, unless it has.
    fn rule_out(&mut self, position: P, nimber: Nimber) -> Result<bool, ProofError<P>> {
        self.meter.step()?;
        // Each nimber is its own negative, so adding a part to `wanted` takes it out of the question.
        let mut wanted = nimber;
        let mut hardest: Option<Part<P>> = None;
        for part in self.parts(position)? {
            if let Some(&known) = self.table.get(&part.key) {
                wanted += known;
            } else if let Some(other) = hardest.take() {
                let is_harder = self.hardness(&part.key)? > self.hardness(&other.key)?;
                let (easier, harder) = if is_harder { (other, part) } else { (part, other) };
                hardest = Some(harder);
                wanted += self.prove(easier)?;
            } else {
                hardest = Some(part);
            }
        }
        let Some(part) = hardest else { return Ok(wanted != Nimber::ZERO) };
        if !self.table.contains_key(&part.key) && self.is_worth_a_look(&part.key) {
            let reply =
                match self.checker.child_with(&part.key, wanted, &self.table, &mut self.meter)? {
                    Some(listed) => Some(listed),
                    None => {
                        self.cheapest_children(&part.key, |it| it == wanted)?.pop().map(|it| it.1)
                    }
                };
            if let Some(reply) = reply {
                self.path.enter(&part.key, (), &mut self.meter)?;
                let found = self.settle(reply)?;
                self.path.leave();
                return Ok(found == wanted);
            }
        }
        Ok(self.prove(part)? != wanted)
    }

    /// For each wanted nimber that the oracle knows some child to have, the cheapest such child. They come in order of nimber.
    fn cheapest_children(
        &mut self,
        part: &P,
        is_wanted: impl Fn(Nimber) -> bool,
    ) -> Result<Vec<(Nimber, P)>, ProofError<P>> {
        let checker = self.checker;
        let mut cheapest = Table::<Nimber, (usize, P)>::default();
        let mut held = Held::NOTHING;
        for child in checker.game.children(part) {
            self.meter.step()?;
            let Some(nimber) = self.oracle.known(&child).filter(|&it| is_wanted(it)) else {
                continue;
            };
            let mut cost = 0;
            for part in checker.parts(child.clone())?.map(|part| checker.key(part)) {
                cost += if self.table.contains_key(&part) {
                    0
                } else {
                    1 + self.move_count(&part)?.pow(2)
                };
            }
            if cheapest.get(&nimber).is_none_or(|(least, _)| cost < *least) {
                // A table has room for up to twice its entries, and the list is a copy.
                let bytes = 3 * size_of::<(Nimber, usize, P)>() + owned_bytes(checker.game, &child);
                if cheapest.insert(nimber, (cost, child)).is_none() {
                    held.absorb(self.meter.hold(bytes)?);
                }
            }
        }
        let mut children =
            Vec::from_iter(cheapest.into_iter().map(|(nimber, (_, child))| (nimber, child)));
        children.sort_unstable_by_key(|&(nimber, _)| nimber);
        Ok(children)
    }

    /// Whether to look for a reply among the children of a part, and not to prove its nimber.
    fn is_worth_a_look(&mut self, part: &P) -> bool {
        let Some(wide) = self.wide_parts.get_mut(part) else { return true };
        wide.looks = wide.looks.saturating_add(1);
        wide.looks <= MOST_LOOKS || self.oracle.known(part).is_none()
    }

    fn hardness(&mut self, part: &P) -> Result<(bool, usize), ProofError<P>> {
        Ok((self.oracle.known(part).is_none(), self.move_count(part)?))
    }

    fn move_count(&mut self, part: &P) -> Result<usize, ProofError<P>> {
        if let Some(wide) = self.wide_parts.get(part) {
            return Ok(wide.moves);
        }
        let game = self.checker.game;
        let count = self.meter.count(game.children(part).take(MOST_COUNTED))?;
        if count >= WIDE {
            let owned = self.meter.hold(owned_bytes(game, part))?;
            self.wide_parts.insert_owning(
                part.clone(),
                WidePart { moves: count, looks: 0 },
                owned,
                &mut self.meter,
            )?;
        }
        Ok(count)
    }
}
