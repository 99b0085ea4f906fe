//! What the theory says about one position and its options. It is found a piece at a time, so a spent
//! budget leaves whatever was known by then.

mod reasons;
mod removal;

use lastmove_boards::diagram::{Diagram, Place, Shape, Viewpoint};
use lastmove_catalogue::internal::{Term, Theory};
use lastmove_core::{Budget, Player, Verdict, internal::letters, solver::Meter};

pub(crate) use self::removal::Removal;
use crate::{
    Result,
    engine::{Engine, Worth},
    line::Line,
    state::{MOST_LISTED, Move, State},
};

pub(crate) struct Analysis<'r> {
    pub(crate) line: Line<'r>,
    pub(crate) worth: Option<Worth>,
    /// Left's and Right's if they differ, and otherwise just the mover's.
    pub(crate) sides: Vec<Side<'r>>,
    /// The independent parts, if there are several.
    pub(crate) parts: Vec<Part>,
}

pub(crate) struct Part {
    pub(crate) text: String,
    /// What the board calls it, if it is a heap or a whole term.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page shows it"))]
    pub(crate) name: Option<String>,
    pub(crate) diagram: Option<Diagram>,
    pub(crate) worth: Worth,
}

/// One player's view, as if it were their turn.
pub(crate) struct Side<'r> {
    pub(crate) line: Line<'r>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) choices: Vec<Choice>,
    /// Whether every move is among the choices.
    pub(crate) is_whole: bool,
}

pub(crate) struct Choice {
    pub(crate) chosen: Move,
    /// For the player who makes it.
    pub(crate) verdict: Option<Verdict>,
    /// Of the position that it leads to.
    pub(crate) worth: Option<Worth>,
    pub(crate) removal: Option<Removal>,
}

impl Choice {
    fn new(chosen: Move) -> Self {
        Self { chosen, verdict: None, worth: None, removal: None }
    }

    /// Takes the result for whoever is to move after it.
    fn learn(&mut self, player: Player, verdict: Verdict) {
        let is_again = self.chosen.next.mover == player;
        self.verdict = Some(if is_again { verdict } else { verdict.for_opponent() });
    }
}

impl Side<'_> {
    pub(crate) fn player(&self) -> Player {
        self.line.state().mover
    }

    /// The result, and one best move, which joins the list if it was too far down.
    fn find_best(&mut self, engine: &mut Engine, budget: &Budget) -> Result<()> {
        self.verdict = self.line.result();
        if self.verdict.is_some() {
            return Ok(());
        }
        let (verdict, best) = engine.best(&self.line, budget)?;
        self.verdict = Some(verdict);
        if let Some(best) = best.filter(|it| self.choices.iter().all(|c| c.chosen.name != it.name))
        {
            self.choices.insert(0, Choice::new(best));
        }
        Ok(())
    }
}

impl<'r> Analysis<'r> {
    /// Lists the moves, and knows nothing about them yet.
    pub(crate) fn new(line: &Line<'r>, budget: &Budget) -> Result<Self> {
        let mover = [line.state().mover];
        let players = if line.setup.has_two_sides() { &Player::BOTH[..] } else { &mover };
        let side = |&player: &Player| {
            let line = line.clone().with_mover(player);
            let listing = line.listing(budget)?;
            let choices = listing.moves.into_iter().map(Choice::new).collect();
            Ok(Side { line, verdict: None, choices, is_whole: listing.is_whole })
        };
        let sides = players.iter().map(side).collect::<Result<_>>()?;
        Ok(Self { line: line.clone(), worth: None, sides, parts: Vec::new() })
    }

    /// Finds who wins after each move, which can be far quicker than finding values. Under a repeat rule it
    /// takes only what the strategy for this position shows.
    pub(crate) fn find_winners(&mut self, engine: &mut Engine, budget: &Budget) -> Result<()> {
        let meter = &mut Meter::new(budget);
        let budget = &meter.lend();
        let is_ruled = self.line.setup.rule().is_some();
        for side in &mut self.sides {
            match side.line.result() {
                None if side.is_whole && !is_ruled => {
                    side.verdict = Some(engine.verdict(&side.line, budget)?);
                }
                _ => side.find_best(engine, budget)?,
            }
        }
        for side in &mut self.sides {
            let player = side.player();
            for choice in &mut side.choices {
                meter.poll()?;
                let after = side.line.after(&choice.chosen);
                let verdict = match side.verdict {
                    Some(Verdict::Loss) => {
                        choice.verdict = side.verdict;
                        continue;
                    }
                    _ if is_ruled => engine.known_verdict(&after),
                    _ => Some(engine.verdict(&after, budget)?),
                };
                verdict.into_iter().for_each(|verdict| choice.learn(player, verdict));
            }
        }
        Ok(())
    }

