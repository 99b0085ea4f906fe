//! A person against the computer, a line of text at a time.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use lastmove_core::{Budget, BudgetError, Player, Progress, Spent, Verdict};

use crate::{
    Level, PlayError, Result, diagnosis,
    engine::{Engine, Reply, move_called},
    lecture,
    line::Line,
    setup::Setup,
    state::Move,
};

const MOST_SHOWN: usize = 60;
const LONGEST_TO_TYPE: usize = 8;
const MOST_LINE_BYTES: u64 = 1 << 16;
const COMMANDS: &str = "Type a move, or `hint`, `explain`, `undo` or `quit`.";

pub(crate) struct Terminal<'a> {
    line: Line<'a>,
    engine: Engine,
    person: Player,
    level: Level,
    budget: Budget,
    ticker: Arc<Ticker>,
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
}

/// Whether the person plays on.
enum Turn {
    Taken,
    Quit,
}

impl<'a> Terminal<'a> {
    pub(crate) fn new(
        setup: &'a Setup,
        person: Player,
        level: Level,
        budget: Budget,
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
    ) -> Self {
        let ticker = Arc::new(Ticker::default());
        let observer = ticker.clone();
        let budget = budget.with_progress(move |progress| observer.show(progress));
        Self {
            line: Line::new(setup),
            engine: Engine::default(),
            person,
            level,
            budget,
            ticker,
            input,
            output,
        }
    }

    pub(crate) fn run(mut self) -> Result<()> {
        self.say(COMMANDS)?;
        if self.level != Level::Best {
            self.say(&format!("I am playing at the {} level.", self.level))?;
        }
        loop {
            let is_persons_turn = self.line.state().mover == self.person;
            if let Some(result) = self.line.result() {
                self.show_position()?;
                return self.say(self.ending(result));
            }
            if is_persons_turn {
                if let Turn::Quit = self.take_turn()? {
                    return Ok(());
                }
            } else if let Some((choice, doubt)) = self.own_move()? {
                let doubt = doubt.map(|spent| format!(". It is a guess: {spent}"));
                self.say(&format!("I play {}{}", choice.label(), doubt.unwrap_or_default()))?;
                self.line.play(choice);
            } else {
                return Ok(());
            }
        }
    }

