//! Checks a candidate against every sum of heaps, of which there are infinitely many.
//!
//! A candidate gives every outcome rightly unless some sum *fails*, in one of two ways:
//!
//! 1. It is marked P, and has a move to a sum marked P.
//! 2. It is marked N, has a move, and has none to a sum marked P.
//!
//! Whether one heap of a sum has a move to P depends only on its *context*: the class of all the other heaps.
//! So the first kind is found by trying each heap in each context.
//!
//! For the second kind, a search lays out a sum heap by heap, the largest first. It knows the class `z` of the
//! heaps laid, and guesses the class `y` of those to come, where `zy` is marked N. It may lay the heap `h` if
//! `y = h y'`, and `h` has no move to P in the context `z y'`. A sum fails when `y` comes down to the identity.
//! What can follow depends only on the pair `(z, y)`, so each pair is visited once, and the time is at most
//! the square of the order for each heap. Sums are laid in lexicographic order, so the first failure is least.

use fixedbitset::FixedBitSet;
use lastmove_core::solver::{BudgetResult, Held, Meter, deepen};

use super::{
    Quotient,
    monoid::{Element, IDENTITY, Monoid, Sum},
    options::Options,
};

/// What has been worked out about one candidate, and the heaps that have been admitted so far.
pub(super) struct Verifier {
    /// For each class, the contexts in which it makes a P-position.
    lost_contexts: Rows,
    /// The heaps that may be in a least failure, from the smallest.
    summands: Vec<Summand>,
    /// The least failure of the first kind.
    from_p_to_p: Option<Sum>,
}

/// A heap that has a move, as the candidate sees it.
struct Summand {
    heap: usize,
    class: Element,
    /// The contexts in which it has a move to a P-position.
    winning_contexts: FixedBitSet,
    /// The classes of sums of heaps up to this one, sorted by their product with its class.
    cofactors: Vec<Element>,
    /// Where those with each product begin.
    starts: Vec<u32>,
    _held: Held,
}

impl Summand {
    fn cofactors_in(&self, product: Element) -> &[Element] {
        let product = product as usize;
        &self.cofactors[self.starts[product] as usize..self.starts[product + 1] as usize]
    }
}

/// A set of elements for each element, which takes no room until it is used.
struct Rows {
    rows: Vec<FixedBitSet>,
    held: Held,
}

impl Rows {
    fn new(order: usize, meter: &mut Meter<'_>) -> BudgetResult<Self> {
        let held = meter.hold(order * size_of::<FixedBitSet>())?;
        Ok(Self { rows: vec![FixedBitSet::new(); order], held })
    }

    /// An element's set. The first time, it starts empty and is given to `fill`.
    fn get(
        &mut self,
        element: Element,
        fill: impl FnOnce(&mut FixedBitSet),
        meter: &mut Meter<'_>,
    ) -> BudgetResult<&mut FixedBitSet> {
        let order = self.rows.len();
        let row = &mut self.rows[element as usize];
        if row.is_empty() {
            self.held.absorb(meter.hold(order.div_ceil(8))?);
            row.grow(order);
            fill(row);
        }
        Ok(row)
    }
}

