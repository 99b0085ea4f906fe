//! What a position looks like: places to draw, to print, and to click on.
//!
//! Implement [`Illustrated`] for your rules, usually with one of the ready-made boards: a
//! [grid](Diagram::grid), a [strip](Diagram::strip), [heaps](Diagram::heaps) or a [graph](Diagram::network).
//! The [`Viewpoint`] has the moves so far, for whatever the position has forgotten.
//!
//! ```
//! use lastmove_boards::diagram::{Diagram, Illustrated, Viewpoint};
//!
//! struct TakeAway;
//!
//! impl Illustrated<u32> for TakeAway {
//!     fn diagram(&self, &heap: &u32, viewpoint: &Viewpoint) -> Diagram {
//!         Diagram::heaps([heap.into()], viewpoint.numbering())
//!     }
//! }
//!
//! assert_eq!(TakeAway.diagram(&4, &Viewpoint::default()).to_string(), "a  4  oooo");
//! ```

mod boards;
pub(crate) mod changes;
mod clicks;
pub(crate) mod graphs;
mod layout;
mod place;
mod rows;
mod text;
mod viewpoint;

use std::collections::HashMap;

pub use clicks::Clicks;
use lastmove_core::Player;
pub use place::{Content, Mark, Place, Point, Shape};
pub use rows::Rows;
pub use viewpoint::{PlayedMove, Viewpoint};

/// Rules that can show their positions, which have the type `P`. A closure `|position: &P| diagram` will do too.
#[doc(alias = "picture", alias = "draw", alias = "board")]
pub trait Illustrated<P> {
    /// What `position` looks like.
    fn diagram(&self, position: &P, viewpoint: &Viewpoint) -> Diagram;

    /// The ways to make the move called `name` by clicking on `board`, which is the diagram of `position`. The first
    /// way stands for the move when it is typed.
    ///
    /// By default they are [the places that its name mentions](Clicks::mentioned). A move with no way, or no name, is
    /// made by clicking the places that it changes.
    fn clicks(&self, position: &P, name: &str, board: &Diagram) -> Vec<Clicks> {
        let _ = position;
        Vec::from_iter(Clicks::mentioned(name, board))
    }
}

impl<P, F: Fn(&P) -> Diagram> Illustrated<P> for F {
    fn diagram(&self, position: &P, _: &Viewpoint) -> Diagram {
        self(position)
    }
}

/// A picture of one position, as a list of [`Place`]s. Later ones are drawn over earlier ones.
///
/// It prints as plain text, for a terminal.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Diagram {
    places: Vec<Place>,
    caption: String,
    plain_text: Option<String>,
    mover: Option<Player>,
    is_anchored: bool,
}

impl Diagram {
    /// Adds more places.
    pub fn with(mut self, places: impl IntoIterator<Item = Place>) -> Self {
        self.places.extend(places);
        self
    }

    /// Changes each place.
    pub fn map(self, change: impl FnMut(Place) -> Place) -> Self {
        Self { places: self.places.into_iter().map(change).collect(), ..self }
    }

    /// Sets a line of text to go below the picture, such as the score.
    pub fn with_caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Sets what to print in a terminal, for a picture that does not fit on a grid of characters.
    pub fn with_plain_text(self, text: impl Into<String>) -> Self {
        Self { plain_text: Some(text.into()), ..self }
    }

    /// Says whose turn it is, where the position knows.
    pub fn with_mover(self, mover: Player) -> Self {
        Self { mover: Some(mover), ..self }
    }

    /// Says that moves only remove places, and that a name means the same place throughout a game. The
    /// picture then keeps still as it shrinks; see [`laid_over`](Self::laid_over).
    pub fn anchored(self) -> Self {
        Self { is_anchored: true, ..self }
    }

    /// The places, in the order in which they are drawn.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The first place that has this name.
    pub fn place(&self, name: &str) -> Option<&Place> {
        self.places.iter().find(|place| !name.is_empty() && place.name() == name)
    }

    /// The line of text below the picture, which may be empty.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Whose turn it is, if the position says.
    pub fn mover(&self) -> Option<Player> {
        self.mover
    }

    /// This picture with the layout that it had at the `start`, where the places since removed are
    /// [`Content::Gone`]. It is unchanged unless it is [anchored](Self::anchored) and has no new place.
    ///
    /// ```
    /// use lastmove_core::Numbering;
    /// use lastmove_boards::diagram::{Content, Diagram};
    ///
    /// let heap = |size| Diagram::heaps([size], &Numbering::default());
    /// let later = heap(2).laid_over(&heap(5));
    /// assert_eq!(later.places().iter().filter(|place| place.content() == Content::Gone).count(), 3);
    /// ```
    pub fn laid_over(self, start: &Self) -> Self {
        if !self.is_anchored {
            return self;
        }
        // Parallel edges share a name.
        let mut unplaced: HashMap<&str, Vec<&Place>> = HashMap::new();
        for place in self.places.iter().rev().filter(|place| !place.name().is_empty()) {
            unplaced.entry(place.name()).or_default().push(place);
        }
        let as_it_is_now = |old: &Place| match unplaced.get_mut(old.name()).and_then(Vec::pop) {
            Some(place) => place.clone().with_shape(old.shape()),
            None if old.name().is_empty() => old.clone(),
            None => old.clone().with_content(Content::Gone),
        };
        let places = start.places.iter().map(as_it_is_now).collect();
        if unplaced.values().all(Vec::is_empty) { Self { places, ..self } } else { self }
    }
}

impl FromIterator<Place> for Diagram {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        Self::default().with(places)
    }
}
