//! The moves of a problem, each in its own term as that was typed.

use std::collections::HashMap;

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Game, Numbering, Player, SumOf,
    Verdict,
    internal::{Meter, capped},
};
use lastmove_partisan::{GameTree, Value};
use lastmove_search::OutcomeSolver;

use crate::{Answer, CatalogueError, move_name};

const MOST_NAME_BYTES: usize = 1 << 20;

/// A move of a [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    name: String,
    text: String,
}

impl Move {
    /// A short name, such as `a1-a2` or `b=3`. In a sum it begins with the number of its term, as in
    /// `2:a1-a2`, and a move in a value reads `1:*9 to *5`. A move that its game does not name is
    /// called by the position that it leads to.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The move as [`move_name`] gives it: where the game's own `move_name` has nothing, this is the
    /// position that it leads to. In a sum only the positions are numbered, and values are in canonical form.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every move from `start` to `child`, of which there is one at least.
    pub(crate) fn all_to(
        start: &AnyPosition,
        numbering: &TypedNumbering,
        child: &AnyPosition,
    ) -> Vec<Self> {
        let text = move_name(&AnyGame, start, child);
        let named = AnyGame.moves_to(start, &numbering.by_term, child);
        if named.is_empty() {
            return vec![Self { name: text.clone(), text }];
        }
        let has_own_text = AnyGame.move_name(start, child).is_some();
        let texts = AnyGame.moves_to(start, &numbering.by_position, child);
        let moves = named.iter().zip(texts).map(|(named, own)| Self {
            name: named.name().into(),
            text: if has_own_text { own.name().into() } else { text.clone() },
        });
        moves.collect()
    }

    /// The move to `option` in the value `term`.
    pub(crate) fn in_value(term: &ValueTerm, option: &GameTree) -> Answer<Self> {
        let place = term.index.map(|index| format!("{}:", index + 1)).unwrap_or_default();
        Ok(Self {
            name: short_text(format_args!("{place}{} to {option}", term.tree))?,
            text: short_text(format_args!("{} to {}", term.tree.value(), option.value()))?,
        })
    }

    pub(crate) fn called(name: String) -> Self {
        Self { text: name.clone(), name }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + self.name.len() + self.text.len()) as u64
    }
}

fn short_text(text: std::fmt::Arguments<'_>) -> Answer<String> {
    capped(text, MOST_NAME_BYTES)
        .ok_or_else(|| CatalogueError::other("a move takes more than 1 MiB to write"))
}

/// The numbering of a problem's start, in the two ways in which a sum's components are counted.
#[derive(Clone)]
pub(crate) struct TypedNumbering {
    pub(crate) by_term: Numbering,
    pub(crate) by_position: Numbering,
}

impl TypedNumbering {
    /// For a problem that is one position.
    pub(crate) fn of_one(numbering: &Numbering) -> Self {
        Self { by_term: numbering.clone(), by_position: numbering.clone() }
    }
}

/// A term of a sum that is not a position, with its options as they were written.
pub(crate) struct ValueTerm {
    /// Its place among all the terms, unless it is the only one.
    pub(crate) index: Option<usize>,
    pub(crate) tree: GameTree,
}

/// The moves in the `terms` that win for `mover`. `total` is their sum, and `positions` the rest of the game.
pub(crate) fn winning_moves_in_values(
    terms: &[ValueTerm],
    total: &Value,
    positions: &Vec<AnyPartisanPosition>,
    mover: Player,
    budget: &Budget,
) -> Answer<Vec<Move>> {
    let meter = &mut Meter::new(budget);
    let mut solver = OutcomeSolver::new(SumOf(AnyPartisan)).with_budget(budget.clone());
    let mut moves: Vec<Move> = Vec::new();
    for term in terms {
        let others = total.within(budget).minus(term.tree.value())?;
        for option in options_worth_trying(&term.tree, &others, positions, mover) {
            meter.step()?;
            solver = solver.with_summand(others.within(budget).plus(option.value())?);
            if solver.verdict(positions, mover.opponent())? == Verdict::Loss {
                let found = Move::in_value(term, &option)?;
                meter.allocate(found.bytes())?;
                moves.push(found);
            }
        }
    }
    // Equal terms have equal moves, which only their numbers tell apart.
    let mut names_by_text: HashMap<String, Vec<String>> = HashMap::new();
    moves.iter().for_each(|found| {
        names_by_text.entry(found.text.clone()).or_default().push(found.name.clone())
    });
    for found in &mut moves {
        if names_by_text[&found.text].iter().any(|name| *name != found.name) {
            found.text.clone_from(&found.name);
        }
    }
    Ok(moves)
}

/// In a sum of nimbers, the one winning move in a term is to the sum of the others.
fn options_worth_trying<'a>(
    term: &'a GameTree,
    others: &Value,
    positions: &[AnyPartisanPosition],
    mover: Player,
) -> Box<dyn Iterator<Item = GameTree> + 'a> {
    /// A smaller heap may have been written with options of its own, and trying them all costs nothing.
    const LARGE_HEAP: u64 = 1 << 16;
    match (term.value().as_nimber(), others.as_nimber()) {
        (Some(heap), Some(target)) if heap.get() > LARGE_HEAP && positions.is_empty() => {
            Box::new((target < heap).then(|| Value::from(target).into()).into_iter())
        }
        _ => Box::new(term.options(mover)),
    }
}
