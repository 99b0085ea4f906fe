//! A scoring game, seen as a game of strict turns.

use std::fmt;

use crate::{Game, Score, Scored, ScoringGame, ScoringMove, Verdict, drop_hooks};

/// A [`ScoringGame`] as a [`Scored`] game, won by whoever is ahead at the end.
///
/// The lead goes into the position, and before an extra turn the opponent makes a forced move called
/// `pass`. So the winner and the score are those of the scoring game, but lengths of play count the
/// passes, and nim values mean nothing.
///
/// ```
/// use lastmove_core::{Alternating, ExtraTurns, Game, Standing, from_fn};
///
/// // Take a counter, and move again.
/// let game = Alternating(ExtraTurns::new(from_fn(|&heap: &u32| heap.checked_sub(1)), |_, _| true));
/// let waiting = game.children(&Standing::new(3)).next().unwrap();
/// assert!(waiting.must_pass());
/// assert!(game.children(&waiting).eq([Standing::new(2)]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Alternating<G>(pub G);

/// A position of an [`Alternating`] game: a scoring game's position, and how the players stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing<P> {
    position: P,
    lead: Score,
    must_pass: bool,
}

impl<P> Standing<P> {
    /// The start of play at `position`, with the scores level.
    pub const fn new(position: P) -> Self {
        Self { position, lead: Score::ZERO, must_pass: false }
    }

    /// The same position, with the mover this far ahead.
    #[must_use]
    pub fn with_lead(self, lead: Score) -> Self {
        Self { lead, ..self }
    }

    /// The scoring game's position, as the next player with a real move sees it.
    pub const fn position(&self) -> &P {
        &self.position
    }

    /// How far the mover is ahead so far.
    pub const fn lead(&self) -> Score {
        self.lead
    }

    /// Whether the opponent has earned an extra turn, so that the mover can only pass.
    pub const fn must_pass(&self) -> bool {
        self.must_pass
    }

    fn after(&self, play: ScoringMove<P>) -> Self {
        Self {
            lead: -self.lead.plus_points(play.gain()),
            must_pass: play.has_extra_turn(),
            position: play.into_child(),
        }
    }

    /// The forced pass if there is one, and otherwise where `moves` lead.
    fn children(&self, moves: impl Iterator<Item = ScoringMove<P>>) -> impl Iterator<Item = Self>
    where
        P: Clone,
    {
        let pass = self.must_pass.then(|| self.after(ScoringMove::new(self.position.clone(), 0)));
        pass.into_iter().chain(moves.take_while(|_| !self.must_pass).map(|play| self.after(play)))
    }
}

impl<P: fmt::Debug> fmt::Debug for Standing<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pass = if self.must_pass { "; must pass" } else { "" };
        write!(f, "({:?}; lead {}{pass})", self.position, self.lead)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: ScoringGame> Scored for Alternating<G> {
    fn score(&self, standing: &Standing<G::Position>) -> Score {
        self.0.final_margin(&standing.position).plus_lead(standing.lead)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: ScoringGame> Game for Alternating<G> {
    type Position = Standing<G::Position>;

    fn children(&self, standing: &Self::Position) -> impl Iterator<Item = Self::Position> {
        standing.children(self.0.scoring_moves(&standing.position))
    }

    fn ending(&self, standing: &Self::Position) -> Verdict {
        self.score(standing).verdict()
    }

    fn representative(&self, standing: Self::Position) -> Self::Position {
        Standing { position: self.0.scoring_representative(standing.position), ..standing }
    }

    fn known_verdict(&self, standing: &Self::Position) -> Option<Verdict> {
        let bounds = self.0.margin_bounds(&standing.position);
        let [one_end, other_end] = [bounds.least(), bounds.most()].map(|margin| {
            if standing.must_pass { -margin } else { margin }.plus_lead(standing.lead).verdict()
        });
        (one_end == other_end).then_some(one_end)
    }

    // A move that gets the best margin also gets the best result.
    fn candidates(&self, standing: &Self::Position) -> impl Iterator<Item = Self::Position> {
        standing.children(self.0.scoring_candidates(&standing.position))
    }

    fn move_name(&self, standing: &Self::Position, child: &Self::Position) -> Option<String> {
        if standing.must_pass {
            return Some("pass".into());
        }
        let mut moves = self.0.scoring_moves(&standing.position);
        let play = moves.find(|play| standing.after(play.clone()) == *child)?;
        self.0.scoring_move_name(&standing.position, &play)
    }

    fn owned_bytes(&self, standing: &Self::Position) -> Option<usize> {
        self.0.scoring_owned_bytes(&standing.position)
    }

    fn has_tested_hooks(&self, standing: &Self::Position) -> bool {
        self.0.has_tested_scoring_hooks(&standing.position)
    }

    // A margin is counted for the mover.
    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        true
    }

    // They are about nim values, which a scoring game does not have.
    drop_hooks!(Game: parts, known_nimber, children_differing_by, known_misere_nimber, misere_candidates);
    // A scoring game has no such hooks.
    drop_hooks!(Game: size, moves_to, packed, unpacked, possible_parents);
}
