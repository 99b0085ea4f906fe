//! A finite commutative monoid, with a map onto it from the sums of heaps.
//!
//! Sums are compared *lexicographically*: by their copies of the largest heap, then of the next, and so on.
//! So a move makes a sum less, and adding the same heaps to two sums keeps their order. Elements are numbered
//! in the order of their *least sums*, and a *generator* is a heap that is the least sum of its class.
//!
//! No table of all products is kept. To multiply by an element is to multiply by each heap of its least sum.

use std::iter;

use lastmove_core::solver::{BudgetResult, Held, Meter};

/// The number of an element.
pub(super) type Element = u32;

/// The class of the empty sum.
pub(super) const IDENTITY: Element = 0;

/// The heaps of a sum, from the largest down, so that `<` is the lexicographic order.
pub(super) type Sum = Vec<usize>;

#[derive(Clone)]
pub(super) struct Monoid {
    /// The class of each heap.
    pub(super) classes: Vec<Element>,
    pub(super) generators: Vec<Generator>,
    /// One for each element. The identity's is never read.
    factors: Vec<Factors>,
    _held: Held,
}

#[derive(Clone)]
pub(super) struct Generator {
    pub(super) heap: usize,
    /// Its product with each element.
    pub(super) times: Vec<Element>,
}

/// An element's least sum, as its largest heap and the class of the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Factors {
    pub(super) generator: u32,
    pub(super) rest: Element,
}

/// The cyclic monoid that counts the copies of one heap: exactly below `threshold`, and from there on
/// modulo `period`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counter {
    heap: usize,
    threshold: usize,
    period: usize,
}

impl Counter {
    /// A counter that tells this many `copies` of a heap from any other number.
    ///
    /// Its period is a guess. It is nearly always 2, but a guess that is wrong brings failures with ever more
    /// copies, so larger counters get periods with more divisors.
    pub(super) fn exact_at(heap: usize, copies: usize) -> Self {
        /// The least common multiples of the first few numbers.
        const PERIODS: [usize; 6] = [12, 60, 420, 840, 2520, 27720];
        let period = PERIODS.into_iter().rfind(|&period| period <= 2 * copies).unwrap_or(2);
        Self { heap, threshold: copies + 1, period }
    }

    fn folded(self, count: usize) -> usize {
        count.checked_sub(self.threshold).map_or(count, |over| self.threshold + over % self.period)
    }
}

impl Monoid {
    /// The monoid of one element, for heap 0 alone, which is empty.
    pub(super) fn trivial() -> Self {
        Self {
            classes: vec![IDENTITY],
            generators: Vec::new(),
            factors: vec![Factors::default()],
            _held: Held::NOTHING,
        }
    }

    /// The monoid that the heaps generate inside another, whose `size` elements are called *states* here.
    /// State 0 is the identity, each heap has one of the `images`, and `times` gives a heap's product with
    /// every state. The second result is the state of each new element.
    fn generated(
        size: usize,
        images: &[u32],
        mut times: impl FnMut(usize, &mut Meter<'_>) -> BudgetResult<Vec<u32>>,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<(Self, Vec<u32>)> {
        const UNSEEN: Element = Element::MAX;
        let list_bytes = size * size_of::<Element>();
        let mut held = meter.hold(2 * list_bytes + size_of_val(images))?;
        let _lists = meter.hold(3 * list_bytes)?;
        let mut element_of = vec![UNSEEN; size];
        element_of[0] = IDENTITY;
        let mut states = vec![0];
        let mut factors = vec![Factors::default()];
        let mut generators = Vec::new();
        meter.steps(images.len() as u64)?;
        for (heap, &image) in images.iter().enumerate() {
            if element_of[image as usize] != UNSEEN {
                continue;
            }
            held.absorb(meter.hold(list_bytes)?);
            meter.steps(size as u64)?;
            let times = times(heap, meter)?;
            // The list grows as it is read, so sums with more copies of this heap come later.
            let mut rest = 0;
            while let Some(&state) = states.get(rest as usize) {
                let product = times[state as usize];
                if element_of[product as usize] == UNSEEN {
                    element_of[product as usize] = states.len() as Element;
                    states.push(product);
                    factors.push(Factors { generator: generators.len() as u32, rest });
                }
                rest += 1;
            }
            generators.push(Generator { heap, times });
        }
        for Generator { times, .. } in &mut generators {
            meter.steps(states.len() as u64)?;
            *times =
                states.iter().map(|&state| element_of[times[state as usize] as usize]).collect();
        }
        // The heaps may generate only some of the states.
        factors.shrink_to_fit();
        held.reduce((generators.len() + 2) * (size - states.len()) * size_of::<Element>());
        let classes = images.iter().map(|&image| element_of[image as usize]).collect();
        Ok((Self { classes, generators, factors, _held: held }, states))
    }

    /// The finer monoid whose classes also keep the count of `counter`.
    pub(super) fn counting(&self, counter: Counter, meter: &mut Meter<'_>) -> BudgetResult<Self> {
        // A state is `count * order + element`.
        let order = self.order() as u32;
        let counts = counter.threshold + counter.period;
        let size = meter.index(self.order().saturating_mul(counts))? as usize;
        let after = |count: usize, heap: usize| {
            counter.folded(count + self.copies_in(heap, counter.heap)) as u32
        };
        let images = self.classes.iter().enumerate();
        let images = Vec::from_iter(images.map(|(heap, class)| after(0, heap) * order + class));
        let times = |heap: usize, _: &mut Meter<'_>| {
            let products = self.products_with(self.classes[heap]);
            let mut times = Vec::with_capacity(size);
            for count in 0..counts {
                let base = after(count, heap) * order;
                times.extend(products.iter().map(|product| base + product));
            }
            Ok(times)
        };
        Ok(Self::generated(size, &images, times, meter)?.0)
    }

