//! The elements of a quotient, and the relations among them.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Mul,
    ptr,
};

use lastmove_core::{Verdict, internal::pad};

use super::{Quotient, monoid::Element};

/// An element of a [`Quotient`]: all the sums that no other sum tells apart. `*` gives the class of a sum.
///
/// It prints as a product of generators, such as `ab^2`, or as `1`. The generators are called `a` to `z`, and
/// then `a1` and so on.
#[derive(Clone, Copy)]
pub struct Class<'q> {
    pub(super) quotient: &'q Quotient,
    pub(super) element: Element,
}

impl Class<'_> {
    /// The result for the mover, under misère play, in every sum of this class.
    pub fn verdict(self) -> Verdict {
        if self.quotient.is_p(self.element) { Verdict::Loss } else { Verdict::Win }
    }

    /// Its place among the quotient's [`elements`](Quotient::elements).
    pub fn index(self) -> usize {
        self.element as usize
    }

    /// The generators of its least sum, from the first up.
    pub(super) fn word(self) -> Vec<u32> {
        let factors = self.quotient.monoid.factors(self.element);
        let mut word = Vec::from_iter(factors.map(|factors| factors.generator));
        word.reverse();
        word
    }
}

/// # Panics
/// If the classes are from different quotients.
impl Mul for Class<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        assert!(ptr::eq(self.quotient, other.quotient), "the classes are from different quotients");
        self.quotient.class(self.quotient.monoid.product(self.element, other.element))
    }
}

/// Classes from different quotients are never equal.
impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.quotient, other.quotient) && self.element == other.element
    }
}

impl Eq for Class<'_> {}

impl Hash for Class<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.element.hash(hasher);
    }
}

impl fmt::Display for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, written(&self.word()))
    }
}

impl fmt::Debug for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An equation of a quotient's presentation, such as `b^3 = b`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Relation<'q> {
    /// Generators, from the first up.
    pub(super) word: Vec<u32>,
    pub(super) product: Class<'q>,
}

impl<'q> Relation<'q> {
    /// The generators on the left, each as often as its exponent says.
    pub fn factors(&self) -> impl Iterator<Item = Class<'q>> {
        self.word.iter().map(|&generator| self.product.quotient.generator(generator))
    }

    /// The class on the right.
    pub fn product(&self) -> Class<'q> {
        self.product
    }
}

impl fmt::Display for Relation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{} = {}", written(&self.word), self.product))
    }
}

impl fmt::Debug for Relation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn written(word: &[u32]) -> String {
    const LETTERS: u32 = 26;
    let power = |copies: &[u32]| {
        let mut text = String::from(char::from(b'a' + (copies[0] % LETTERS) as u8));
        if copies[0] >= LETTERS {
            text += &(copies[0] / LETTERS).to_string();
        }
        if copies.len() > 1 { format!("{text}^{}", copies.len()) } else { text }
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(u32::eq).map(power).collect() }
}
