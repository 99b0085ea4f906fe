//! Kernels: the sets that could serve as the lost positions of a graph with cycles.

use lastmove_core::{Budget, BudgetError, Verdict, internal::Meter};

use crate::{
    Label, PositionGraph,
    internal::{Formula, Literal, Satisfied, retrograde},
};

impl<P> PositionGraph<P> {
    /// One kernel, or `None` if the graph has none.
    ///
    /// A *kernel*, or stable set, holds a position exactly when it holds none of its children. It
    /// depends on the arcs alone, not on endings. Every kernel has all the positions that are lost
    /// under normal play and none that are won, so only the drawn part is searched. That search is
    /// NP-complete.
    ///
    /// ```
    /// use lastmove_graph::{explore, from_fn};
    ///
    /// let ring = |size: u8| explore(&from_fn(move |&n: &u8| [(n + 1) % size]), &0);
    /// assert_eq!(ring(3)?.kernel()?, None);
    /// assert_eq!(ring(4)?.kernels().count(), 2);
    /// # Ok::<(), lastmove_graph::BudgetError>(())
    /// ```
    ///
    /// # Errors
    /// If the default budget runs out.
    pub fn kernel(&self) -> Result<Option<Vec<&P>>, BudgetError> {
        self.kernels().next().transpose()
    }

    /// Every [`kernel`](Self::kernel), one at a time.
    pub fn kernels(&self) -> Kernels<'_, P> {
        let labels = retrograde(&self.arcs, |_| Verdict::Loss);
        let mut formula = Formula::default();
        let members: Vec<_> = labels
            .iter()
            .map(|&label| (label == Label::Drawn).then(|| formula.variable()))
            .collect();
        for vertex in self.arcs.vertices() {
            let Some(member) = members[vertex as usize] else { continue };
            let children =
                || self.arcs.children(vertex).iter().filter_map(|&child| members[child as usize]);
            formula.require_any(children().chain([member]));
            children().for_each(|child| formula.require_any([!member, !child]));
        }
        Kernels { graph: self, labels, members, formula: Some(formula), budget: Budget::default() }
    }
}

/// The iterator of [`PositionGraph::kernels`]. It ends after an error.
#[derive(Debug)]
pub struct Kernels<'g, P> {
    graph: &'g PositionGraph<P>,
    labels: Vec<Label>,
    /// For each drawn position, whether it is in the kernel.
    members: Vec<Option<Literal>>,
    formula: Option<Formula>,
    budget: Budget,
}

impl<P> Kernels<'_, P> {
    /// Sets what the search for each next kernel may spend.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

impl<'g, P> Iterator for Kernels<'g, P> {
    type Item = Result<Vec<&'g P>, BudgetError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut formula = self.formula.take()?;
        match formula.solve(u64::MAX, &mut Meter::new(&self.budget)) {
            Ok(Satisfied::Yes) => {}
            other => return other.err().map(Err),
        }
        let is_member = |&vertex: &usize| match self.members[vertex] {
            Some(member) => formula.holds(member),
            None => self.labels[vertex].verdict() == Verdict::Loss,
        };
        let kernel: Vec<_> = (0..self.labels.len()).filter(is_member).collect();
        // No kernel contains another, so this rules out only the one just found.
        formula.require_any(
            kernel.iter().filter_map(|&vertex| self.members[vertex]).map(|member| !member),
        );
        self.formula = Some(formula);
        Some(Ok(kernel.into_iter().map(|vertex| &self.graph.positions()[vertex]).collect()))
    }
}
