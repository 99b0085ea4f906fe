//! The value of a loopy game, and its basic arithmetic.

use std::{cmp::Ordering, ops, sync::Arc};

use lastmove_core::{Budget, BudgetError, Player, Verdict, solver::BudgetResult};
use lastmove_graph::{LoopyOutcome, internal::outcome_of};
use lastmove_partisan::Value;

use crate::{
    LoopyForm,
    engine::{Engine, Sides},
    graph::Graph,
};

/// Who is awarded endless play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The onside, where Left is.
    On,
    /// The offside, where Right is.
    Off,
}

impl Side {
    pub(crate) fn favoured(self) -> Player {
        if self == Self::On { Player::Left } else { Player::Right }
    }

    pub(crate) fn opposite(self) -> Self {
        if self == Self::On { Self::Off } else { Self::On }
    }
}

#[derive(Clone)]
pub(crate) enum SideGraph {
    Canonical(Arc<Graph>),
    /// A game that has this side. No stopper was found to equal it.
    Unsolved(Arc<Graph>),
}

impl SideGraph {
    pub(crate) fn graph(&self) -> &Arc<Graph> {
        let (Self::Canonical(graph) | Self::Unsolved(graph)) = self;
        graph
    }
}

/// The value of a game in which play need not end: its onside and its offside.
///
/// Two games are equal if they have the same outcome, draws included, beside every other game.
/// `PartialOrd` is the order of games. `Display` and `FromStr` use the notation described at
/// [`LoopyExpression`](crate::LoopyExpression). Cloning takes constant time.
///
/// ```
/// use lastmove_loopy::{LoopyValue, Side, Value};
///
/// // Left moves to a game in which Right can only move back.
/// let tis: LoopyValue = "a{{|a}|}".parse()?;
/// assert_eq!(tis.to_string(), "1 & 0");
/// assert_eq!(tis.side(Side::Off), Some(Value::ZERO.into()));
/// assert_eq!((-tis).to_string(), "0 & -1");
/// # Ok::<(), lastmove_loopy::ValueError>(())
/// ```
///
/// # Cost
/// The operators and comparisons have the default [`Budget`], and panic if they spend it. For values
/// that come from outside, use [`plus_within`](Self::plus_within),
/// [`negated_within`](Self::negated_within) and [`compare_within`](Self::compare_within).
#[derive(Clone)]
pub struct LoopyValue {
    /// A stopper has one graph for both.
    sides: [SideGraph; 2],
    outcome: LoopyOutcome,
}

impl LoopyValue {
    pub(crate) fn from_parts(sides: [SideGraph; 2], outcome: LoopyOutcome) -> Self {
        Self { sides, outcome }
    }

    pub(crate) fn side_graph(&self, side: Side) -> &SideGraph {
        &self.sides[side as usize]
    }

    pub(crate) fn stopper_graph(&self) -> Option<&Graph> {
        let [onside, offside] = &self.sides;
        Arc::ptr_eq(onside.graph(), offside.graph()).then(|| &**onside.graph())
    }