impl Verifier {
    /// Admits all of `heaps`.
    pub(super) fn new(
        candidate: &Quotient,
        heaps: &[Options],
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Self> {
        let lost_contexts = Rows::new(candidate.order(), meter)?;
        let mut verifier = Self { lost_contexts, summands: Vec::new(), from_p_to_p: None };
        for (heap, options) in heaps.iter().enumerate().filter(|(_, options)| !options.is_empty()) {
            let winning = verifier.winning_contexts(candidate, options, meter)?;
            verifier.admit(candidate, heap, candidate.monoid.classes[heap], winning, meter)?;
        }
        Ok(verifier)
    }

    fn lost_contexts(
        &mut self,
        candidate: &Quotient,
        class: Element,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<&FixedBitSet> {
        let mut steps = candidate.order() / 64 + 1;
        let fill = |contexts: &mut FixedBitSet| {
            steps = candidate.order();
            for (context, product) in candidate.monoid.products_with(class).into_iter().enumerate()
            {
                if candidate.is_p(product) {
                    contexts.insert(context);
                }
            }
        };
        let contexts = self.lost_contexts.get(class, fill, meter)?;
        meter.steps(steps as u64)?;
        Ok(contexts)
    }

    /// The contexts in which a heap with these options has a move to a P-position.
    pub(super) fn winning_contexts(
        &mut self,
        candidate: &Quotient,
        options: &Options,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<FixedBitSet> {
        let mut contexts = FixedBitSet::with_capacity(candidate.order());
        for option in options.classes(&candidate.monoid, meter)? {
            contexts.union_with(self.lost_contexts(candidate, option, meter)?);
        }
        Ok(contexts)
    }

    /// Admits the next heap, which has a move.
    pub(super) fn admit(
        &mut self,
        candidate: &Quotient,
        heap: usize,
        class: Element,
        winning_contexts: FixedBitSet,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        let lost = self.lost_contexts(candidate, class, meter)?;
        if let Some(context) = lost.intersection(&winning_contexts).next() {
            let mut sum = candidate.monoid.least_sum(context as Element);
            sum.insert(sum.partition_point(|&larger| larger > heap), heap);
            self.from_p_to_p = self.from_p_to_p.take().into_iter().chain([sum]).min();
        }
        let summand = self.summand(candidate, heap, class, winning_contexts, meter)?;
        self.summands.extend(summand);
        Ok(())
    }

    /// The least sum of the admitted heaps that fails, given that none fails with all its heaps below `first`.
    pub(super) fn least_failure(
        &self,
        candidate: &Quotient,
        first: usize,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Option<Sum>> {
        let monoid = &candidate.monoid;
        let mut search = StuckSumSearch {
            monoid,
            summands: &self.summands,
            bound: self.from_p_to_p.as_ref(),
            laid: Sum::new(),
            visited: Rows::new(monoid.order(), meter)?,
        };
        let n_positions = Vec::from_iter(monoid.elements().filter(|&class| !candidate.is_p(class)));
        let skipped = self.summands.partition_point(|summand| summand.heap < first);
        for largest in skipped..self.summands.len() {
            if let Some(stuck) = search.lay(largest, IDENTITY, &n_positions, meter)? {
                return Ok(Some(stuck));
            }
        }
        Ok(self.from_p_to_p.clone())
    }

    /// `None` if a smaller heap has the same class and no other winning contexts. That one could take this
    /// one's place in any failure of the second kind, and make it less.
    fn summand(
        &self,
        candidate: &Quotient,
        heap: usize,
        class: Element,
        winning_contexts: FixedBitSet,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Option<Summand>> {
        meter.steps(self.summands.len() as u64)?;
        let can_stand_in = |smaller: &Summand| {
            smaller.class == class && smaller.winning_contexts.is_subset(&winning_contexts)
        };
        if self.summands.iter().any(can_stand_in) {
            return Ok(None);
        }
        let order = candidate.order();
        meter.steps(order as u64)?;
        let held =
            meter.hold(size_of::<Summand>() + 2 * order * size_of::<Element>() + order / 8)?;
        let mut products = candidate.monoid.products_with(class);
        products.truncate(candidate.monoid.order_up_to(heap));
        // A counting sort, which moves each product's mark from the end of its run to the start.
        let mut starts = vec![0; order + 1];
        products.iter().for_each(|&product| starts[product as usize] += 1);
        (0..order).for_each(|product| starts[product + 1] += starts[product]);
        let mut cofactors = vec![IDENTITY; products.len()];
        for (cofactor, &product) in (0..).zip(&products) {
            starts[product as usize] -= 1;
            cofactors[starts[product as usize] as usize] = cofactor;
        }
        Ok(Some(Summand { heap, class, winning_contexts, cofactors, starts, _held: held }))
    }
}

/// The search for a failure of the second kind.
struct StuckSumSearch<'a> {
    monoid: &'a Monoid,
    summands: &'a [Summand],
    /// A failure that is known already, so that only lesser ones are wanted.
    bound: Option<&'a Sum>,
    laid: Sum,
    /// For each `z`, the guesses `y` that a lesser sum of that class has had.
    visited: Rows,
}

impl StuckSumSearch<'_> {
    /// Lays the summand at `index` after heaps of class `before`, and then any that are no larger.
    /// `guesses` are for the class of all that is to come, this summand included.
    fn lay(
        &mut self,
        index: usize,
        before: Element,
        guesses: &[Element],
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Option<Sum>> {
        let summand = &self.summands[index];
        let class = self.monoid.product(before, summand.class);
        let visited = self.visited.get(class, |_| (), meter)?;
        meter.steps(guesses.len() as u64)?;
        let mut rests = Vec::new();
        for &rest in guesses.iter().flat_map(|&guess| summand.cofactors_in(guess)) {
            if !visited.contains(rest as usize) {
                let context = self.monoid.product(before, rest);
                if !summand.winning_contexts.contains(context as usize) {
                    visited.insert(rest as usize);
                    rests.push(rest);
                }
            }
        }
        if rests.is_empty() {
            return Ok(None);
        }
        let _rests = meter.hold(rests.capacity() * size_of::<Element>())?;
        self.laid.push(summand.heap);
        let failure = deepen(|| self.go_on(index, class, &rests, meter));
        self.laid.pop();
        failure
    }

    /// The least failure that begins with the heaps laid, the last of which is the summand at `index`.
    fn go_on(
        &mut self,
        index: usize,
        class: Element,
        guesses: &[Element],
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Option<Sum>> {
        if self.bound.is_some_and(|bound| self.laid >= *bound) {
            return Ok(None);
        }
        if guesses.contains(&IDENTITY) {
            return Ok(Some(self.laid.clone()));
        }
        for next in 0..=index {
            if let Some(failure) = self.lay(next, class, guesses, meter)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}
