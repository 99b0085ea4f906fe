//! Finds a quotient one heap at a time, after Plambeck and Siegel.
//!
//! A *heap* here is any game whose options are sums of earlier heaps. Most new heaps belong to a class that
//! there is already. Otherwise the candidate is corrected until it is verified:
//!
//! 1. Find the least sum that [fails](super::verify). Every lesser sum has the right outcome, so this one has
//!    the wrong one, and does not belong in its class.
//! 2. Split the classes by counting copies of some of its heaps, until it is the least sum of its own.
//! 3. Make a new [`candidate`] from those classes. Its least failure, if it has one, is greater.

use fixedbitset::FixedBitSet;
use lastmove_core::solver::{BudgetResult, Held, Meter};

use super::{
    Quotient,
    candidate::{candidate, lost_least_sums},
    monoid::{Counter, Element, IDENTITY, Monoid, Sum},
    options::Options,
    verify::Verifier,
};

/// Some heaps, and their verified quotient.
pub(super) struct Growth {
    pub(super) quotient: Quotient,
    heaps: Vec<Options>,
    /// It has admitted every heap. After an error it is made afresh.
    verifier: Option<Verifier>,
    held: Held,
}

impl Growth {
    /// It starts with heap 0, which has no move.
    pub(super) fn new() -> Self {
        let quotient =
            Quotient { monoid: Monoid::trivial(), p_positions: FixedBitSet::with_capacity(1) };
        Self { quotient, heaps: vec![Options::default()], verifier: None, held: Held::NOTHING }
    }

    /// The class of each heap.
    pub(super) fn classes(&self) -> &[Element] {
        &self.quotient.monoid.classes
    }

    /// Adds a heap and returns its number. After an error, everything is as it was.
    pub(super) fn add(&mut self, options: Options, meter: &mut Meter<'_>) -> BudgetResult<u32> {
        let heap = meter.index(self.heaps.len())?;
        // Twice over, for the room that the lists keep in hand.
        let held = meter.position_owning(2 * (size_of::<Options>() + size_of::<Element>()))?;
        self.heaps.push(options);
        if let Err(error) = self.classify_newest(meter) {
            self.heaps.pop();
            return Err(error);
        }
        self.held.absorb(held);
        Ok(heap)
    }

    fn classify_newest(&mut self, meter: &mut Meter<'_>) -> BudgetResult<()> {
        let Self { quotient, heaps, .. } = self;
        let heap = heaps.len() - 1;
        // A heap with no move changes no sum.
        if heaps[heap].is_empty() {
            quotient.monoid.classes.push(IDENTITY);
            return Ok(());
        }
        let mut verifier = match self.verifier.take() {
            Some(verifier) => verifier,
            None => Verifier::new(quotient, &heaps[..heap], meter)?,
        };
        let winning = verifier.winning_contexts(quotient, &heaps[heap], meter)?;
        let is_won = |context| winning.contains(context as usize);
        let lost = lost_least_sums(&quotient.monoid, heaps, is_won, meter)?;
        let likely = class_lost_in(quotient, &lost, meter)?;
        if let Some(class) = likely {
            verifier.admit(quotient, heap, class, winning, meter)?;
            if verifier.least_failure(quotient, heap, meter)?.is_none() {
                quotient.monoid.classes.push(class);
                self.verifier = Some(verifier);
                return Ok(());
            }
        }
        let mut monoid = quotient.monoid.clone();
        monoid.classes.push(likely.unwrap_or(IDENTITY));
        let monoid = monoid.counting(Counter::exact_at(heap, 1), meter)?;
        (*quotient, verifier) = corrected(monoid, heaps, meter)?;
        self.verifier = Some(verifier);
        Ok(())
    }
}

/// The class that makes a P-position in just these contexts. A quotient is reduced, so it has one at most.
fn class_lost_in(
    quotient: &Quotient,
    contexts: &FixedBitSet,
    meter: &mut Meter<'_>,
) -> BudgetResult<Option<Element>> {
    let monoid = &quotient.monoid;
    let mut classes = Vec::from_iter(monoid.elements());
    // Few sums are lost, so those contexts rule out the most.
    for context in contexts.ones().chain(contexts.zeroes()) {
        meter.steps(classes.len() as u64)?;
        let is_lost = contexts.contains(context);
        classes
            .retain(|&class| quotient.is_p(monoid.product(class, context as Element)) == is_lost);
    }
    Ok(classes.pop())
}

/// The quotient, from a monoid that gives the right outcome to every sum without the newest heap.
fn corrected(
    mut monoid: Monoid,
    heaps: &[Options],
    meter: &mut Meter<'_>,
) -> BudgetResult<(Quotient, Verifier)> {
    loop {
        let candidate = candidate(&monoid, heaps, meter)?;
        let verifier = Verifier::new(&candidate, heaps, meter)?;
        // Only sums with the newest heap can fail. Still, nothing is returned until all have been checked.
        let failure = match verifier.least_failure(&candidate, heaps.len() - 1, meter)? {
            None => verifier.least_failure(&candidate, 0, meter)?,
            failure => failure,
        };
        let Some(sum) = failure else { return Ok((candidate, verifier)) };
        monoid = isolating(candidate.monoid, &sum, meter)?;
    }
}

/// A finer monoid, in which `sum` is the least of its class.
fn isolating(mut monoid: Monoid, sum: &Sum, meter: &mut Meter<'_>) -> BudgetResult<Monoid> {
    loop {
        let least = monoid.least_sum(monoid.class_of(sum.iter().copied()));
        // Where the two first differ, `sum` has more copies of a heap.
        let shared = sum.iter().zip(&least).take_while(|(ours, theirs)| ours == theirs).count();
        let Some(&heap) = sum.get(shared) else { return Ok(monoid) };
        let copies = sum.iter().filter(|&&other| other == heap).count();
        monoid = monoid.counting(Counter::exact_at(heap, copies), meter)?;
    }
}

#[test]
fn verification_finds_the_least_sum_that_a_wrong_candidate_gets_wrong() {
    let budget = lastmove_core::Budget::default();
    let meter = &mut Meter::new(&budget);
    let mut kayles = Growth::new();
    for heap in 1..=12u32 {
        let mut options = Options::default();
        for rest in heap.saturating_sub(2)..heap {
            (0..=rest / 2)
                .for_each(|left| options.push([left, rest - left].into_iter(), meter).unwrap());
        }
        kayles.add(options, meter).unwrap();
    }
    for element in kayles.quotient.monoid.elements().skip(1) {
        let mut wrong = kayles.quotient.clone();
        wrong.p_positions.toggle(element as usize);
        let verifier = Verifier::new(&wrong, &kayles.heaps, meter).unwrap();
        let failure = verifier.least_failure(&wrong, 0, meter).unwrap();
        assert_eq!(failure, Some(wrong.monoid.least_sum(element)));
    }
}
