//! Tsuro for two players, with nothing hidden.

mod diagram;
#[cfg(feature = "serde")]
mod stored;
mod tile;

use std::fmt;

use lastmove_core::{Game, Player, Verdict, internal::set_bits};
use smallvec::{SmallVec, smallvec};

use self::tile::DISTINCT_TILES;
use crate::{SetupError, grid::Square};

pub use tile::Tile;

const MOST_SIDE: usize = 15;
const WHOLE_SET: u64 = (1 << DISTINCT_TILES) - 1;

/// Where the tiles of a game of [`Tsuro`] come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Supply {
    /// The mover takes any of the 35 tiles that is unused.
    Pool,
    /// The mover takes any tile, however often it has been used.
    Unlimited,
    /// The first tiles of `pile` are dealt face up, `hand` to Left and then as many to Right. After
    /// each move the mover draws the next.
    OpenHands {
        /// The tiles in a full hand.
        hand: usize,
        /// Different tiles, in the order in which they are drawn.
        pile: Vec<Tile>,
    },
}

/// Tom McMurchie's Tsuro: lay a tile, turned any way, on the square that your marker faces. Each
/// marker facing that square follows its path, and is out if it reaches the rim. You may put your
/// own out only if every placement would.
///
/// The published game has hidden hands. This form, for two players with nothing hidden, is our own
/// choice: Left starts, a lone survivor wins, and it is a draw if both go out together or the mover
/// has no tile. A move is named by its [`Tile`].
///
/// ```
/// use lastmove_games::{tsuro::Supply, Tsuro};
/// use lastmove_search::{Verdict, verdict};
///
/// // The markers face the same square, so the first tile can send Right's to the rim.
/// let game = Tsuro::new(2, 2, Supply::Pool)?;
/// assert_eq!(verdict(&game, &game.start([0, 1])?)?, Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tsuro {
    rows: usize,
    columns: usize,
    supply: Supply,
    has_ties: bool,
}

/// The empty square that a marker faces, and the port by which it will enter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Marker {
    square: u8,
    port: u8,
}

/// The tiles, markers and hands of a game of [`Tsuro`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TsuroPosition {
    tiles: SmallVec<[Option<Tile>; 16]>,
    columns: u8,
    markers: [Option<Marker>; 2],
    /// The kinds of tile that each player may lay.
    hands: [u64; 2],
    /// How many tiles have left the pile.
    drawn: u8,
    mover: Player,
}

fn kinds(tiles: &[Tile]) -> u64 {
    tiles.iter().fold(0, |kinds, tile| kinds | 1 << tile.kind())
}

impl Tsuro {
    /// The game on a board of this size. The published one is 6×6.
    ///
    /// # Errors
    /// If a side is not from 1 to 15, or a pile has a tile twice or is too small for the hands.
    pub fn new(rows: usize, columns: usize, supply: Supply) -> Result<Self, SetupError> {
        if rows.min(columns) == 0 || rows.max(columns) > MOST_SIDE {
            return Err(SetupError::new(format!(
                "a Tsuro board has sides of 1 to {MOST_SIDE}, not {rows}x{columns}"
            )));
        }
        if let Supply::OpenHands { hand, pile } = &supply
            && (kinds(pile).count_ones() as usize != pile.len() || *hand > pile.len() / 2)
        {
            return Err(SetupError::new(format!(
                "the pile must have different tiles, enough for two hands of {hand}"
            )));
        }
        Ok(Self { rows, columns, supply, has_ties: true })
    }

    /// The game in normal play: you may never put your own marker out, and you lose if you have no
    /// marker or no move.
    #[must_use]
    pub fn without_ties(self) -> Self {
        Self { has_ties: false, ..self }
    }

    /// The empty board, with Left's marker and Right's on these ports of the rim. The ports are
    /// numbered clockwise from 0, which is the leftmost of the top side.
    ///
    /// # Errors
    /// If the ports are the same, or past the last.
    pub fn start(&self, ports: [usize; 2]) -> Result<TsuroPosition, SetupError> {
        let (rows, columns) = (self.rows, self.columns);
        let sides = [
            Vec::from_iter(0..columns),
            (1..=rows).map(|row| row * columns - 1).collect(),
            ((rows - 1) * columns..rows * columns).rev().collect(),
            (0..rows).rev().map(|row| row * columns).collect(),
        ];
        let rim: Vec<_> = (0..)
            .step_by(2)
            .zip(sides)
            .flat_map(|(first, squares): (u8, _)| {
                squares.into_iter().flat_map(move |square| {
                    [first, first + 1].map(|port| Marker { square: square as u8, port })
                })
            })
            .collect();
        if ports[0] == ports[1] || ports[0].max(ports[1]) >= rim.len() {
            return Err(SetupError::new(format!(
                "the markers start on two different ports from 0 to {}",
                rim.len() - 1
            )));
        }
        let (hands, drawn) = match &self.supply {
            Supply::OpenHands { hand, pile } => {
                ([kinds(&pile[..*hand]), kinds(&pile[*hand..2 * hand])], 2 * *hand as u8)
            }
            _ => ([WHOLE_SET; 2], 0),
        };
        let tiles = smallvec![None; rows * columns];
        let markers = ports.map(|port| Some(rim[port]));
        Ok(TsuroPosition {
            tiles,
            columns: columns as u8,
            markers,
            hands,
            drawn,
            mover: Player::Left,
        })
    }

