//! Every position that some starts can reach, smallest first.

use std::{fmt::Debug, hash::Hash};

use lastmove_core::{
    Budget, SolveError,
    internal::laws::{Flaw, Laws, Node, Survey},
    solver::Meter,
};

use crate::CheckError;

/// The positions alone, with no law checked.
pub(crate) fn reachable<P: Clone + Eq + Hash + Debug>(
    laws: impl Laws<Position = P>,
    starts: impl IntoIterator<Item = P>,
    budget: &Budget,
) -> Result<Vec<P>, CheckError<P>> {
    Ok(FullSurvey::new(laws, starts, budget)?.positions().into_iter().cloned().collect())
}

pub(crate) struct FullSurvey<'a, L: Laws> {
    laws: L,
    survey: Survey<L::Position>,
    /// By the length of the longest play, with those that can loop last.
    nodes: Vec<Node>,
    meter: Meter<'a>,
}

impl<'a, P: Clone + Eq + Hash + Debug, L: Laws<Position = P>> FullSurvey<'a, L> {
    pub(crate) fn new(
        laws: L,
        starts: impl IntoIterator<Item = P>,
        budget: &'a Budget,
    ) -> Result<Self, CheckError<P>> {
        let mut meter = Meter::new(budget);
        let mut survey = Survey::default();
        let nodes = survey.explore(&laws, starts, &mut meter)?;
        if nodes.is_empty() {
            let cause = "there are no positions to start from".into();
            return Err(CheckError::NoAnswer { cause });
        }
        Ok(Self { laws, survey, nodes, meter })
    }

    pub(crate) fn positions(&self) -> Vec<&P> {
        self.nodes.iter().map(|&node| self.survey.position(node)).collect()
    }

    /// Passes if every play ends.
    pub(crate) fn require_finite(&self) -> Result<(), CheckError<P>> {
        let gap = self.nodes.iter().try_for_each(|&node| self.survey.graph().require_finite(node));
        gap.map_err(|gap| self.error(gap.into()))
    }

    /// Checks each position against the laws, and then by `more`. It returns their number.
    pub(crate) fn check(
        mut self,
        more: impl Fn(&P, &mut Meter<'_>) -> Result<(), CheckError<P>>,
    ) -> Result<usize, CheckError<P>> {
        let mut truths = L::Truths::default();
        for &node in &self.nodes {
            for &law in self.laws.laws() {
                let found = self.survey.check(&self.laws, law, node, &mut truths, &mut self.meter);
                found.map_err(|flaw| self.error(flaw))?;
            }
            more(self.survey.position(node), &mut self.meter)?;
        }
        Ok(self.nodes.len())
    }

    pub(crate) fn error(&self, flaw: Flaw<P>) -> CheckError<P> {
        match self.survey.error(flaw) {
            Some(SolveError::Broken(violation)) => CheckError::Broken(violation),
            Some(error) => error.into(),
            None => CheckError::NoAnswer {
                cause: "a hook does not always give the same positions".into(),
            },
        }
    }
}
