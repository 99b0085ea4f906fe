//! A line of play: the states so far, and what the rules allow next.

mod pictures;

use std::{cmp::Ordering, sync::Arc};

use lastmove_catalogue::{
    Kind,
    internal::{InTurns, Situation, Theory, Turn},
};
use lastmove_core::{Budget, Game, Player, Score, Verdict, solver::Meter};
use lastmove_repeat::{Play, Repeating};

pub(crate) use self::pictures::Record;
use crate::{
    Result,
    setup::Setup,
    state::{MOST_LISTED, Move, State},
};

#[derive(Clone)]
pub(crate) struct Line<'r> {
    pub(crate) setup: &'r Setup,
    earlier: Vec<State>,
    state: State,
    /// The moves that the diagrams show.
    records: Vec<Arc<Record>>,
}

/// The legal moves, or the first [`MOST_LISTED`] in each term.
pub(crate) struct Listing {
    pub(crate) moves: Vec<Move>,
    /// Those that a repeat rule forbids.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page shows them"))]
    pub(crate) refused: Vec<Move>,
    pub(crate) is_whole: bool,
}

/// Where play stands under a repeat rule.
pub(crate) struct Ruled(pub(crate) Repeating<InTurns>, pub(crate) Play<Turn>);

impl<'r> Line<'r> {
    pub(crate) fn new(setup: &'r Setup) -> Self {
        Self::from_state(setup, setup.start.clone())
    }

    pub(crate) fn from_state(setup: &'r Setup, state: State) -> Self {
        Self { setup, earlier: Vec::new(), state, records: Vec::new() }
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        self.setup.situation(&self.state)
    }

    /// The rules of the positions in its [`history`](Self::history).
    pub(crate) fn game(&self) -> InTurns {
        InTurns(self.setup.convention)
    }

    fn turn_at(&self, state: &State) -> Turn {
        self.setup.situation(state).turn()
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn theory(&self) -> Theory {
        self.setup.theory()
    }

    /// What to call a player. Where nothing belongs to either, they are told apart only by who began.
    pub(crate) fn name_of(&self, player: Player) -> &'static str {
        let kind = self.setup.kind();
        let has_colours = kind == Kind::Partisan
            || kind != Kind::Impartial && self.state.terms[0].is_illustrated();
        let first = self.earlier.first().unwrap_or(&self.state).mover;
        match player {
            _ if kind == Kind::Puzzle => "You",
            Player::Left if has_colours => "Left",
            Player::Right if has_colours => "Right",
            _ if player == first => "Player 1",
            _ => "Player 2",
        }
    }

    /// Makes a move, in the first of its ways.
    pub(crate) fn play(&mut self, chosen: Move) {
        let way = self.ways(&chosen, self.diagram(chosen.index).as_ref()).into_iter().next();
        self.replay(self.record(chosen, way.as_ref()));
    }

    pub(crate) fn replay(&mut self, record: Arc<Record>) {
        self.advance(record.chosen.next.clone());
        self.records.push(record);
    }

    fn advance(&mut self, next: State) {
        self.earlier.push(std::mem::replace(&mut self.state, next));
    }

    /// The line after one more move, to be drawn.
    pub(crate) fn then(&self, chosen: &Move) -> Self {
        let mut longer = self.clone();
        longer.play(chosen.clone());
        longer
    }

    /// The line after one more move, to be solved and not drawn. Only a repeat rule needs what came before.
    pub(crate) fn after(&self, chosen: &Move) -> Self {
        if self.setup.rule().is_none() {
            return Self::from_state(self.setup, chosen.next.clone());
        }
        let mut longer = self.clone();
        longer.advance(chosen.next.clone());
        longer
    }

    /// The same position with the turn given to `mover`.
    pub(crate) fn with_mover(mut self, mover: Player) -> Self {
        self.state.mover = mover;
        self
    }

    /// Goes back to the last time that `player` moved, and says whether there was one.
    pub(crate) fn take_back(&mut self, player: Player) -> bool {
        let Some(last) = self.earlier.iter().rposition(|state| state.mover == player) else {
            return false;
        };
        self.state = self.earlier[last].clone();
        self.earlier.truncate(last);
        self.records.truncate(last);
        true
    }

    /// Every position so far, the present one last.
    pub(crate) fn history(&self) -> Vec<Turn> {
        self.earlier.iter().chain([&self.state]).map(|it| self.turn_at(it)).collect()
    }

