//! The terms of a sum, sorted into positions to play in and values to add up.

use lastmove_core::{AnyPartisan, AnyPartisanPosition, Budget, Negated, Numbering};
use lastmove_partisan::Value;

use crate::{
    Answer, CatalogueError, Kind, Problem,
    moves::{TypedNumbering, ValueTerm},
};

/// Which terms must keep their own moves. Any other is only added to the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// An impartial position becomes its nimber.
    PartisanPositions,
    EveryTerm,
    /// The game is to be played out, so a value is refused.
    PositionsAlone,
}

pub(crate) struct Terms {
    pub(crate) positions: Vec<AnyPartisanPosition>,
    pub(crate) numbering: TypedNumbering,
    /// Empty unless every term is kept.
    pub(crate) values: Vec<ValueTerm>,
    /// The sum of all that is not among the positions.
    pub(crate) value: Value,
    /// Impartial if the sum plays as an impartial game does, and otherwise partisan.
    pub(crate) kind: Kind,
}

impl Terms {
    pub(crate) fn of(problem: &Problem, keep: Keep, budget: &Budget) -> Answer<Self> {
        let summands = problem.expression.summands();
        let is_sum = summands.len() > 1;
        let mut positions = Vec::new();
        let mut indices = Vec::new();
        let mut inside = Vec::new();
        let mut values = Vec::new();
        let mut value = Value::ZERO;
        let mut kind = Kind::Impartial;
        for (index, summand) in summands.iter().enumerate() {
            let term = summand.as_position().or(summand.as_negated_position());
            match term.map(|term| problem.position_at(term)) {
                None if keep == Keep::PositionsAlone => return Err(CatalogueError::NeedsPositions),
                Some(position)
                    if keep != Keep::PartisanPositions || position.kind() == Kind::Partisan =>
                {
                    let boxed = position.summand()?;
                    kind = kind.max(position.kind());
                    positions.push(match summand.as_position() {
                        Some(_) => boxed,
                        None => AnyPartisanPosition::new(Negated(AnyPartisan), boxed),
                    });
                    indices.push(index);
                    inside.push(position.numbering().clone());
                }
                _ if keep == Keep::EveryTerm => {
                    let tree = problem.tree_of(summand, budget)?;
                    value = value.within(budget).plus(tree.value())?;
                    values.push(ValueTerm { index: is_sum.then_some(index), tree });
                }
                _ => value = value.within(budget).plus(&problem.value_of(summand, budget)?)?,
            }
        }
        if value.as_nimber().is_none() {
            kind = Kind::Partisan;
        }
        let by_position = Numbering::default().with_components(inside.clone());
        let by_term = if is_sum {
            Numbering::from_iter(indices).with_components(inside)
        } else {
            by_position.clone()
        };
        Ok(Self {
            positions,
            numbering: TypedNumbering { by_term, by_position },
            values,
            value,
            kind,
        })
    }
}
