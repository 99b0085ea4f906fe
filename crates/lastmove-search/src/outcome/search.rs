//! The search of a sum.

use lastmove_core::{
    Outcome, Partisan, Player, Verdict,
    internal::{MoveList, Trail, deepen_for_game, owned_bytes_of_partisan as owned_bytes},
};
use lastmove_partisan::Value;

use super::{
    moves::moves,
    parts::{Found, Workshop},
    state::{Key, Sum},
};
use crate::{
    table::{NewEntry, Transpositions},
    team::Team,
};

/// So many children are looked up, and then put in order, before any is searched.
const BATCH: usize = 48;
/// A child moves up so many places for each unit of size that it sheds.
const PLACES_FOR_SIZE: u64 = 2;

/// A smaller sum is not worth sharing among threads.
const SHARED_SIZE: u64 = 40;

type Path<'a, G> = Trail<'a, Sum<<G as Partisan>::Position>>;

pub(super) struct Search<'a, G: Partisan> {
    workshop: Workshop<'a, G>,
    table: &'a Transpositions<Key<G::Position>, Verdict>,
    team: Option<&'a Team>,
    expanded: u64,
}

struct OpenChild<P> {
    sum: Sum<P>,
    hash: u64,
    rank: u64,
}

impl<'a, G: Partisan> Search<'a, G> {
    pub(super) fn new(
        workshop: Workshop<'a, G>,
        table: &'a Transpositions<Key<G::Position>, Verdict>,
        team: Option<&'a Team>,
    ) -> Self {
        Self { workshop, table, team, expanded: 0 }
    }

    pub(super) fn game(&self) -> &'a G {
        self.workshop.game
    }

    pub(super) fn outcome(&mut self, position: &G::Position, summand: &Value) -> Found<Outcome, G> {
        let left = self.verdict(position, summand, Player::Left)?;
        let right = self.verdict(position, summand, Player::Right)?;
        Ok(Outcome::from_verdicts(left, right).expect("normal play has no draws"))
    }

    /// On a board that is its own negative, one search serves for both movers.
    pub(super) fn verdict(
        &mut self,
        position: &G::Position,
        summand: &Value,
        mover: Player,
    ) -> Found<Verdict, G> {
        let (game, mut sum) = (self.game(), Sum::of_value(summand.clone()));
        let is_own_negative = || {
            let negative = game.negative(position).map(|negative| game.representative(negative));
            *summand == Value::ZERO && negative == Some(game.representative(position.clone()))
        };
        let mover = if is_own_negative() { Player::Left } else { mover };
        self.workshop.add(&mut sum, position.clone())?;
        self.workshop.prepare_bounds(&sum)?;
        self.recall(&sum, mover).or_else(|hash| self.decide(&sum, mover, hash, &Trail::START))
    }

    /// The first of `options` that win, up to `most` of them.
    pub(super) fn winning(
        &mut self,
        options: impl Iterator<Item = G::Position>,
        summand: &Value,
        mover: Player,
        most: usize,
    ) -> Found<Vec<G::Position>, G> {
        let mut found = MoveList::default();
        for option in options {
            self.workshop.meter.step()?;
            if !found.contains(&option)
                && self.verdict(&option, summand, mover.opponent())? == Verdict::Loss
            {
                let owned = owned_bytes(self.game(), &option);
                found.push(option, owned, &mut self.workshop.meter)?;
                if found.count() == most {
                    break;
                }
            }
        }
        Ok(found.into_vec())
    }

    /// The verdict if it needs no search, and otherwise the hash to store it under.
    #[inline]
    fn recall(&self, sum: &Sum<G::Position>, mover: Player) -> Result<Verdict, u64> {
        sum.evident_verdict(mover).map(Ok).unwrap_or_else(|| {
            let hash = self.table.hash(&(sum, mover));
            self.table.get(hash, |key| sum.has_key(mover, key)).ok_or(hash)
        })
    }

    fn decide(
        &mut self,
        sum: &Sum<G::Position>,
        mover: Player,
        hash: u64,
        path: &Path<'_, G>,
    ) -> Found<Verdict, G> {
        self.workshop.meter.position()?;
        self.team.map_or(Ok(()), |team| team.check(&mut self.workshop.meter))?;
        let before = self.expanded;
        self.expanded += 1;
        let searched = Team::claiming(self.team, hash, || {
            // The sum holds its parts by reference, but each level has some of its own as well.
            path.descend(sum, |path| {
                Ok(deepen_for_game::<G::Position, _>(|| self.can_win(sum, mover, path)))
            })
        });
        let is_won = searched.unwrap_or_else(|_| Err(self.workshop.cycle_in(sum)))?;
        let verdict = if is_won { Verdict::Win } else { Verdict::Loss };
        let game = self.game();
        let entry =
            NewEntry { hash, key: sum.key(mover), value: verdict, work: self.expanded - before };
        let owned = |key: &Key<_>| key.owned_bytes(|part| owned_bytes(game, part));
        self.table.insert(entry, |_, _| (), owned, &mut self.workshop.meter)?;
        Ok(verdict)
    }

    fn can_win(
        &mut self,
        sum: &Sum<G::Position>,
        mover: Player,
        path: &Path<'_, G>,
    ) -> Found<bool, G> {
        let mut moves = moves(self.game(), sum, mover);
        let mut open = Vec::new();
        // A game that gives bounds is trusted to rank its own moves. Threads need some to share.
        let batch = if sum.has_bounds() && (self.team.is_none() || sum.size() < SHARED_SIZE) {
            1
        } else {
            BATCH
        };
        let weight = if sum.has_bounds() { 0 } else { PLACES_FOR_SIZE };
        loop {
            for next in moves.by_ref() {
                self.workshop.meter.step()?;
                let child = next.play(sum, &mut self.workshop)?;
                match self.recall(&child, mover.opponent()) {
                    Ok(Verdict::Loss) => return Ok(true),
                    Ok(_) => {}
                    Err(hash) => open.push(OpenChild {
                        rank: open.len() as u64 + weight * child.size(),
                        sum: child,
                        hash,
                    }),
                }
                if open.len() == batch {
                    break;
                }
            }
            if open.is_empty() {
                return Ok(false);
            }
            let _open =
                self.workshop.meter.hold(open.capacity() * size_of::<OpenChild<G::Position>>())?;
            open.sort_by_key(|child| child.rank);
            if self.any_is_lost(&open, mover.opponent(), path)? {
                return Ok(true);
            }
            open.clear();
        }
    }

    fn any_is_lost(
        &mut self,
        children: &[OpenChild<G::Position>],
        mover: Player,
        path: &Path<'_, G>,
    ) -> Found<bool, G> {
        let mut deferred = Vec::new();
        for turn in 0.. {
            let Some(child) = children.get(turn).or_else(|| deferred.pop()) else { break };
            if (1..children.len()).contains(&turn)
                && self.team.is_some_and(|team| team.is_claimed(child.hash))
            {
                deferred.push(child);
                continue;
            }
            // The search of an earlier child may have settled this one.
            let known = self.table.get(child.hash, |key| child.sum.has_key(mover, key));
            if known.map_or_else(|| self.decide(&child.sum, mover, child.hash, path), Ok)?
                == Verdict::Loss
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
