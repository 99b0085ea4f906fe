//! A proof of the winner under refusal, and a checker that shares nothing with the solver.

#[cfg(feature = "serde")]
mod stored;

use std::hash::Hash;

use lastmove_core::{Budget, Game, Verdict, internal::Table, solver::Meter};

use crate::{Seat, StrategyError, movers::Movers};

/// A proof that one player wins under the plain refusal rule, **for every limit**. For a game in which every play ends, see
/// `lastmove-proof`.
///
/// It gives the winner a fixed reply at each position that they can meet, in two lists.
///
/// - *Pairs.* No two of these replies are the same position, none is the start, and play reaches a
///   reply only from its own pair. So a reply has always been visited less often than the position
///   that it answers, and is never refused. Every play ends, so the loser runs out of moves.
/// - *The finish.* After one of these replies, every move leads to an earlier entry of the finish,
///   so play ends without repeating anything.
///
/// In a game that is [stored as the mover sees it](Game::is_relative_to_mover), the winner is to move at each
/// position that is answered, and the loser at each reply. So the two are never the same arrival.
///
/// With the `serde` feature it is stored as `version` (2), `start`, `winner`, `pairs`, `finish` and
/// `null_replies`. Each entry of `finish` has null for its reply, and `null_replies` gives each reply
/// after the index of its entry. Version 1, which has the replies in `finish`, opens too.
/// A stored certificate means nothing until [`verify`](Self::verify) accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate<P> {
    start: P,
    winner: Seat,
    pairs: Vec<(P, P)>,
    /// No reply means that the game has ended in the mover's favour.
    finish: Vec<(P, Option<P>)>,
}

/// Where a position's reply is listed. A pair ranks above all of the finish.
type Rank = usize;
const PAIRED: Rank = Rank::MAX;

impl<P: Clone + Eq + Hash> Certificate<P> {
    pub(crate) fn new(
        start: P,
        winner: Seat,
        pairs: Vec<(P, P)>,
        finish: Vec<(P, Option<P>)>,
    ) -> Self {
        Self { start, winner, pairs, finish }
    }

    /// The position that the certificate is about.
    pub fn start(&self) -> &P {
        &self.start
    }

    /// The winner's replies, each after the position that it answers.
    pub fn replies(&self) -> impl Iterator<Item = (&P, &P)> {
        let finish =
            self.finish.iter().filter_map(|(position, reply)| Some((position, reply.as_ref()?)));
        self.pairs.iter().map(|(position, reply)| (position, reply)).chain(finish)
    }

    /// The same certificate with every position renamed, say to text that can be stored.
    pub fn map<Q: Clone + Eq + Hash>(&self, mut rename: impl FnMut(&P) -> Q) -> Certificate<Q> {
        let pairs =
            self.pairs.iter().map(|(position, reply)| (rename(position), rename(reply))).collect();
        let finish = self
            .finish
            .iter()
            .map(|(position, reply)| (rename(position), reply.as_ref().map(&mut rename)))
            .collect();
        Certificate::new(rename(&self.start), self.winner, pairs, finish)
    }

    /// Checks the proof against `game`, and returns the result that it proves for the mover at the
    /// start. It lists the children of each entry once, and explores nothing else.
    ///
    /// ```
    /// use lastmove_repeat::{Budget, Limit, RepeatRule, RepeatSolver, Verdict, from_fn};
    ///
    /// let ring = |size: u8| from_fn(move |&n: &u8| [(n + 1) % size]);
    /// let solution = RepeatSolver::new(ring(4), RepeatRule::refusal(Limit::TWO)).solve(&0)?;
    /// let certificate = solution.certificate().expect("a pairing has one");
    /// assert_eq!(certificate.verify(&ring(4), &Budget::default())?, Verdict::Win);
    /// assert!(certificate.verify(&ring(5), &Budget::default()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the certificate is not a proof for this game, or the budget runs out.
    pub fn verify<G: Game<Position = P>>(
        &self,
        game: &G,
        budget: &Budget,
    ) -> Result<Verdict, StrategyError<P>> {
        let meter = &mut Meter::new(budget);
        let require = |holds: bool, position: &P, cause: &str| {
            if holds {
                Ok(())
            } else {
                Err(StrategyError::Unsound { position: position.clone(), cause: cause.into() })
            }
        };
        let pairs = self.pairs.iter().map(|(position, reply)| (PAIRED, position, Some(reply)));
        let finish = self
            .finish
            .iter()
            .enumerate()
            .map(|(rank, (position, reply))| (rank, position, reply.as_ref()));
        let entries = pairs.chain(finish);

        // Whether an arrival with the winner to move counts together with one with the loser to move.
        let seats_count_together = Movers::of(game, &self.start) == Movers::Alike;
        let start_can_be_reply = seats_count_together || self.winner == Seat::Second;

        let mut ranks: Table<&P, Rank> = Table::default();
        for (rank, position, _) in entries.clone() {
            require(ranks.insert(position, rank).is_none(), position, "it has two replies")?;
        }
        let mut paired_replies = Table::default();
        for (_, reply) in &self.pairs {
            require(paired_replies.insert(reply, ()).is_none(), reply, "two pairs lead to it")?;
        }
        // Every move of the loser's must lead to an entry that ranks low enough.
        let loses = |position: &P,
                     ranks_low_enough: &dyn Fn(Rank) -> bool,
                     meter: &mut Meter<'_>| {
            let mut children = game.children(position).peekable();
            let ends_badly = children.peek().is_none() && game.ending(position) != Verdict::Loss;
            require(!ends_badly, position, "the game ends here without a loss")?;
            children.try_for_each(|child| {
                meter.step()?;
                let is_answered = ranks.get(&child).is_some_and(|&rank| ranks_low_enough(rank));
                require(
                    is_answered,
                    &child,
                    "the loser can move here, and no fitting reply is given",
                )
            })
        };

        for (rank, position, reply) in entries {
            let Some(reply) = reply else {
                let has_won = game.children(position).next().is_none()
                    && game.ending(position) == Verdict::Win;
                require(has_won, position, "no reply is given, yet the game is not won here")?;
                continue;
            };
            let mut matches =
                game.children(position).map(|child| meter.step().map(|()| child == *reply));
            let found = matches.find(|is_reply| *is_reply != Ok(false)).transpose()?;
            drop(matches);
            require(found.is_some(), position, "the reply is not a move")?;
            let is_met_otherwise = start_can_be_reply && *reply == self.start
                || seats_count_together && ranks.contains_key(reply)
                || rank != PAIRED && paired_replies.contains_key(reply);
            require(!is_met_otherwise, reply, "play can also reach this reply in another way")?;
            loses(reply, &|next| rank == PAIRED || next < rank, meter)?;
        }
        match self.winner {
            Seat::First => {
                require(ranks.contains_key(&self.start), &self.start, "the start has no reply")
                    .map(|()| Verdict::Win)
            }
            Seat::Second => loses(&self.start, &|_| true, meter).map(|()| Verdict::Loss),
        }
    }
}