    /// The value that `work` makes of this one.
    pub(crate) fn derive<E: From<BudgetError>>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&mut Engine<'_>, Sides) -> Result<Sides, E>,
    ) -> Result<Self, E> {
        Engine::run(budget, |engine| {
            let own = engine.import(self)?;
            let result = work(engine, own)?;
            Ok(engine.export(result)?)
        })
    }

    /// The result for each first player. It takes constant time.
    pub fn outcome(&self) -> LoopyOutcome {
        self.outcome
    }

    /// The short value that this equals, if there is one.
    ///
    /// ```
    /// # use lastmove_loopy::{LoopyValue, Value};
    /// assert_eq!("{0|on}".parse::<LoopyValue>()?.as_short(), Some(Value::from(1)));
    /// # Ok::<(), lastmove_loopy::ValueError>(())
    /// ```
    pub fn as_short(&self) -> Option<Value> {
        self.stopper_graph()?.short(0).cloned()
    }

    /// Whether both sides are the same stopper. Every short value is one.
    pub fn is_stopper(&self) -> bool {
        self.stopper_graph().is_some()
    }

    /// Whether each side is held as a canonical stopper. Equal values for which this holds print alike.
    ///
    /// Some sides equal no stopper, and the search for one is bounded, so `false` is not a proof that
    /// there is none. Outcomes, sums and comparisons are exact either way.
    ///
    /// ```
    /// # use lastmove_loopy::{LoopyValue, Value};
    /// let carousel: LoopyValue = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}".parse()?;
    /// assert!(!carousel.has_canonical_form());
    /// assert!(carousel < Value::from(1).into());
    /// # Ok::<(), lastmove_loopy::ValueError>(())
    /// ```
    pub fn has_canonical_form(&self) -> bool {
        self.sides.iter().all(|side| matches!(side, SideGraph::Canonical(_)))
    }

    /// The onside or the offside, if it has a canonical form.
    #[doc(alias = "onside", alias = "offside")]
    pub fn side(&self, side: Side) -> Option<Self> {
        let graph @ SideGraph::Canonical(_) = self.side_graph(side) else { return None };
        // A stopper has no draws. A player wins the side that favours them unless they lose the game.
        let verdicts = Player::BOTH.map(|player| match self.outcome.verdict(player) {
            Verdict::Draw if player == side.favoured() => Verdict::Win,
            Verdict::Draw => Verdict::Loss,
            verdict => verdict,
        });
        Some(Self { sides: [graph.clone(), graph.clone()], outcome: outcome_of(verdicts) })
    }

    /// A game with this onside or offside, which is the canonical stopper if there is one.
    pub fn form(&self, side: Side) -> LoopyForm {
        LoopyForm::at(self.side_graph(side).graph(), 0)
    }

    /// The sum.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn plus_within(&self, other: &Self, budget: &Budget) -> Result<Self, BudgetError> {
        self.derive(budget, |engine, own| {
            engine.import(other).and_then(|other| engine.add(own, other))
        })
    }

    /// The game with Left and Right exchanged. That of `S & T` is `-T & -S`.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn negated_within(&self, budget: &Budget) -> Result<Self, BudgetError> {
        self.derive(budget, |engine, own| engine.negate(own))
    }

    /// The order of the two games, or `None` if they are confused.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn compare_within(
        &self,
        other: &Self,
        budget: &Budget,
    ) -> Result<Option<Ordering>, BudgetError> {
        Engine::run(budget, |engine| {
            let own = engine.import(self)?;
            let other = engine.import(other)?;
            engine.compare(own, other)
        })
    }
}

fn as_operator<T>(work: impl FnOnce(&Budget) -> BudgetResult<T>) -> T {
    work(&Budget::default()).unwrap_or_else(|error| panic!("{error}"))
}

impl From<Value> for LoopyValue {
    fn from(value: Value) -> Self {
        let outcome = outcome_of(Player::BOTH.map(|mover| value.outcome().verdict(mover)));
        let side = SideGraph::Canonical(Arc::new(value.into()));
        Self { sides: [side.clone(), side], outcome }
    }
}

impl PartialEq for LoopyValue {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |side| {
            self.side_graph(side).graph().vertices() == other.side_graph(side).graph().vertices()
        };
        self.outcome == other.outcome
            && (is_same(Side::On) && is_same(Side::Off)
                || self.partial_cmp(other) == Some(Ordering::Equal))
    }
}

impl Eq for LoopyValue {}

impl PartialOrd for LoopyValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        as_operator(|budget| self.compare_within(other, budget))
    }
}

impl ops::Add for &LoopyValue {
    type Output = LoopyValue;

    fn add(self, other: Self) -> LoopyValue {
        as_operator(|budget| self.plus_within(other, budget))
    }
}

impl ops::Sub for &LoopyValue {
    type Output = LoopyValue;

    fn sub(self, other: Self) -> LoopyValue {
        as_operator(|budget| self.plus_within(&other.negated_within(budget)?, budget))
    }
}

impl ops::Neg for &LoopyValue {
    type Output = LoopyValue;

    fn neg(self) -> LoopyValue {
        as_operator(|budget| self.negated_within(budget))
    }
}

impl ops::Add for LoopyValue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl ops::Sub for LoopyValue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl ops::Neg for LoopyValue {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}
