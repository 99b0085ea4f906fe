//! A game from its text.

use std::sync::Arc;

use lastmove_catalogue::{
    Catalogue, CatalogueError, Form, Position,
    internal::{self, illustrator},
};
use lastmove_core::{AnyPartisanPosition, Budget, internal::Meter};
use lastmove_loopy::LoopyForms;

use super::{Mixed, Plan, Playable, written};
use crate::{
    Answer, PlayError,
    setup::{Kind, Setup},
    state::State,
    term::{AsTyped, Board, Term},
};

/// What a game was read from, so that the page can read others.
#[derive(Clone)]
#[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page reads more text"))]
pub(crate) struct Source {
    pub(crate) catalogue: Catalogue,
    pub(crate) text: String,
}

impl Playable<Mixed> {
    /// A position, a value or a sum, short or loopy, with this budget. On the page, a person can then type
    /// any other, and browse the catalogue's rulesets. It needs the `catalogue` feature.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue};
    /// use lastmove_play::Playable;
    ///
    /// let sum = Playable::read(&Catalogue::bundled(), "over + domineering(2x2)", &Budget::default())?;
    /// assert!(sum.explain(1)?[0].contains("over + (+-1) = "));
    /// # Ok::<(), lastmove_play::PlayError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is wrong, a term such as `1 & 0` does not say what its moves are, or the budget runs out.
    pub fn read(catalogue: &Catalogue, text: &str, budget: &Budget) -> Result<Self, PlayError> {
        let source = Some(Source { catalogue: catalogue.clone(), text: text.into() });
        let plan = Plan::new(setup(catalogue, text, budget)?);
        Ok(Self::of(Plan { source, budget: budget.clone(), ..plan }))
    }
}

pub(crate) fn setup(catalogue: &Catalogue, text: &str, budget: &Budget) -> Answer<Setup> {
    let budget = &Meter::new(budget).lend();
    let mut terms = Vec::new();
    let mut kind = Kind::Impartial;
    let mut has_real_moves = true;
    for typed in internal::terms(&catalogue.read_any(text, budget)?, budget)? {
        if let internal::Term::Position(position) | internal::Term::Negated(position) = &typed {
            has_real_moves &= position.check_real_moves().is_ok();
        }
        let (term, its_kind) = match typed {
            internal::Term::Position(position) => term_of(&position)?,
            internal::Term::Negated(position) => {
                term_of(&position).map(|(term, kind)| (term.negated(), kind))?
            }
            internal::Term::Written(tree, typed) => {
                let as_typed: AsTyped = Arc::new(move |budget| Ok(written(typed.tree(budget)?)));
                (Term { as_typed: Some(as_typed), ..Term::new(written(tree)) }, Kind::Partisan)
            }
            internal::Term::Loopy { form, is_exact } => {
                let board = Board::Summand(AnyPartisanPosition::new(LoopyForms, form));
                let refusal: AsTyped = Arc::new(|_| Err(PlayError::MovesNotWritten));
                let as_typed = (!is_exact).then_some(refusal);
                (Term { as_typed, ..Term::new(board) }, Kind::LoopyPartisan)
            }
        };
        terms.push(term);
        kind = kind.max(its_kind);
    }
    let mut setup = Setup::new(State::new(terms), kind);
    setup.has_misere_form &= has_real_moves;
    Ok(setup)
}

fn term_of(position: &Position) -> Answer<(Term, Kind)> {
    let (board, kind) = match position.form().clone() {
        Form::Impartial(start) => (Board::impartial(start), Kind::Impartial),
        Form::Partisan(start) if position.is_loopy_partisan() => {
            (Board::Summand(start), Kind::LoopyPartisan)
        }
        Form::Partisan(start) => (Board::Summand(start), Kind::Partisan),
        Form::InTurns(start) if position.kind() == lastmove_catalogue::Kind::Puzzle => {
            (Board::InTurns(start), Kind::Puzzle)
        }
        Form::InTurns(start) => (Board::InTurns(start), Kind::InTurns),
        Form::Loopy(start) => (Board::InTurns(start), Kind::Loopy),
        Form::Scoring(start) => (Board::Scoring(start), Kind::Scoring),
        _ => return Err(CatalogueError::other("this kind of game cannot be played").into()),
    };
    let numbering = position.numbering().clone();
    Ok((Term { numbering, illustrator: illustrator(position), ..Term::new(board) }, kind))
}