    /// What makes two states the same: the position, and the mover too where a repeat rule adds that.
    #[cfg(feature = "web")]
    pub(crate) fn identity(&self, state: &State) -> (Turn, Option<Player>) {
        let position = self.turn_at(state);
        let adds_mover = self.setup.rule().is_some() && self.game().is_relative_to_mover(&position);
        (position, adds_mover.then_some(state.mover))
    }

    /// How often play has been at `state`.
    #[cfg(feature = "web")]
    pub(crate) fn arrivals_at(&self, state: &State) -> usize {
        let wanted = self.identity(state);
        self.earlier.iter().chain([&self.state]).filter(|it| self.identity(it) == wanted).count()
    }

    /// The last move is made under the rule, which may then end the game.
    pub(crate) fn ruled(&self) -> Option<Ruled> {
        let game = Repeating::new(self.game(), self.setup.rule()?.rule());
        let play = match &self.history()[..] {
            [earlier @ .., last, now] => {
                game.play(&game.resume(earlier.iter().cloned(), last.clone()), now.clone())?
            }
            start => game.start(start.first()?.clone()),
        };
        Some(Ruled(game, play))
    }

    fn allows(&self, ruled: Option<&Ruled>, chosen: &Move) -> bool {
        ruled.is_none_or(|Ruled(game, play)| game.play(play, self.turn_at(&chosen.next)).is_some())
    }

    /// The legal moves in one term.
    pub(crate) fn moves_in(&self, index: usize) -> impl Iterator<Item = Move> {
        let ruled = self.ruled();
        self.state.moves_in(index).filter(move |found| self.allows(ruled.as_ref(), found))
    }

    pub(crate) fn any_move(&self) -> Option<Move> {
        (0..self.state.terms.len()).find_map(|index| self.moves_in(index).next())
    }

    pub(crate) fn listing(&self, budget: &Budget) -> Result<Listing> {
        let meter = &mut Meter::new(budget);
        let mut listing = Listing { moves: Vec::new(), refused: Vec::new(), is_whole: true };
        let ruled = self.ruled();
        if ruled.as_ref().is_some_and(|Ruled(_, play)| play.is_drawn_by_rule()) {
            return Ok(listing);
        }
        for index in 0..self.state.terms.len() {
            let mut moves = self.state.moves_in(index);
            for found in moves.by_ref().take(MOST_LISTED) {
                meter.poll()?;
                meter.allocate(size_of_val(&found.next.terms[..]) as u64)?;
                let is_legal = self.allows(ruled.as_ref(), &found);
                if is_legal { &mut listing.moves } else { &mut listing.refused }.push(found);
            }
            listing.is_whole &= moves.next().is_none();
        }
        Ok(listing)
    }

    /// The result for the mover, if the game is over.
    pub(crate) fn result(&self) -> Option<Verdict> {
        if let Some(Ruled(game, play)) = self.ruled() {
            return game.children(&play).next().is_none().then(|| game.ending(&play));
        }
        let state = &self.state;
        if state.terms.iter().any(|term| term.steps(state.mover).next().is_some()) {
            return None;
        }
        Some(match state.terms[0].final_margin() {
            Some(margin) => by_margin(state.lead() + margin.to_f64()),
            None => self.game().ending(&self.turn_at(state)),
        })
    }

    /// What a result for the mover means to `player`.
    pub(crate) fn for_player(&self, player: Player, verdict: Verdict) -> Verdict {
        if player == self.state.mover { verdict } else { verdict.for_opponent() }
    }

    /// The points so far, in a scoring game. At the end they include whatever the rules then award.
    pub(crate) fn score(&self) -> Option<String> {
        (self.setup.kind() == Kind::Scoring).then_some(())?;
        let mut points = self.state.points.map(|points| points as f64);
        let last = self.result().and_then(|_| self.state.terms[0].final_margin());
        let bonus = last.map(Score::to_f64).filter(|bonus| bonus.is_finite()).unwrap_or(0.0);
        let mover = self.state.mover;
        points[if bonus > 0.0 { mover } else { mover.opponent() } as usize] += bonus.abs();
        let [left, right] = Player::BOTH
            .map(|player| format!("{} {}", self.name_of(player), points[player as usize]));
        Some(format!("{}: {left}, {right}", if last.is_some() { "Final score" } else { "Points" }))
    }
}

/// The result for a player who ends so many points ahead.
pub(crate) fn by_margin(margin: f64) -> Verdict {
    match margin.partial_cmp(&0.0) {
        Some(Ordering::Greater) => Verdict::Win,
        Some(Ordering::Less) => Verdict::Loss,
        _ => Verdict::Draw,
    }
}
