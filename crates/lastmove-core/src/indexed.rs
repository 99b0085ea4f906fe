//! The trait for games that can number their positions.

use std::iter;

use crate::{Game, forward_hooks};

/// A [`Game`] that can number its positions, so that they can all be labelled in a few bits each,
/// with no position or arc stored.
///
/// | For | Methods |
/// |---|---|
/// | The numbering, which is required | [`index_count`](Self::index_count), [`index`](Self::index), [`position`](Self::position) |
/// | Saved labellings, also required | [`rules_name`](Self::rules_name) |
/// | Retrograde analysis | [`parents`](Self::parents) |
///
/// To wrap a game and keep its hooks, use [`forward_hooks!`](crate::forward_hooks).
pub trait Indexed: Game {
    /// Names the rules, with every parameter. A saved labelling opens only for the same name.
    ///
    /// ```
    /// # use lastmove_core::{Game, Indexed};
    /// /// A Nim heap of at most so many counters.
    /// struct Heap { most: u32 }
    /// # impl Game for Heap {
    /// #     type Position = u32;
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// # }
    ///
    /// impl Indexed for Heap {
    ///     fn rules_name(&self) -> String {
    ///         format!("one heap of up to {}", self.most)
    ///     }
    /// #     fn index_count(&self) -> u64 { u64::from(self.most) + 1 }
    /// #     fn index(&self, &heap: &u32) -> Option<u64> { (heap <= self.most).then_some(heap.into()) }
    /// #     fn position(&self, index: u64) -> Option<u32> { u32::try_from(index).ok().filter(|&heap| heap <= self.most) }
    /// }
    ///
    /// assert_ne!(Heap { most: 9 }.rules_name(), Heap { most: 10 }.rules_name());
    /// ```
    fn rules_name(&self) -> String;

    /// Every index is below this. Some may be unused.
    ///
    /// ```
    /// # use lastmove_core::{Game, Indexed};
    /// /// A Nim heap of at most so many counters.
    /// struct Heap { most: u32 }
    /// # impl Game for Heap {
    /// #     type Position = u32;
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// # }
    ///
    /// impl Indexed for Heap {
    /// #     fn rules_name(&self) -> String { format!("one heap of up to {}", self.most) }
    ///     fn index_count(&self) -> u64 {
    ///         u64::from(self.most) + 1
    ///     }
    /// #     fn index(&self, &heap: &u32) -> Option<u64> { (heap <= self.most).then_some(heap.into()) }
    /// #     fn position(&self, index: u64) -> Option<u32> { u32::try_from(index).ok().filter(|&heap| heap <= self.most) }
    /// }
    ///
    /// assert_eq!(Heap { most: 9 }.index_count(), 10);
    /// ```
    fn index_count(&self) -> u64;

    /// The index of a position, or `None` if it is not one of this game's.
    ///
    /// **Law:** the position at that index is this one, and every child of a position with an index
    /// has one too.
    ///
    /// ```
    /// # use lastmove_core::{Game, Indexed};
    /// /// A Nim heap of at most so many counters.
    /// struct Heap { most: u32 }
    /// # impl Game for Heap {
    /// #     type Position = u32;
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// # }
    ///
    /// impl Indexed for Heap {
    /// #     fn rules_name(&self) -> String { format!("one heap of up to {}", self.most) }
    /// #     fn index_count(&self) -> u64 { u64::from(self.most) + 1 }
    ///     fn index(&self, &heap: &u32) -> Option<u64> {
    ///         (heap <= self.most).then_some(heap.into())
    ///     }
    /// #     fn position(&self, index: u64) -> Option<u32> { u32::try_from(index).ok().filter(|&heap| heap <= self.most) }
    /// }
    ///
    /// assert_eq!(Heap { most: 9 }.index(&4), Some(4));
    /// assert_eq!(Heap { most: 9 }.index(&10), None);
    /// ```
    fn index(&self, position: &Self::Position) -> Option<u64>;

    /// The position with this index, or `None` if the index is unused.
    ///
    /// **Law:** a position returned has this index.
    ///
    /// ```
    /// # use lastmove_core::{Game, Indexed};
    /// /// A Nim heap of at most so many counters.
    /// struct Heap { most: u32 }
    /// # impl Game for Heap {
    /// #     type Position = u32;
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// # }
    ///
    /// impl Indexed for Heap {
    /// #     fn rules_name(&self) -> String { format!("one heap of up to {}", self.most) }
    /// #     fn index_count(&self) -> u64 { u64::from(self.most) + 1 }
    /// #     fn index(&self, &heap: &u32) -> Option<u64> { (heap <= self.most).then_some(heap.into()) }
    ///     fn position(&self, index: u64) -> Option<u32> {
    ///         u32::try_from(index).ok().filter(|&heap| heap <= self.most)
    ///     }
    /// }
    ///
    /// let game = Heap { most: 9 };
    /// assert_eq!(game.position(4).and_then(|heap| game.index(&heap)), Some(4));
    /// ```
    fn position(&self, index: u64) -> Option<Self::Position>;

    /// The positions one move earlier, or `None` if the game never gives them. Without them each
    /// round of a labelling looks at every position that is still open.
    ///
    /// **Law:** every position with an index that has this child is returned. Anything else
    /// returned has no index, or no children at all.
    ///
    /// ```
    /// # use lastmove_core::{Game, Indexed};
    /// /// A Nim heap of at most so many counters.
    /// struct Heap { most: u32 }
    /// # impl Game for Heap {
    /// #     type Position = u32;
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> { 0..heap }
    /// # }
    ///
    /// impl Indexed for Heap {
    /// #     fn rules_name(&self) -> String { format!("one heap of up to {}", self.most) }
    /// #     fn index_count(&self) -> u64 { u64::from(self.most) + 1 }
    /// #     fn index(&self, &heap: &u32) -> Option<u64> { (heap <= self.most).then_some(heap.into()) }
    /// #     fn position(&self, index: u64) -> Option<u32> { u32::try_from(index).ok().filter(|&heap| heap <= self.most) }
    ///     fn parents(&self, &heap: &u32) -> Option<impl Iterator<Item = u32>> {
    ///         Some((heap..=self.most).skip(1))
    ///     }
    /// }
    ///
    /// assert!(Heap { most: 9 }.parents(&7).is_some_and(|parents| parents.eq([8, 9])));
    /// ```
    #[doc(alias = "predecessors", alias = "unmoves")]
    fn parents(&self, position: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        let _ = position;
        None::<iter::Empty<_>>
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Indexed> Indexed for &G {
    forward_hooks!(Indexed, self => **self);
}
