//! From a move to the places that stand for it.

use std::collections::HashSet;

use super::{Content, Diagram, Shape};

impl Diagram {
    /// The names of the places to click on, in order, to make a move. `after` draws the position that it leads to.
    ///
    /// They are the places that the move's `name` mentions: the one called just that, or else those called by
    /// its words, as in `a1-a2`. If it mentions none they are the places that it changes, but in a heap
    /// only the first of them.
    ///
    /// ```
    /// use lastmove_boards::diagram::Diagram;
    ///
    /// let before = Diagram::board(&"x..".parse()?);
    /// let after = Diagram::board(&"..x".parse()?);
    /// assert_eq!(before.clicks(Some("c1 from a1"), || after.clone()), ["c1", "a1"]);
    /// assert_eq!(before.clicks(None, || after), ["a1", "c1"]);
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn clicks(&self, name: Option<&str>, after: impl FnOnce() -> Self) -> Vec<String> {
        let mentioned = name.map(|name| self.mentioned(name)).unwrap_or_default();
        if mentioned.is_empty() { self.changed(&after()) } else { mentioned }
    }

    fn mentioned(&self, name: &str) -> Vec<String> {
        let has = |word: &str| !word.is_empty() && self.places.iter().any(|it| it.name() == word);
        let is_punctuation = |symbol: char| !symbol.is_alphanumeric();
        if has(name) {
            return vec![name.into()];
        }
        // A place's own name can have punctuation, as `b=3` does, so this splits gently at first. What comes
        // after a `+` is the size of a piece of a heap, and so no place.
        let words = name.split([' ', ',', '-', '/']).filter_map(|word| word.split('+').next());
        let places = words.flat_map(|word| match has(word) {
            true => vec![word],
            false => word.split(is_punctuation).filter(|piece| has(piece)).collect(),
        });
        places.map(String::from).collect()
    }

    fn changed(&self, after: &Self) -> Vec<String> {
        let kept: HashSet<_> =
            after.places.iter().map(|it| (it.name(), it.content(), it.text())).collect();
        let mut names = Vec::new();
        let mut last_heap = None;
        for place in self.places.iter().filter(|place| !place.name().is_empty()) {
            if kept.contains(&(place.name(), place.content(), place.text())) {
                continue;
            }
            let heap = match (place.shape(), place.content()) {
                (Shape::Counter([_, row]), Content::Neutral) => Some(row),
                _ => None,
            };
            if heap.is_none() || heap != last_heap {
                names.push(place.name().to_owned());
            }
            last_heap = heap;
        }
        names
    }
}
