//! The page's questions, whichever host they come through.

use std::{
    any::Any,
    error::Error,
    sync::{Arc, Mutex},
};

use lastmove_catalogue::internal::{Convention, named_positions, terms};
use lastmove_core::{Budget, Player, solver::Meter};
use lastmove_repeat::Limit;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{
    exploring::{self, Depth},
    gallery, playing, sketch,
    table::{Played, Table, lock},
};
use crate::{Level, Repetition, diagnosis, playable::Plan, setup::Setup};

/// Its message is shown on the page.
pub(super) type Refusal = Box<dyn Error>;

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

#[derive(Deserialize)]
struct Question {
    /// It is random, so it seeds the weaker levels.
    job: u64,
    game: Choice,
    first: Seat,
    moves: Vec<Played>,
    /// Of a reply. Without one it is the best.
    level: Option<String>,
}

pub(super) struct Site {
    plan: Plan,
    /// Only the last game is kept, so that memory does not grow with each position typed.
    table: Mutex<Option<(Choice, Arc<Table>)>>,
}

/// What the page is told of a panic on this thread.
pub(super) fn panic_report(payload: &(dyn Any + Send)) -> Json {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref().copied()).unwrap_or("it gave no message");
    json!({ "error": message, "panicAt": diagnosis::position_at_hand() })
}

impl Site {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, table: Mutex::new(None) }
    }

    /// What each question may spend. A host adds its own way to watch and to cancel.
    pub(super) fn budget(&self) -> &Budget {
        &self.plan.budget
    }

    pub(super) fn answer(&self, kind: &str, body: &[u8], budget: &Budget) -> Result<Json, Refusal> {
        let budget = &Meter::new(budget).lend();
        match (kind, &self.plan.source) {
            ("start", _) => Ok(self.start()),
            ("gallery", Some(source)) => Ok(gallery::cards(&source.catalogue, budget)?),
            _ => self.answer_about_game(kind, &serde_json::from_slice(body)?, budget),
        }
    }

    fn answer_about_game(
        &self,
        kind: &str,
        question: &Question,
        budget: &Budget,
    ) -> Result<Json, Refusal> {
        let table = self.table(&question.game, budget)?;
        let line = table.line(question.first, &question.moves, budget)?;
        let analysis =
            |depth| table.with_engine(|it| exploring::analysis(&line, depth, it, budget));
        Ok(match kind {
            "view" => playing::view(&line, &table.named, budget)?,
            "reply" => match question.level.as_deref().map_or(Ok(Level::Best), str::parse)? {
                Level::Best => table.with_engine(|it| playing::reply(&line, it, budget))?,
                level => playing::weak_reply(&line, level, question.job, budget)?,
            },
            "winners" => analysis(Depth::Winners)?,
            "analysis" => analysis(Depth::Everything)?,
            "sketches" => table
                .named
                .iter()
                .filter_map(|it| sketch::of(it, &question.game.position))
                .collect(),
            "trace" => {
                diagnosis::provoke_panic(&line);
                Json::Null
            }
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
        let position = self.plan.source.as_ref().map(|it| it.text.clone()).unwrap_or_default();
        let misere = setup.convention == Convention::Misere;
        json!({
            "game": Choice { position, misere, rule, limit: limit.get() },
            "first": Seat::from(setup.start.mover),
            "computer": if self.plan.computer_starts { "first" } else { "second" },
            "level": self.plan.level.to_string(),
        })
    }

    fn table(&self, choice: &Choice, budget: &Budget) -> Result<Arc<Table>, Refusal> {
        if let Some((_, table)) = lock(&self.table).as_ref().filter(|kept| kept.0 == *choice) {
            return Ok(table.clone());
        }
        let (setup, named) = match &self.plan.source {
            Some(source) => {
                let problem = source.catalogue.read(&choice.position, budget)?;
                (Setup::new(terms(&problem, budget)?), named_positions(&source.catalogue, &problem))
            }
            None if choice.position.is_empty() => (self.plan.setup.clone(), Vec::new()),
            None => return Err("this page plays only the game that its program gave it".into()),
        };
        diagnosis::note_position(setup.start.text());
        let convention = if choice.misere { Convention::Misere } else { Convention::Normal };
        let mut setup = setup.with_convention(convention, budget)?;
        setup.repetition = match choice.rule {
            Action::None => None,
            Action::Draw => Some(Repetition::Draw(Limit::new(choice.limit)?)),
            Action::Refuse => Some(Repetition::Refusal(Limit::new(choice.limit)?)),
        };
        let table = Arc::new(Table::new(setup.ready(budget)?, named));
        *lock(&self.table) = Some((choice.clone(), table.clone()));
        Ok(table)
    }
}