    /// Finds the worth of the position, of each option and of each part.
    pub(crate) fn complete(&mut self, engine: &mut Engine, budget: &Budget) -> Result<()> {
        let meter = &mut Meter::new(budget);
        let budget = &meter.lend();
        self.worth = engine.worth(&self.line, budget)?;
        let Some(worth) = &self.worth else {
            self.find_winners(engine, budget)?;
            for side in &mut self.sides {
                let player = side.player();
                for choice in side.choices.iter_mut().filter(|it| it.verdict.is_none()) {
                    choice.learn(player, engine.verdict(&side.line.after(&choice.chosen), budget)?);
                }
            }
            return Ok(());
        };
        for side in &mut self.sides {
            let player = side.player();
            // A value serves whoever starts, but a label only its own mover.
            side.verdict = Some(match worth {
                Worth::Label(_) => engine.verdict(&side.line, budget)?,
                _ => worth.verdict(player),
            });
            if !side.is_whole {
                side.find_best(engine, budget)?;
            }
            for choice in &mut side.choices {
                meter.poll()?;
                let Some(worth) = engine.worth(&side.line.after(&choice.chosen), budget)? else {
                    continue;
                };
                choice.learn(player, worth.verdict(choice.chosen.next.mover));
                choice.worth = Some(worth.seen_by(player));
            }
        }
        self.find_parts(engine, budget)
    }

    /// Marks the dominated and the reversible options, once the analysis is complete.
    pub(crate) fn find_removals(&mut self, engine: &mut Engine, budget: &Budget) -> Result<()> {
        let (Theory::Values, Some(Worth::Short(value))) = (self.line.theory(), &self.worth) else {
            return Ok(());
        };
        self.sides.iter_mut().try_for_each(|side| removal::mark(side, value, engine, budget))
    }

    fn find_parts(&mut self, engine: &mut Engine, budget: &Budget) -> Result<()> {
        if !matches!(self.line.theory(), Theory::Nimbers | Theory::Values | Theory::LoopyValues) {
            return Ok(());
        }
        let parts = Vec::from_iter(
            (0..self.line.state().terms.len()).flat_map(|at| parts_of(&self.line, at)),
        );
        if !(2..=MOST_LISTED).contains(&parts.len()) {
            return Ok(());
        }
        let mut valued = Vec::new();
        for (part, name, diagram) in parts {
            let text = part.text();
            let alone = Line::from_state(self.line.setup, State::new(vec![part]));
            valued.extend(engine.worth(&alone, budget)?.map(|worth| Part {
                text,
                name,
                diagram,
                worth,
            }));
        }
        self.parts = valued;
        Ok(())
    }
}

/// The parts of a term, with their names and their diagrams. A term that does not split stays as it is.
fn parts_of(line: &Line<'_>, index: usize) -> Vec<(Term, Option<String>, Option<Diagram>)> {
    let terms = &line.state().terms;
    let (term, board) = (&terms[index], line.diagram(index));
    let in_sum = (terms.len() > 1).then(|| format!("term {}", index + 1));
    let parts = Vec::from_iter(term.parts().take(MOST_LISTED + 1));
    if parts.len() < 2 {
        return vec![(term.clone(), in_sum, board)];
    }
    let mut heaps = named_heaps(term, board.as_ref());
    let part = |part: Term| {
        let size = part.position().downcast_ref::<Vec<u64>>();
        let heap = heaps.iter().position(|heap| size.is_some_and(|size| *size == [heap.1]));
        let heap = heap.map(|at| heaps.remove(at).0);
        let name =
            heap.map(|heap| in_sum.as_ref().map_or(heap.clone(), |term| format!("{term}, {heap}")));
        let diagram =
            part.diagram(&Viewpoint::default()).and_then(|it| without_names(&it, part.text()));
        (part, name, diagram)
    };
    parts.into_iter().map(part).collect()
}

/// The name and the size of each heap, if the term is a list of heaps that its board names.
fn named_heaps(term: &Term, board: Option<&Diagram>) -> Vec<(String, u64)> {
    let sizes = term.position().downcast_ref::<Vec<u64>>().into_iter().flatten().take(MOST_LISTED);
    let name = |index| format!("heap {}", letters(term.position().numbering().number(index)));
    let named = sizes.enumerate().map(|(index, &size)| (name(index), size));
    named.take_while(|(name, _)| board.is_some_and(|board| board.place(name).is_some())).collect()
}

/// A part has been renumbered or cropped, so the names on its diagram would not be those of the whole.
fn without_names(diagram: &Diagram, text: String) -> Option<Diagram> {
    let shapes = diagram.places().iter().filter(|place| !matches!(place.shape(), Shape::Label(_)));
    let unnamed = |place: &Place| match place.text() == place.name() {
        true => place.clone().with_text(""),
        false => place.clone(),
    };
    let places = Vec::from_iter(shapes.map(unnamed));
    let is_grid = matches!(places.first()?.shape(), Shape::Square(_));
    let diagram = Diagram::from_iter(places);
    Some(if is_grid { diagram } else { diagram.with_plain_text(text) })
}
