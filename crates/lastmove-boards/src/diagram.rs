//! What a position looks like: places to draw, to print, and to click on.
//!
//! Implement [`Illustrated`] for your rules, usually with one of the ready-made boards: a
//! [grid](Diagram::grid), a [strip](Diagram::strip), [heaps](Diagram::heaps) or a [graph](Diagram::network).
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
mod clicks;
pub(crate) mod graphs;
mod layout;
mod place;
mod text;

use std::collections::HashMap;

use lastmove_core::{Numbering, Player};
pub use place::{Content, Place, Point, Shape};

/// Rules that can show their positions, which have the type `P`. A closure `|position: &P| diagram` will do too.
#[doc(alias = "picture", alias = "draw", alias = "board")]
pub trait Illustrated<P> {
    /// What `position` looks like.
    fn diagram(&self, position: &P, viewpoint: &Viewpoint) -> Diagram;
}

impl<P, F: Fn(&P) -> Diagram> Illustrated<P> for F {
    fn diagram(&self, position: &P, _: &Viewpoint) -> Diagram {
        self(position)
    }
}

/// What the players know, and a position may have forgotten. The default is that of Left at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    mover: Player,
    numbering: Numbering,
}

impl Viewpoint {
    /// With `mover` to move, in a position whose places have this `numbering`.
    pub fn new(mover: Player, numbering: Numbering) -> Self {
        Self { mover, numbering }
    }

    /// Whose turn it is. A position that is stored as its mover sees it needs this to keep its colours.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// What the position's vertices, heaps or cells were called when play began.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::new(Player::Left, Numbering::default())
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
