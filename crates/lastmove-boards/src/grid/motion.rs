//! The eight ways to turn or mirror a grid.

use super::Region;

/// A transposition, then a mirror from left to right, then a half turn, any of which may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    transposes: bool,
    mirrors: bool,
    half_turns: bool,
}

impl Motion {
    pub(crate) const HALF_TURN: Self = Self { transposes: false, mirrors: false, half_turns: true };

    /// The first leaves a grid as it is.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            half_turns: bits & 1 != 0,
            mirrors: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub(crate) fn keeps_rows(self) -> bool {
        !self.transposes
    }

    #[inline]
    pub(crate) fn of(self, region: &Region) -> Region {
        let mut image = if self.transposes { region.transposed() } else { region.clone() };
        if self.mirrors {
            image = image.mirrored();
        }
        if self.half_turns { Region(image.0.half_turned()) } else { image }
    }
}

impl Region {
    /// The different shapes that this one makes when it is turned.
    ///
    /// ```
    /// use lastmove_boards::grid::Region;
    ///
    /// let s_tetromino: Region = "#..|..#".parse()?;
    /// assert_eq!(s_tetromino.turns().len(), 2);
    /// assert_eq!(s_tetromino.turns_and_mirrors().len(), 4);
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    #[doc(alias = "rotations")]
    pub fn turns(&self) -> Vec<Self> {
        // Two reflections make a turn.
        self.images(Motion::all().filter(|motion| motion.transposes == motion.mirrors))
    }

    /// The different shapes that this one makes when it is turned, mirrored or both.
    #[doc(alias = "reflections", alias = "orientations")]
    pub fn turns_and_mirrors(&self) -> Vec<Self> {
        self.images(Motion::all())
    }

    fn images(&self, motions: impl Iterator<Item = Motion>) -> Vec<Self> {
        let mut images = Vec::from_iter(motions.map(|motion| motion.of(self).cropped()));
        images.sort();
        images.dedup();
        images
    }
}
