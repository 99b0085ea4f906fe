//! The `play` command: a person against perfect play.

mod engine;

use std::io::{self, BufRead, Read};

use clap::Args;
use lastmove::{
    AnyGame, AnyPosition, Budget, Player, Verdict,
    catalogue::{describe, move_name},
    games::{HexPosition, grid::Board},
    repeat::Limit,
};

use self::engine::{Engine, Match};
use crate::{
    io::{
        failure::{Answer, Failure},
        output::print_line,
    },
    options::{
        CATALOGUE,
        values::{First, Rule, limit},
    },
};

const MOST_LISTED: usize = 60;
/// A move typed is looked for among so many.
const MOST_MATCHED: usize = 1 << 20;
const MOST_LINE_BYTES: u64 = 1 << 16;
const COMMANDS: &str = "Type a move, or `hint`, `undo` or `quit`.";

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove play 'nim(3,5,7)'
  lastmove play 'hex(4x4)' --second
  lastmove play mu_torere --rule refuse")]
pub(crate) struct PlayCommand {
    /// The position to start from
    position: String,
    /// Let the computer start
    #[arg(long)]
    second: bool,
    /// Who starts a partisan position [default: left]
    #[arg(long, value_enum, ignore_case = true)]
    first: Option<First>,
    /// Whoever cannot move wins
    #[arg(long, conflicts_with = "rule")]
    misere: bool,
    /// What the L-th arrival at a position does
    #[arg(long, value_enum, ignore_case = true)]
    rule: Option<Rule>,
    /// The arrival that the rule acts on. The start counts as the first
    #[arg(long, value_name = "L", value_parser = limit, default_value = "2", requires = "rule")]
    limit: Limit,
}

impl PlayCommand {
    pub(crate) fn run(self, budget: &Budget) -> Answer {
        let position = CATALOGUE.position(&self.position, budget)?;
        let rule = self.rule.map(|rule| rule.with_limit(self.limit));
        let mut game = Match::new(
            position.with_mover(position.first_player(self.first.map(Player::from))?),
            self.misere,
            rule,
        );
        let mut engine = Engine::new(position.kind(), &game, budget)?;
        let is_persons_turn = |game: &Match| (game.plies() % 2 == 1) == self.second;
        print_line(COMMANDS)?;
        loop {
            if is_persons_turn(&game) || game.ending().is_some() {
                print_line(&format!("\n{}", drawing(game.position())))?;
            }
            if let Some(ending) = game.ending() {
                let result = if is_persons_turn(&game) { ending } else { ending.for_opponent() };
                return print_line(["I win.", "It is a draw.", "You win."][result as usize]);
            }
            if !is_persons_turn(&game) {
                let (_, child) = engine.best(&game)?;
                print_line(&format!("I play {}", move_name(&AnyGame, game.position(), &child)))?;
                game.play(child);
            } else if !take_turn(&mut game, &mut engine)? {
                return Ok(());
            }
        }
    }
}

/// Asks until the position changes, and says whether the person plays on.
fn take_turn(game: &mut Match, engine: &mut Engine) -> Answer<bool> {
    let mut names: Vec<_> = game
        .moves()
        .take(MOST_LISTED + 1)
        .map(|child| move_name(&AnyGame, game.position(), &child))
        .collect();
    names.dedup();
    names.iter_mut().skip(MOST_LISTED).for_each(|name| *name = "...".into());
    print_line(&format!("Your moves: {}", names.join("  ")))?;
    loop {
        let mut line = Vec::new();
        if io::stdin()
            .lock()
            .take(MOST_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(Failure::bad_input)?
            == 0
        {
            return Ok(false);
        }
        let typed = String::from_utf8_lossy(&line);
        match &typed.trim().to_lowercase()[..] {
            "quit" | "exit" => return Ok(false),
            "hint" => {
                let (verdict, child) = engine.best(game)?;
                let prospect = match verdict {
                    Verdict::Win => "You can win: play",
                    Verdict::Draw => "You can draw: play",
                    Verdict::Loss => "Every move loses, but you could try",
                };
                print_line(&format!(
                    "{prospect} {}",
                    move_name(&AnyGame, game.position(), &child)
                ))?;
            }
            "undo" if game.take_back_turn() => return Ok(true),
            "undo" => print_line("You have made no move to take back.")?,
            _ => {
                let found = game.moves().take(MOST_MATCHED).find(|child| {
                    words(&move_name(&AnyGame, game.position(), child)) == words(&typed)
                });
                if let Some(child) = found {
                    game.play(child);
                    return Ok(true);
                }
                print_line(&format!("That is not one of your moves. {COMMANDS}"))?;
            }
        }
    }
}

/// What matters in a name, so that `1 5 7` will do for `[1, 5, 7]`, and `a1 a2` for `a1-a2`.
fn words(name: &str) -> Vec<String> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "[](),-=/".contains(symbol);
    name.split(is_gap).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn drawing(position: &AnyPosition) -> String {
    if let Some(board) = position.downcast_ref::<HexPosition>() {
        return with_coordinates(
            &board.map_of(&[]).lines().map(String::from).collect::<Vec<_>>(),
            board.board().columns(),
        );
    }
    let with_mover = |(board, mover): &(Board, Player)| format!("{board} with {mover} to move");
    let text = position.downcast_ref().map_or_else(|| describe(position), with_mover);
    let (grid, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
    let rows: Vec<_> = grid.split('|').collect();
    let spaced = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let is_grid = rows.iter().all(|row| row.len() == rows[0].len())
        && !grid.contains(['[', '(', ';'])
        && (rows.len() > 1 || !rest.starts_with(",x") && !rest.starts_with(",o"));
    if !is_grid {
        return text.replace('|', "\n");
    }
    let drawn = with_coordinates(&rows.iter().map(spaced).collect::<Vec<_>>(), rows[0].len());
    format!("{drawn}\n{}", rest.trim_start_matches([',', ' ']).trim_start_matches("with "))
        .trim_end()
        .into()
}

fn with_coordinates(rows: &[String], columns: usize) -> String {
    let letters: Vec<_> = ('a'..='z').cycle().take(columns).map(String::from).collect();
    let numbered = (1..).zip(rows).map(|(number, row): (usize, _)| format!("\n{number:2} {row}"));
    format!("   {}{}", letters.join(" "), numbered.collect::<String>())
}
