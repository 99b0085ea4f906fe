//! How a move is made on a diagram.

use super::{Diagram, Place};

/// One way to make a move: the places to click on, and an answer to give if they are not enough.
///
/// Where one move's clicks are the start of another's, the player is asked whether to stop.
///
/// ```
/// use lastmove_boards::diagram::Clicks;
///
/// // Lay a piece on two squares, either first. Then move a neutral piece from one square to another.
/// let clicks = Clicks::in_any_order(["a1", "a2"]).then(Clicks::in_order(["d4", "c4"]));
/// assert_eq!(clicks.stages(), [&["a1", "a2"][..], &["d4"], &["c4"]]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clicks {
    stages: Vec<Vec<String>>,
    answer: Option<String>,
    picture: Option<Diagram>,
}

impl Clicks {
    /// The places with these names, one after another.
    pub fn in_order(places: impl IntoIterator<Item: ToString>) -> Self {
        let stages = places.into_iter().map(|place| vec![place.to_string()]).collect();
        Self { stages, answer: None, picture: None }
    }

    /// The places with these names, in whatever order.
    pub fn in_any_order(places: impl IntoIterator<Item: ToString>) -> Self {
        let places = Vec::from_iter(places.into_iter().map(|place| place.to_string()));
        let stages = Vec::from_iter((!places.is_empty()).then_some(places));
        Self { stages, answer: None, picture: None }
    }

    /// The places of `board` that a move's `name` mentions, if there are any: the one called just that, or else those
    /// called by its words. They are in its order, unless they all look alike, as the two squares of a domino do.
    ///
    /// ```
    /// use lastmove_boards::diagram::{Clicks, Diagram};
    ///
    /// let board = Diagram::board(&"x..".parse()?);
    /// assert_eq!(Clicks::mentioned("a1-c1", &board), Some(Clicks::in_order(["a1", "c1"])));
    /// assert_eq!(Clicks::mentioned("b1-c1", &board), Some(Clicks::in_any_order(["b1", "c1"])));
    /// assert_eq!(Clicks::mentioned("pass", &board), None);
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn mentioned(name: &str, board: &Diagram) -> Option<Self> {
        let places = board.place(name).map_or_else(|| places_in(name, board), |only| vec![only]);
        let first = places.first()?.content();
        let names = places.iter().map(|place| place.name());
        Some(match places.iter().all(|place| place.content() == first) {
            true => Self::in_any_order(names),
            false => Self::in_order(names),
        })
    }

    /// These clicks, and then `more`.
    pub fn then(mut self, more: Self) -> Self {
        self.stages.extend(more.stages);
        self
    }

    /// Makes the player choose this after the last click, as when a move needs a colour too.
    pub fn with_answer(self, answer: impl Into<String>) -> Self {
        Self { answer: Some(answer.into()), ..self }
    }

    /// Shows the move as a small picture, wherever the player chooses it.
    pub fn with_picture(self, picture: Diagram) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The stages, in order. The places of one stage may be clicked in any order.
    pub fn stages(&self) -> &[Vec<String>] {
        &self.stages
    }

    /// Every place, in one good order.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().flatten().map(String::as_str)
    }

    /// What the player must choose after the last click, if anything.
    pub fn answer(&self) -> Option<&str> {
        self.answer.as_deref()
    }

    /// The small picture of the move, if it has one.
    pub fn picture(&self) -> Option<&Diagram> {
        self.picture.as_ref()
    }
}

/// A place's own name can have punctuation, as `b=3` does, so this splits gently at first.
fn places_in<'d>(name: &str, board: &'d Diagram) -> Vec<&'d Place> {
    let is_punctuation = |symbol: char| !symbol.is_alphanumeric();
    let in_word = |word: &str| match board.place(word) {
        Some(place) => vec![place],
        None => word.split(is_punctuation).filter_map(|piece| board.place(piece)).collect(),
    };
    name.split([' ', ',', '-', '/']).flat_map(in_word).collect()
}
