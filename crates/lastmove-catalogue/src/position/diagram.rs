//! What a position looks like.

use std::any::Any;

use lastmove_core::{Player, internal::Boxed};
use lastmove_games::{
    diagram::{Diagram, Illustrated, Viewpoint},
    internal::illustrator,
};

use super::{Form, Position};

impl Position {
    /// Gives it a picture, to draw and to play on. `P` must be the type of the start.
    ///
    /// ```
    /// use lastmove_catalogue::{Numbering, Position, from_fn};
    /// use lastmove_games::diagram::Diagram;
    ///
    /// let halving = Position::impartial(from_fn(|&heap: &u64| heap / 2..heap), 3)
    ///     .with_diagram(|&heap: &u64| Diagram::heaps([heap], &Numbering::default()));
    /// assert_eq!(halving.diagram().unwrap().to_string(), "a  3  ooo");
    /// ```
    #[must_use]
    pub fn with_diagram<P: Any>(self, rules: impl Illustrated<P> + Send + Sync + 'static) -> Self {
        Self { illustrator: Some(illustrator(rules)), ..self }
    }

    /// Its picture, if it was given one. Every bundled ruleset is.
    pub fn diagram(&self) -> Option<Diagram> {
        let start = match &self.form {
            Form::Partisan(start) => start.inner(),
            Form::Scoring(start) => start.inner(),
            Form::Impartial(start) | Form::InTurns(start) | Form::Loopy(start) => start.inner(),
        };
        self.illustrator.as_ref()?(start, &Viewpoint::new(Player::Left, self.numbering.clone()))
    }
}
