//! The `play` command: a person against the computer.

use std::time::Duration;

use clap::Args;
use lastmove::{
    Budget,
    play::{Level, PlayError, Playable, Repetition},
    repeat::Limit,
};

use crate::{
    io::{
        failure::{Answer, Failure},
        monitor,
    },
    options::{
        CATALOGUE,
        values::{First, Rule, limit},
    },
};

/// Under a repeat rule a position in mid-game can be beyond any search, and a person is waiting.
const TIME_UNDER_A_RULE: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove play 'nim(3,5,7)'
  lastmove play 'hex(4x4)' --second
  lastmove play 'breakthrough(6x6)' --level medium
  lastmove play 'nim(2) + domineering(3x3)' --web
  lastmove play mu_torere --rule refuse")]
pub(crate) struct PlayCommand {
    /// The position, value or sum to start from
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// Let the computer start
    #[arg(long)]
    second: bool,
    /// How well the computer plays: easy, medium or best
    #[arg(long, default_value = "best")]
    level: Level,
    /// Who starts a partisan position [default: left]
    #[arg(long, value_enum, ignore_case = true)]
    first: Option<First>,
    /// Whoever cannot move wins
    #[arg(long, conflicts_with_all = ["rule", "limit"])]
    misere: bool,
    /// What the L-th arrival at a position does. Each reply then has 10 s, unless --max-seconds is given
    #[arg(long, value_enum, ignore_case = true)]
    rule: Option<Rule>,
    /// The arrival that the rule acts on. The start counts as the first
    #[arg(long, value_name = "L", value_parser = limit, default_value = "2", requires = "rule")]
    limit: Limit,
    /// Serve a page on which to play and explore, and print its address
    #[arg(long)]
    web: bool,
    /// The page's port [default: a free one]
    #[arg(long, requires = "web")]
    port: Option<u16>,
}

impl PlayCommand {
    pub(crate) fn default_time(&self) -> Option<Duration> {
        self.rule.map(|_| TIME_UNDER_A_RULE)
    }

    pub(crate) fn run(self, budget: &Budget) -> Answer {
        let mut game = Playable::read(&CATALOGUE, &self.position, budget)?.with_level(self.level);
        if let Some(first) = self.first {
            game = game.with_first(first.into())?;
        }
        if let Some(rule) = self.rule {
            game = game.under(match rule {
                Rule::Draw => Repetition::Draw(self.limit),
                Rule::Refuse => Repetition::Refusal(self.limit),
            });
        }
        if self.misere {
            game = game.misere()?;
        }
        if self.second {
            game = game.computer_first();
        }
        monitor::clear();
        let played = match self.web {
            true => game.serve(self.port.unwrap_or(0))?.announce_and_wait(),
            false => game.in_terminal(),
        };
        played.map_err(|error| match error {
            PlayError::Io(cause) => Failure::Output(cause),
            other => other.into(),
        })
    }
}