    /// How many copies of `counted` a heap counts as. It takes after the least sum of its class, since
    /// they are likely to stay equivalent. Counting it as none would part them, only for later rounds to mend.
    fn copies_in(&self, heap: usize, counted: usize) -> usize {
        let is_counted =
            |factors: &Factors| self.generators[factors.generator as usize].heap == counted;
        if heap == counted {
            1
        } else {
            self.factors(self.classes[heap]).filter(is_counted).count()
        }
    }

    /// The coarser monoid whose elements are the blocks of a congruence, and an old element from each.
    /// Blocks are numbered as they first appear, and `firsts` has the first element of each.
    pub(super) fn merged(
        &self,
        block_of: &[u32],
        firsts: &[Element],
        meter: &mut Meter<'_>,
    ) -> BudgetResult<(Self, Vec<Element>)> {
        let images = Vec::from_iter(self.classes.iter().map(|&class| block_of[class as usize]));
        let times = |heap: usize, _: &mut Meter<'_>| {
            let product = |&first: &Element| self.product(first, self.classes[heap]);
            Ok(firsts.iter().map(|first| block_of[product(first) as usize]).collect())
        };
        let (merged, blocks) = Self::generated(firsts.len(), &images, times, meter)?;
        Ok((merged, blocks.into_iter().map(|block| firsts[block as usize]).collect()))
    }

    pub(super) fn order(&self) -> usize {
        self.factors.len()
    }

    pub(super) fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    /// The number of classes among the sums of heaps up to `heap`. They are the first elements.
    pub(super) fn order_up_to(&self, heap: usize) -> usize {
        let next = self.generators.iter().find(|generator| generator.heap > heap);
        next.map_or(self.order(), |next| self.classes[next.heap] as usize)
    }

    /// Takes the heaps off an element's least sum one by one, the largest first.
    #[inline]
    pub(super) fn factors(&self, mut element: Element) -> impl Iterator<Item = Factors> {
        iter::from_fn(move || {
            let factors = (element != IDENTITY).then(|| self.factors[element as usize])?;
            element = factors.rest;
            Some(factors)
        })
    }

    pub(super) fn least_sum(&self, element: Element) -> Sum {
        self.factors(element)
            .map(|factors| self.generators[factors.generator as usize].heap)
            .collect()
    }

    #[inline]
    pub(super) fn times_generator(&self, element: Element, generator: u32) -> Element {
        self.generators[generator as usize].times[element as usize]
    }

    /// It takes time for each heap in the least sum of `short`.
    #[inline]
    pub(super) fn product(&self, element: Element, short: Element) -> Element {
        let generators = self.factors(short).map(|factors| factors.generator);
        generators.fold(element, |product, generator| self.times_generator(product, generator))
    }

    /// The product of `element` with every element.
    pub(super) fn products_with(&self, element: Element) -> Vec<Element> {
        let mut products = Vec::with_capacity(self.order());
        products.push(element);
        for factors in &self.factors[1..] {
            products.push(self.times_generator(products[factors.rest as usize], factors.generator));
        }
        products
    }

    pub(super) fn class_of(&self, heaps: impl IntoIterator<Item = usize>) -> Element {
        let classes = heaps.into_iter().map(|heap| self.classes[heap]);
        classes.reduce(|class, next| self.product(class, next)).unwrap_or(IDENTITY)
    }
}
