//! Pong Hau K'i.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::{shown_and_stored_as_text, symbol};
use lastmove_core::{Game, Player};

use crate::{
    SetupError,
    symbols::{mover, points},
};

const POINTS: usize = 5;
const CENTRE: usize = 4;

/// Pong Hau K'i: slide one of your two pieces to the empty point. The points are the corners of a
/// square and its centre, which is joined to them all. Every side of the square is a line but the top.
///
/// These rules are our own reading of a traditional game. A move is named by the point left, from 1.
///
/// ```
/// use lastmove_games::PongHauKi;
/// use lastmove_graph::{Verdict, label};
///
/// let start = PongHauKi.start();
/// assert_eq!(label(&PongHauKi, &start)?.verdict(&start), Some(Verdict::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PongHauKi;

/// The pieces of [`PongHauKi`], and who is to move.
///
/// As text it is the corners from the top left down and round to the top right, the centre, a comma
/// and the mover. The opening is `xoox.,x`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PongHauKiPosition {
    pub(crate) points: [Option<Player>; POINTS],
    mover: Player,
}

shown_and_stored_as_text!(PongHauKiPosition);

impl PongHauKi {
    /// The opening position.
    pub fn start(&self) -> PongHauKiPosition {
        let [left, right] = Player::BOTH.map(Some);
        PongHauKiPosition { points: [left, right, right, left, None], mover: Player::Left }
    }

    /// All 60 positions, including those that play from the opening cannot reach.
    pub fn positions(&self) -> impl Iterator<Item = PongHauKiPosition> + use<> {
        let owners = [None, Some(Player::Left), Some(Player::Right)];
        let boards = (0..3usize.pow(POINTS as u32))
            .map(move |digits| [1, 3, 9, 27, 81].map(|place| owners[digits / place % 3]));
        boards
            .filter(has_two_each)
            .flat_map(|points| Player::BOTH.map(|mover| PongHauKiPosition { points, mover }))
    }
}

impl PongHauKiPosition {
    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    fn empty(&self) -> usize {
        self.points.iter().position(Option::is_none).unwrap_or(CENTRE)
    }
}

fn has_two_each(points: &[Option<Player>; POINTS]) -> bool {
    Player::BOTH
        .into_iter()
        .all(|player| points.iter().filter(|&&point| point == Some(player)).count() == 2)
}

impl Game for PongHauKi {
    type Position = PongHauKiPosition;

    fn children(&self, position: &PongHauKiPosition) -> impl Iterator<Item = PongHauKiPosition> {
        let PongHauKiPosition { points, mover } = *position;
        let empty = position.empty();
        let can_slide = move |&from: &usize| {
            points[from] == Some(mover) && (from.max(empty) == CENTRE || from.abs_diff(empty) == 1)
        };
        (0..POINTS).filter(can_slide).map(move |from| {
            let mut points = points;
            points.swap(from, empty);
            PongHauKiPosition { points, mover: mover.opponent() }
        })
    }

    fn move_name(&self, _: &PongHauKiPosition, child: &PongHauKiPosition) -> Option<String> {
        Some((child.empty() + 1).to_string())
    }
}

impl FromStr for PongHauKiPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (board, turn) = text.split_once(',').unwrap_or((text, "x"));
        let fault = || {
            SetupError::new(
                "a position has two `x`, two `o` and one `.`, then the mover, as in `xoox.,x`",
            )
        };
        let points = points(board)?.try_into().ok().filter(has_two_each).ok_or_else(fault)?;
        Ok(Self { points, mover: mover(turn)? })
    }
}

impl fmt::Display for PongHauKiPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", String::from_iter(self.points.map(symbol)), symbol(Some(self.mover)))
    }
}
