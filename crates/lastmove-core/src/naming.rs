//! The names of moves, in the numbering that play began with.

use std::sync::Arc;

/// The numbers that the places of a position had when play began. A *place* is whatever a move's name
/// counts: a vertex, a heap, a term of a sum.
///
/// A game may close up the gaps that a move leaves, so that equal positions meet in a table. A person
/// still thinks of the vertex that they typed as 5. This keeps that beside the position, and
/// [`Game::moves_to`](crate::Game::moves_to) hands it on from move to move. By default every place has its
/// own number.
///
/// ```
/// use lastmove_core::Numbering;
///
/// // A move deletes places 0 and 2 of five.
/// let numbering = Numbering::default().keeping([1, 3, 4]);
/// assert_eq!(numbering.number(1), 3);
/// assert_eq!(numbering.keeping([2]).number(0), 4);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbering {
    numbers: Option<Arc<[usize]>>,
    /// In a sum, the numbering inside each component.
    components: Option<Arc<[Numbering]>>,
    /// What is said in place of each number.
    names: Option<Arc<[String]>>,
}

impl Numbering {
    /// The number that the place at `index` had at the start.
    pub fn number(&self, index: usize) -> usize {
        self.numbers.as_ref().and_then(|numbers| numbers.get(index)).copied().unwrap_or(index)
    }

    /// Gives the places these names, in order, as a graph file does its vertices.
    ///
    /// ```
    /// let numbering = lastmove_core::Numbering::named(["Hall", "Garden", "Shed"]).keeping([0, 2]);
    /// assert_eq!((numbering.number(1), &numbering.name(1)[..]), (2, "Shed"));
    /// ```
    pub fn named(names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { names: Some(names.into_iter().map(Into::into).collect()), ..Self::default() }
    }

    /// The name that the place at `index` was given, or else its [`number`](Self::number).
    pub fn name(&self, index: usize) -> String {
        let number = self.number(index);
        self.names
            .as_ref()
            .and_then(|names| names.get(number))
            .cloned()
            .unwrap_or_else(|| number.to_string())
    }

    /// The numbering once only the places at these indices are left, in this order.
    #[must_use]
    pub fn keeping(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        Self {
            names: self.names.clone(),
            ..indices.into_iter().map(|index| self.number(index)).collect()
        }
    }

    /// The numbering of a sum, with this one's numbers for its components and `inside` for their places.
    #[must_use]
    pub fn with_components(&self, inside: impl IntoIterator<Item = Self>) -> Self {
        Self { components: Some(inside.into_iter().collect()), ..self.clone() }
    }

    /// The numbering inside the component of a sum at `index`.
    pub fn component(&self, index: usize) -> Self {
        self.components.as_ref().and_then(|inside| inside.get(index)).cloned().unwrap_or_default()
    }

    /// The `moves` of the component at `index`, as moves of a sum with `count` components. Their names number
    /// the components from 1, as in `2:c3`.
    pub(crate) fn moves_in_component(
        &self,
        index: usize,
        count: usize,
        moves: impl FnOnce(&Self) -> Vec<NamedMove>,
    ) -> Vec<NamedMove> {
        let is_alone = count == 1 && self.numbers.is_none();
        let in_sum = |NamedMove { name, numbering }| {
            let inside =
                |other| if other == index { numbering.clone() } else { self.component(other) };
            let name = if is_alone { name } else { format!("{}:{name}", self.number(index) + 1) };
            NamedMove::new(name, self.with_components((0..count).map(inside)))
        };
        moves(&self.component(index)).into_iter().map(in_sum).collect()
    }
}

/// Gives the places these numbers, in order.
impl FromIterator<usize> for Numbering {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        Self { numbers: Some(numbers.into_iter().collect()), components: None, names: None }
    }
}

/// One way to move to a child: what a player calls it, and the child's [`Numbering`] afterwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedMove {
    name: String,
    numbering: Numbering,
}

impl NamedMove {
    /// A move whose child has this numbering.
    pub fn new(name: impl Into<String>, numbering: Numbering) -> Self {
        Self { name: name.into(), numbering }
    }

    /// What a player calls the move.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The numbering of the child.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }
}

/// `a` to `z`, then `aa` and so on, for numbers from 0.
pub fn letters(number: usize) -> String {
    let places = std::iter::successors(Some(number), |number| (number / 26).checked_sub(1));
    let backwards: Vec<_> = places.map(|number| char::from(b'a' + (number % 26) as u8)).collect();
    backwards.into_iter().rev().collect()
}
