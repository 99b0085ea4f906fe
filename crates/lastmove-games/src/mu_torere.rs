//! Mū tōrere.

use std::{fmt, str::FromStr};

use lastmove_core::{Game, Player};

use crate::{PositionError, as_text::serde_as_text, strip::symbol};

const RING: usize = 8;
const CENTRE: usize = RING;

/// Mū tōrere: slide a piece into the one empty point of a ring of eight and its centre.
///
/// A piece may enter the centre only from beside an enemy piece on the ring, throughout the game.
/// That is variant E of Browne's "Which Rules for Mu Torere?". A player who cannot move loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MuTorere;

/// The pieces of [`MuTorere`], and who is to move.
///
/// As text it is the ring, the centre, a comma and the mover. The default is the opening,
/// `xxxxoooo.,x`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MuTorerePosition {
    points: [Option<Player>; RING + 1],
    mover: Player,
}

serde_as_text!(MuTorerePosition);

impl MuTorere {
    /// The usual rules.
    pub const fn new() -> Self {
        Self
    }
}

impl MuTorerePosition {
    /// All 1,260 positions, including those that play from the opening cannot reach.
    pub fn all() -> impl Iterator<Item = Self> {
        let colourings = (0..=u8::MAX).filter(|lefts| lefts.count_ones() == 4);
        colourings.flat_map(|lefts| {
            (0..=CENTRE).flat_map(move |empty| {
                let owner = |piece: usize| {
                    if lefts >> piece & 1 == 1 { Player::Left } else { Player::Right }
                };
                let points = std::array::from_fn(|point| {
                    (point != empty).then(|| owner(point - usize::from(point > empty)))
                });
                Player::BOTH.map(|mover| Self { points, mover })
            })
        })
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.mover
    }
}

impl Default for MuTorerePosition {
    fn default() -> Self {
        let points = std::array::from_fn(|point| (point < RING).then(|| Player::BOTH[point / 4]));
        Self { points, mover: Player::Left }
    }
}

impl Game for MuTorere {
    type Position = MuTorerePosition;

    fn children(
        &self,
        &MuTorerePosition { points, mover }: &MuTorerePosition,
    ) -> impl Iterator<Item = MuTorerePosition> {
        let empty = points.iter().position(Option::is_none).unwrap_or(CENTRE);
        let beside = |point: usize| [(point + 1) % RING, (point + RING - 1) % RING];
        let can_slide = move |&from: &usize| {
            points[from] == Some(mover)
                && match empty {
                    CENTRE => beside(from).iter().any(|&point| points[point] != Some(mover)),
                    _ => from == CENTRE || beside(empty).contains(&from),
                }
        };
        (0..=CENTRE).filter(can_slide).map(move |from| {
            let mut points = points;
            points.swap(from, empty);
            MuTorerePosition { points, mover: mover.opponent() }
        })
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

const SYMBOLS: [(char, Option<Player>); 3] =
    [('x', Some(Player::Left)), ('o', Some(Player::Right)), ('.', None)];

impl FromStr for MuTorerePosition {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let read = |text: &str| -> Result<Vec<_>, _> {
            let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
            symbols
                .map(|symbol| {
                    let known = SYMBOLS.iter().find(|known| known.0 == symbol.to_ascii_lowercase());
                    known.map(|known| known.1).ok_or_else(|| {
                        PositionError::new(format!("{symbol:?} is not one of `xo.`"))
                    })
                })
                .collect()
        };
        let (points, mover) = text.split_once(',').unwrap_or((text, "x"));
        let (points, mover) = (read(points)?, read(mover)?);
        let has_four = |player| points.iter().filter(|&&point| point == Some(player)).count() == 4;
        match (points[..].try_into(), &mover[..]) {
            (Ok(points), &[Some(mover)]) if Player::BOTH.into_iter().all(has_four) => {
                Ok(Self { points, mover })
            }
            _ => Err(PositionError::new(
                "a position has four `x`, four `o` and one `.`, then the mover, as in `xxxxoooo.,x`",
            )),
        }
    }
}

impl fmt::Display for MuTorerePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", String::from_iter(self.points.map(symbol)), symbol(Some(self.mover)))
    }
}

impl fmt::Debug for MuTorerePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
