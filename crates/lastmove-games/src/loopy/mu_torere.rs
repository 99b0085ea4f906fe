//! Mū tōrere.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::{shown_and_stored_as_text, symbol};
use lastmove_core::{Game, Player};

use crate::{
    SetupError,
    symbols::{mover, points},
};

const RING: usize = 8;
const CENTRE: usize = RING;

/// Mū tōrere: slide a piece into the one empty point of a ring of eight and its centre.
///
/// A player who cannot move loses. By default a piece may enter the centre only from beside an enemy
/// piece on the ring, throughout the game. A move is named by the point left, from 1; the centre is 9.
///
/// ```
/// use lastmove_games::MuTorere;
/// use lastmove_graph::{Verdict, label};
///
/// let game = MuTorere::new();
/// let start = game.start();
/// assert_eq!(label(&game, &start)?.verdict(&start), Some(Verdict::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MuTorere(Variant);

/// The restrictions under which [`MuTorere`] is played, lettered as in Browne's "Which Rules for Mu Torere?".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// There is none.
    A,
    /// The opening move must leave the opponent a move.
    B,
    /// A piece may move only if it is next to an enemy piece. That the centre is next to every point
    /// of the ring is our own choice.
    C,
    /// As in `E`, but only in the first two turns. That this means two each is our own choice.
    D,
    /// A piece may enter the centre only from beside an enemy piece on the ring.
    #[default]
    E,
}

/// The pieces of [`MuTorere`], and who is to move.
///
/// As text it is the ring, the centre, a comma and the mover. The opening is
/// `xxxxoooo.,x`. While an opening restriction lasts, another comma and its plies follow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MuTorerePosition {
    pub(crate) points: [Option<Player>; RING + 1],
    mover: Player,
    restricted_plies: u8,
}

shown_and_stored_as_text!(MuTorerePosition);

impl MuTorere {
    /// The usual rules.
    pub const fn new() -> Self {
        Self(Variant::E)
    }

    /// The game under another restriction.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self(variant)
    }

    /// The opening position, with any opening restriction of these rules in force.
    pub fn start(&self) -> MuTorerePosition {
        let restricted_plies = match self.0 {
            Variant::B => 1,
            Variant::D => 4,
            _ => 0,
        };
        let points = std::array::from_fn(|point| (point < RING).then(|| Player::BOTH[point / 4]));
        MuTorerePosition { points, mover: Player::Left, restricted_plies }
    }

    /// All 1,260 positions with no opening restriction, including those that play cannot reach.
    pub fn positions(&self) -> impl Iterator<Item = MuTorerePosition> + use<> {
        let colourings = (0..=u8::MAX).filter(|lefts| lefts.count_ones() == 4);
        colourings.flat_map(|lefts| {
            (0..=CENTRE).flat_map(move |empty| {
                let owner = |piece: usize| {
                    if lefts >> piece & 1 == 1 { Player::Left } else { Player::Right }
                };
                let points = std::array::from_fn(|point| {
                    (point != empty).then(|| owner(point - usize::from(point > empty)))
                });
                Player::BOTH.map(|mover| MuTorerePosition { points, mover, restricted_plies: 0 })
            })
        })
    }

    fn slides(self, position: MuTorerePosition) -> impl Iterator<Item = MuTorerePosition> {
        let MuTorerePosition { points, mover, restricted_plies } = position;
        let empty = position.empty();
        let enemy = Some(mover.opponent());
        let beside = |point: usize| [(point + 1) % RING, (point + RING - 1) % RING];
        let is_by_enemy = move |from| beside(from).iter().any(|&point| points[point] == enemy);
        let is_allowed = move |from| match self.0 {
            Variant::C => from == CENTRE || points[CENTRE] == enemy || is_by_enemy(from),
            Variant::D if restricted_plies > 0 => empty != CENTRE || is_by_enemy(from),
            Variant::E => empty != CENTRE || is_by_enemy(from),
            _ => true,
        };
        let can_slide = move |&from: &usize| {
            points[from] == Some(mover)
                && (from.max(empty) == CENTRE || beside(empty).contains(&from))
                && is_allowed(from)
        };
        (0..=CENTRE).filter(can_slide).map(move |from| {
            let mut points = points;
            points.swap(from, empty);
            MuTorerePosition {
                points,
                mover: mover.opponent(),
                restricted_plies: restricted_plies.saturating_sub(1),
            }
        })
    }
}

impl MuTorerePosition {
    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    fn empty(&self) -> usize {
        self.points.iter().position(Option::is_none).unwrap_or(CENTRE)
    }
}

impl Game for MuTorere {
    type Position = MuTorerePosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &MuTorerePosition) -> impl Iterator<Item = MuTorerePosition> {
        let must_leave_a_move = self.0 == Variant::B && position.restricted_plies > 0;
        self.slides(*position)
            .filter(move |&child| !must_leave_a_move || self.slides(child).next().is_some())
    }

    fn move_name(&self, _: &MuTorerePosition, child: &MuTorerePosition) -> Option<String> {
        Some((child.empty() + 1).to_string())
    }

    fn representative(&self, position: MuTorerePosition) -> MuTorerePosition {
        let mut mirrored = position;
        mirrored.points[..RING].reverse();
        let turned = |mut image: MuTorerePosition, turn| {
            image.points[..RING].rotate_left(turn);
            image
        };
        (0..RING)
            .flat_map(|turn| [turned(position, turn), turned(mirrored, turn)])
            .fold(position, Ord::min)
    }
}

impl FromStr for MuTorerePosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut fields = text.splitn(3, ',');
        let points = points(fields.next().unwrap_or_default())?;
        let mover = mover(fields.next().unwrap_or("x"))?;
        let has_four = |player| points.iter().filter(|&&point| point == Some(player)).count() == 4;
        match (points[..].try_into(), fields.next().map_or(Ok(0), |plies| plies.trim().parse())) {
            (Ok(points), Ok(restricted_plies)) if Player::BOTH.into_iter().all(has_four) => {
                Ok(Self { points, mover, restricted_plies })
            }
            _ => Err(SetupError::new(
                "a position has four `x`, four `o` and one `.`, then the mover, as in `xxxxoooo.,x`",
            )),
        }
    }
}

impl fmt::Display for MuTorerePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", String::from_iter(self.points.map(symbol)), symbol(Some(self.mover)))?;
        if self.restricted_plies == 0 { Ok(()) } else { write!(f, ",{}", self.restricted_plies) }
    }
}
