//! Misère quotients (Plambeck and Siegel, *Misère quotients for impartial games*).
//!
//! [`growth`] finds one, from a [`candidate`] [`monoid`] that it corrects until [`verify`] finds no fault.
//! [`heaps`] and [`positions`] feed it the two kinds of game.

mod candidate;
mod class;
mod growth;
mod heaps;
mod monoid;
mod options;
mod positions;
mod verify;

use std::fmt;

use fixedbitset::FixedBitSet;

use self::monoid::{Element, IDENTITY, Monoid};
pub use self::{
    class::{Class, Relation},
    heaps::{HeapQuotientSolver, heap_quotient},
    positions::{QuotientSolver, misere_quotient},
};

/// A misère quotient, which does for misère sums what nimbers do for normal ones.
///
/// Take all the sums of some games. Two are in the same [`Class`] if adding any third gives them the same
/// misère outcome. The classes form a commutative monoid, in which the class of a sum is the product of the
/// classes of its terms. Every `Quotient` has been verified against all those sums, however long.
///
/// It prints as its presentation and its P-positions.
///
/// ```
/// use lastmove_impartial::{Verdict, heap::TakeAndBreak, misere::HeapQuotientSolver};
///
/// let mut solver = HeapQuotientSolver::new("0.75".parse::<TakeAndBreak>()?);
/// let quotient = solver.extend_to(100)?;
/// assert_eq!((quotient.order(), quotient.p_positions().count()), (8, 2));
///
/// let two = solver.class_of(2).expect("the quotient covers it");
/// assert_eq!((two * two).to_string(), "b^2");
/// assert_eq!((two * two).verdict(), Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Quotient {
    monoid: Monoid,
    p_positions: FixedBitSet,
}

impl Quotient {
    /// The number of classes.
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// The class of the empty sum, which the mover wins.
    pub fn identity(&self) -> Class<'_> {
        self.class(IDENTITY)
    }

    /// Every class, the identity first.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Class<'_>> {
        self.monoid.elements().map(|element| self.class(element))
    }

    /// The classes that the mover loses.
    pub fn p_positions(&self) -> impl Iterator<Item = Class<'_>> {
        self.p_positions.ones().map(|element| self.class(element as Element))
    }

    /// The classes `a`, `b` and so on. Each is that of the first heap or position that is not equivalent to a
    /// sum of earlier ones.
    pub fn generators(&self) -> impl ExactSizeIterator<Item = Class<'_>> {
        (0..self.monoid.generators.len() as u32).map(|generator| self.generator(generator))
    }

    /// Equations that define the monoid, given that it is commutative.
    ///
    /// Replacing left sides by right sides, in any order, brings any product of generators to the one that
    /// its class prints as. No left side divides another.
    pub fn relations(&self) -> impl Iterator<Item = Relation<'_>> {
        (0..self.monoid.generators.len() as u32).flat_map(move |generator| {
            let heap = self.monoid.generators[generator as usize].heap;
            let rests = self.elements().take(self.monoid.order_up_to(heap));
            rests.filter_map(move |rest| self.relation(rest, generator))
        })
    }

    /// The relation for `rest` times `generator`, if that word is not least, but all its proper divisors are.
    fn relation<'q>(&'q self, rest: Class<'q>, generator: u32) -> Option<Relation<'q>> {
        let class_of = |word: &[u32]| {
            let times = |element, &generator: &u32| self.monoid.times_generator(element, generator);
            self.class(word.iter().fold(IDENTITY, times))
        };
        let is_least = |word: &[u32]| class_of(word).word() == word;
        let word = [rest.word(), vec![generator]].concat();
        let without = |index: usize| [&word[..index], &word[index + 1..]].concat();
        let is_minimal = !is_least(&word) && (0..word.len()).all(|index| is_least(&without(index)));
        is_minimal.then(|| Relation { product: class_of(&word), word })
    }

    fn class(&self, element: Element) -> Class<'_> {
        Class { quotient: self, element }
    }

    fn generator(&self, generator: u32) -> Class<'_> {
        self.class(self.monoid.times_generator(IDENTITY, generator))
    }

    #[inline]
    fn is_p(&self, element: Element) -> bool {
        self.p_positions.contains(element as usize)
    }

    fn product_of(&self, elements: impl IntoIterator<Item = Element>) -> Element {
        elements.into_iter().fold(IDENTITY, |product, next| self.monoid.product(product, next))
    }

    /// For each term of a sum, the product of all the others.
    fn contexts(&self, terms: &[Element]) -> Vec<Element> {
        let mut contexts = vec![IDENTITY; terms.len()];
        for index in 1..terms.len() {
            contexts[index] = self.monoid.product(contexts[index - 1], terms[index - 1]);
        }
        let mut later = IDENTITY;
        for (context, &term) in contexts.iter_mut().zip(terms).rev() {
            *context = self.monoid.product(*context, later);
            later = self.monoid.product(later, term);
        }
        contexts
    }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(items: impl Iterator<Item: ToString>) -> String {
            Vec::from_iter(items.map(|item| item.to_string())).join(", ")
        }
        let generators = list(self.generators());
        let relations = list(self.relations());
        let p_positions = list(self.p_positions());
        f.pad(&format!("<{generators} | {relations}>, P = {{{p_positions}}}"))
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient").field("order", &self.order()).finish_non_exhaustive()
    }
}