    fn ending(&self, result: Verdict) -> &'static str {
        if self.line.setup.is_puzzle() {
            let is_solved =
                self.line.for_player(self.line.setup.start.mover, result) == Verdict::Win;
            return if is_solved {
                "It is solved."
            } else {
                "No move is left, and it is not solved."
            };
        }
        match self.line.for_player(self.person, result) {
            Verdict::Win => "You win.",
            Verdict::Draw => "It is a draw.",
            Verdict::Loss => "I win.",
        }
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.ticker.clear();
        writeln!(self.output, "{text}")?;
        Ok(self.output.flush()?)
    }

    fn show_position(&mut self) -> Result<()> {
        let score = self.line.score().map(|score| format!("\n{score}")).unwrap_or_default();
        self.say(&format!("\n{}{score}", lecture::picture(&self.line)))
    }

    /// The computer's move, with the reason if it falls short of its level.
    fn own_move(&mut self) -> Result<Option<(Move, Option<BudgetError>)>> {
        if self.level == Level::Best {
            return Ok(self.reply()?.map(|Reply { choice, prospect }| (choice, prospect.err())));
        }
        let seed = RandomState::new().hash_one(0);
        Ok(Engine::weak_reply(&self.line, self.level, seed, &self.budget)?
            .map(|choice| (choice, None)))
    }

    /// A guess will do when the budget is spent, but not when the whole game has been cancelled.
    fn reply(&mut self) -> Result<Option<Reply>> {
        match self.engine.reply(&self.line, &self.budget)? {
            Some(Reply { prospect: Err(spent), .. }) if spent.spent() == Spent::Cancelled => {
                Err(spent.into())
            }
            reply => Ok(reply),
        }
    }

    /// Listing moves is no search, so only the clock and the memory limit it.
    fn budget_for_listing(&self) -> Budget {
        self.budget.clone().with_positions(u64::MAX).with_steps(u64::MAX)
    }

    /// Asks until the position changes.
    fn take_turn(&mut self) -> Result<Turn> {
        self.show_position()?;
        let moves = self.line.listing(&self.budget_for_listing())?.moves;
        let mut names = Vec::from_iter(moves.iter().take(MOST_SHOWN).map(as_listed));
        names.extend((moves.len() > MOST_SHOWN).then(|| "...".into()));
        let turn = match self.line.setup.is_puzzle() {
            true => String::new(),
            false => format!("{} to move. ", self.line.name_of(self.person)),
        };
        self.say(&format!("{turn}Your moves: {}", names.join("  ")))?;
        loop {
            let mut bytes = Vec::new();
            if self.input.take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(Turn::Quit);
            }
            let typed = String::from_utf8_lossy(&bytes);
            // A script of moves that was saved on Windows may begin with a byte-order mark.
            let typed = typed.trim_start_matches('\u{feff}').trim();
            // A game may well have a move called `undo`.
            let is_move = moves.iter().any(|found| found.name == typed);
            match &typed.to_lowercase()[..] {
                "quit" | "exit" if !is_move => return Ok(Turn::Quit),
                "hint" if !is_move => self.hint()?,
                "explain" if !is_move => self.explain()?,
                "undo" if !is_move && self.line.take_back(self.person) => return Ok(Turn::Taken),
                "undo" if !is_move => self.say("You have made no move to take back.")?,
                _ => {
                    let budget = self.budget_for_listing();
                    let best = |quick: &Budget| self.engine.best(&self.line, quick).ok()?.1;
                    if let Some(found) = move_called(&self.line, typed, best, &budget)? {
                        self.line.play(found);
                        return Ok(Turn::Taken);
                    }
                    self.say(&format!("That is not one of your moves. {COMMANDS}"))?;
                }
            }
        }
    }

    fn hint(&mut self) -> Result<()> {
        let Some(Reply { choice, prospect }) = self.reply()? else { return Ok(()) };
        let name = choice.label();
        self.say(&match prospect {
            Ok(Verdict::Win) if self.line.setup.is_puzzle() => {
                format!("It can be solved: play {name}")
            }
            Ok(_) if self.line.setup.is_puzzle() => "It cannot be solved from here.".into(),
            Ok(Verdict::Win) => format!("You can win: play {name}"),
            Ok(Verdict::Draw) => format!("You can draw: play {name}"),
            Ok(Verdict::Loss) => format!("Every move loses, but you could try {name}"),
            Err(spent) => format!("You could try {name}. It is a guess: {spent}"),
        })
    }

    fn explain(&mut self) -> Result<()> {
        match lecture::explain(&self.line, 1, &mut self.engine, &self.budget) {
            Ok(text) => self.say(&text.concat()),
            Err(PlayError::Budget(spent)) if spent.spent() != Spent::Cancelled => {
                self.engine.make_room_after(&spent);
                let spent = diagnosis::with_depth(&self.line, spent);
                self.say(&format!("I cannot explain this position: {spent}"))
            }
            Err(error) => Err(error),
        }
    }
}

/// Where a move is named by a long position, its number is quicker to type.
fn as_listed(chosen: &Move) -> String {
    match chosen.name[chosen.prefix().len()..].strip_prefix("to ") {
        Some(position) if chosen.own_name.is_none() && position.len() > LONGEST_TO_TYPE => {
            format!("{}#{} (to {position})", chosen.prefix(), chosen.number)
        }
        _ => chosen.label(),
    }
}

/// Shows on standard error that a slow search is alive: each second on a terminal, and less often in a log.
#[derive(Default)]
struct Ticker {
    /// The second of the search at which it last wrote, or 0 if it has not.
    shown_at: AtomicU64,
}

impl Ticker {
    const SECONDS_BETWEEN_LINES: u64 = 5;

    fn show(&self, progress: Progress) {
        let seconds = progress.elapsed().as_secs();
        let last = self.shown_at.load(Relaxed);
        if seconds <= last {
            return;
        }
        let is_terminal = io::stderr().is_terminal();
        if is_terminal || last == 0 || seconds >= last + Self::SECONDS_BETWEEN_LINES {
            self.shown_at.store(seconds, Relaxed);
            let end = if is_terminal { '\r' } else { '\n' };
            let _ = write!(io::stderr(), "Thinking: {seconds} s, {} steps{end}", progress.steps());
        }
    }

    fn clear(&self) {
        if self.shown_at.swap(0, Relaxed) != 0 && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "{:48}\r", "");
        }
    }
}