    fn after(&self, position: &TsuroPosition, square: u8, kind: u32, tile: Tile) -> TsuroPosition {
        let mut child = TsuroPosition { mover: position.mover.opponent(), ..position.clone() };
        child.tiles[usize::from(square)] = Some(tile);
        child.markers = child.markers.map(|marker| child.follow(marker?));
        match &self.supply {
            Supply::Unlimited => {}
            Supply::Pool => child.hands = child.hands.map(|hand| hand & !(1 << kind)),
            Supply::OpenHands { pile, .. } => {
                let next = pile
                    .get(usize::from(child.drawn)..=usize::from(child.drawn))
                    .unwrap_or_default();
                child.hands[position.mover as usize] ^= 1 << kind | kinds(next);
                child.drawn += next.len() as u8;
            }
        }
        child
    }
}

impl TsuroPosition {
    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The empty square that `player`'s marker faces and the port by which it will enter, unless
    /// it is out.
    pub fn marker(&self, player: Player) -> Option<(Square, u8)> {
        let Marker { square, port } = self.markers[player as usize]?;
        Some((Square::new((square / self.columns).into(), (square % self.columns).into()), port))
    }

    /// Where the marker comes to rest, unless it reaches the rim.
    fn follow(&self, mut marker: Marker) -> Option<Marker> {
        while let Some(tile) = *self.tiles.get(usize::from(marker.square))? {
            marker = self.beyond(marker.square, tile.exit(marker.port))?;
        }
        Some(marker)
    }

    /// What a marker faces on leaving `square` by `exit`. The square may be below the last row.
    #[inline]
    fn beyond(&self, square: u8, exit: u8) -> Option<Marker> {
        const FACING: [u8; 8] = [5, 4, 7, 6, 1, 0, 3, 2];
        let columns = self.columns;
        let square = match exit / 2 {
            0 => square.checked_sub(columns)?,
            1 => Some(square + 1).filter(|next| next % columns != 0)?,
            2 => square + columns,
            _ => (!square.is_multiple_of(columns)).then(|| square - 1)?,
        };
        Some(Marker { square, port: FACING[usize::from(exit)] })
    }
}

impl Game for Tsuro {
    type Position = TsuroPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &TsuroPosition) -> impl Iterator<Item = TsuroPosition> {
        let side = position.mover as usize;
        let faced = position.markers[side]
            .filter(|_| !self.has_ties || position.markers[1 - side].is_some());
        let all = move || {
            let kinds = faced.into_iter().flat_map(move |marker| {
                set_bits(position.hands[side]).map(move |kind| (marker, kind))
            });
            kinds.flat_map(move |(marker, kind)| {
                Tile::rotations_of(kind as usize)
                    .map(move |tile| self.after(position, marker.square, kind, tile))
            })
        };
        let must_survive = !self.has_ties || all().any(|child| child.markers[side].is_some());
        all().filter(move |child| !must_survive || child.markers[side].is_some())
    }

    fn ending(&self, position: &TsuroPosition) -> Verdict {
        match [position.mover, position.mover.opponent()]
            .map(|player| position.markers[player as usize].is_some())
        {
            _ if !self.has_ties => Verdict::Loss,
            [true, false] => Verdict::Win,
            [false, true] => Verdict::Loss,
            _ => Verdict::Draw,
        }
    }

    /// A move that puts the opponent out is all that need be tried.
    fn candidates(&self, position: &TsuroPosition) -> impl Iterator<Item = TsuroPosition> {
        let wins = |child: &TsuroPosition| {
            child.markers[child.mover as usize].is_none()
                && child.markers[position.mover as usize].is_some()
        };
        let winning = self.children(position).find(wins);
        let others = winning.is_none().then(|| self.children(position));
        winning.into_iter().chain(others.into_iter().flatten())
    }

    fn move_name(&self, position: &TsuroPosition, child: &TsuroPosition) -> Option<String> {
        let square = position.markers[position.mover as usize]?.square;
        child.tiles.get(usize::from(square))?.map(|tile| format!("{tile:?}"))
    }
}

/// The tiles by rows, then where each marker will enter, then the mover.
impl fmt::Debug for TsuroPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tile = |tile: &Option<Tile>| tile.map_or("_".into(), |tile| format!("{tile:?}"));
        let rows = self
            .tiles
            .chunks(self.columns.into())
            .map(|row| row.iter().map(tile).collect::<Vec<_>>().join(" "));
        let [left, right] = Player::BOTH.map(|player| {
            self.marker(player).map_or("out".into(), |(square, port)| format!("{square}:{port}"))
        });
        write!(
            f,
            "{}; x {left}, o {right}; {} to move",
            rows.collect::<Vec<_>>().join("|"),
            self.mover
        )
    }
}
