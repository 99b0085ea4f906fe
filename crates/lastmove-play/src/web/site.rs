//! From a question to the line of play that it is about.

use std::{
    error::Error,
    sync::{Arc, Mutex},
};

use lastmove_catalogue::internal::Convention;
use lastmove_core::{Budget, Player, solver::Meter};
use lastmove_repeat::Limit;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{
    exploring::{self, Depth},
    jobs::{Jobs, lock},
    playing,
};
use crate::{
    Level, Repetition,
    engine::{Engine, move_called},
    line::Line,
    playable::Plan,
    setup::Setup,
    state::Move,
};

/// Its message is shown on the page.
type Refusal = Box<dyn Error>;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Seat {
    Left,
    Right,
}

impl From<Seat> for Player {
    fn from(seat: Seat) -> Self {
        if seat == Seat::Left { Self::Left } else { Self::Right }
    }
}

impl From<Player> for Seat {
    fn from(player: Player) -> Self {
        if player == Player::Left { Self::Left } else { Self::Right }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    None,
    Draw,
    Refuse,
}

/// All that decides which game is played.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
struct Choice {
    /// Empty for a game that was not read from text.
    position: String,
    misere: bool,
    rule: Action,
    limit: u32,
}

#[derive(Clone, PartialEq, Deserialize)]
struct Played {
    by: Seat,
    name: String,
}

#[derive(Deserialize)]
struct Question {
    game: Choice,
    first: Seat,
    moves: Vec<Played>,
    /// Of a reply. Without one it is the best.
    level: Option<String>,
}

#[derive(Deserialize)]
struct Numbered {
    job: u64,
}

type FoundMoves = Vec<(Played, Move)>;

/// One game, with what has been learnt about it.
struct Table {
    choice: Choice,
    setup: Setup,
    engine: Mutex<Engine>,
    /// Who began the last line that was asked about, and its moves. One far down a long list is slow to find.
    last_line: Mutex<(Option<Seat>, FoundMoves)>,
}

pub(super) struct Site {
    plan: Plan,
    /// Only the last game is kept, so that memory does not grow with each position typed.
    table: Mutex<Option<Arc<Table>>>,
    jobs: Jobs,
}

impl Site {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, table: Mutex::new(None), jobs: Jobs::default() }
    }

    pub(super) fn answer(&self, question: &str, body: &[u8]) -> Result<Json, Refusal> {
        let Numbered { job } = serde_json::from_slice(body)?;
        match question {
            "progress" => Ok(self.jobs.progress(job)),
            "cancel" => {
                self.jobs.cancel(job);
                Ok(json!({}))
            }
            "start" => Ok(self.start()),
            _ => self.jobs.run(job, &self.plan.budget, |budget| {
                self.answer_about_game(question, &serde_json::from_slice(body)?, budget)
            }),
        }
    }

    fn answer_about_game(
        &self,
        kind: &str,
        question: &Question,
        budget: &Budget,
    ) -> Result<Json, Refusal> {
        let budget = &Meter::new(budget).lend();
        let table = self.table(&question.game, budget)?;
        let (line, last_name) = table.line(question, budget)?;
        let engine = || lock(&table.engine);
        Ok(match kind {
            "view" => playing::view(&line, last_name, budget)?,
            "reply" => {
                let level = question.level.as_deref().map_or(Ok(Level::Best), str::parse)?;
                playing::reply(&line, level, &mut engine(), budget)?
            }
            "winners" => exploring::analysis(&line, Depth::Winners, &mut engine(), budget)?,
            "analysis" => exploring::analysis(&line, Depth::Everything, &mut engine(), budget)?,
            _ => return Err("there is no such question".into()),
        })
    }

    /// What the page shows when its address says nothing.
    fn start(&self) -> Json {
        let setup = &self.plan.setup;
        let (rule, limit) = match setup.repetition {
            None => (Action::None, Limit::TWO),
            Some(Repetition::Draw(limit)) => (Action::Draw, limit),
            Some(Repetition::Refusal(limit)) => (Action::Refuse, limit),
        };
        let (position, gallery) = self.text_and_gallery();
        let misere = setup.convention == Convention::Misere;
        json!({
            "game": Choice { position, misere, rule, limit: limit.get() },
            "first": Seat::from(setup.start.mover),
            "computer": if self.plan.computer_starts { "first" } else { "second" },
            "level": self.plan.level.to_string(),
            "gallery": gallery,
        })
    }

    fn table(&self, choice: &Choice, budget: &Budget) -> Result<Arc<Table>, Refusal> {
        if let Some(table) = lock(&self.table).clone().filter(|table| table.choice == *choice) {
            return Ok(table);
        }
        let convention = if choice.misere { Convention::Misere } else { Convention::Normal };
        let mut setup =
            self.setup(&choice.position, budget)?.with_convention(convention, budget)?;
        setup.repetition = match choice.rule {
            Action::None => None,
            Action::Draw => Some(Repetition::Draw(Limit::new(choice.limit)?)),
            Action::Refuse => Some(Repetition::Refusal(Limit::new(choice.limit)?)),
        };
        let table = Table {
            choice: choice.clone(),
            setup: setup.ready(budget)?,
            engine: Mutex::default(),
            last_line: Mutex::default(),
        };
        Ok(lock(&self.table).insert(Arc::new(table)).clone())
    }

    fn setup(&self, text: &str, budget: &Budget) -> Result<Setup, Refusal> {
        match &self.plan.source {
            Some(source) => Ok(Setup::read(&source.catalogue, text, budget)?),
            None if text.is_empty() => Ok(self.plan.setup.clone()),
            None => Err("this page plays only the game that its program gave it".into()),
        }
    }

    fn text_and_gallery(&self) -> (String, Vec<Json>) {
        let Some(source) = &self.plan.source else { return Default::default() };
        (source.text.clone(), super::pictures::gallery(&source.catalogue, &self.plan.budget))
    }
}

impl Table {
    /// The line that the question's moves make, and the true name of the last, which may have been typed loosely.
    fn line(
        &self,
        question: &Question,
        budget: &Budget,
    ) -> Result<(Line<'_>, Option<String>), Refusal> {
        let setup = &self.setup;
        let mut line = Line::new(setup);
        if setup.kind().is_summand() {
            line = line.with_mover(question.first.into());
        }
        let (first, mut known) = lock(&self.last_line).clone();
        let is_same = |((old, _), new): &(&(Played, Move), &Played)| {
            old == *new && first == Some(question.first)
        };
        known.truncate(known.iter().zip(&question.moves).take_while(is_same).count());
        for (ply, played @ Played { by, name }) in question.moves.iter().enumerate() {
            // One who explores a partisan game may move out of turn.
            if setup.has_two_sides() {
                line = line.with_mover((*by).into());
            }
            if ply == known.len() {
                let best = |quick: &Budget| lock(&self.engine).best(&line, quick).ok()?.1;
                let found = move_called(&line, name, best, budget)?.ok_or_else(|| {
                    format!("`{name}` is not a move for {} here", line.name_of(line.state().mover))
                })?;
                known.push((played.clone(), found));
            }
            line.play(known[ply].1.clone());
        }
        let last_name = known.last().map(|(_, found)| found.name.clone());
        *lock(&self.last_line) = (Some(question.first), known);
        Ok((line, last_name))
    }
}
