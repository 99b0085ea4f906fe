//! Cutcake and Maundy Cake.

use std::{fmt, iter, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;
use lastmove_core::{
    Bounds, Partisan, Player,
    internal::{letters, pad},
};

use crate::SetupError;

const LONGEST_SIDE: u16 = 4096;

/// Cutcake: Left cuts a cake in two between its columns, and Right between its rows.
///
/// The move `av3` cuts cake `a` vertically after its third column, and `ah2` horizontally after its second row.
/// The first piece keeps the letter, and the other takes the next that is free.
///
/// ```
/// use lastmove_games::Cutcake;
/// use lastmove_partisan::value;
///
/// assert_eq!(value(&Cutcake, &"2x6".parse()?)?.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cutcake;

/// Maundy Cake: as [`Cutcake`], but a move cuts a cake into two or more equal pieces.
///
/// A move is named by its first cut, so `av3` makes pieces of three columns each.
///
/// ```
/// use lastmove_games::MaundyCake;
/// use lastmove_partisan::value;
///
/// assert_eq!(value(&MaundyCake, &"1x12".parse()?)?.to_string(), "10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MaundyCake;

/// Rectangular cakes, with up to 4,096 squares on a side. As text each is its rows and columns: `2x6,3x3`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cakes(Vec<Cake>);

shown_and_stored_as_text!(Cakes);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cake {
    pub(crate) rows: u16,
    pub(crate) columns: u16,
}

impl Cake {
    const CRUMB: Self = Self { rows: 1, columns: 1 };

    /// The side that `player` shortens.
    pub(crate) fn length(self, player: Player) -> u16 {
        if player == Player::Left { self.columns } else { self.rows }
    }

    fn with_length(self, player: Player, length: u16) -> Self {
        match player {
            Player::Left => Self { columns: length, ..self },
            Player::Right => Self { rows: length, ..self },
        }
    }

    fn turned(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

impl Cakes {
    /// The rows and the columns of each cake.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = [u16; 2]> {
        self.0.iter().map(|cake| [cake.rows, cake.columns])
    }

    pub(crate) fn cakes(&self) -> &[Cake] {
        &self.0
    }
}

/// What tells the two games apart.
pub(crate) trait Knife {
    /// The lengths of the other pieces, if a side of this `length` may be cut after `first` squares.
    fn other_pieces(length: u16, first: u16) -> Option<impl Iterator<Item = u16>>;

    /// The value of a cake, which is an integer, by the rule in *Winning Ways*.
    fn value(cake: Cake) -> i32;
}

impl Knife for Cutcake {
    fn other_pieces(length: u16, first: u16) -> Option<impl Iterator<Item = u16>> {
        Some(iter::once(length - first))
    }

    /// Halving both sides, and rounding down, keeps the value. In a single row, every cut is a free move.
    fn value(Cake { rows, columns }: Cake) -> i32 {
        let halvings = rows.min(columns).ilog2();
        i32::from(columns >> halvings) - i32::from(rows >> halvings)
    }
}

impl Knife for MaundyCake {
    fn other_pieces(length: u16, first: u16) -> Option<impl Iterator<Item = u16>> {
        length.is_multiple_of(first).then(|| iter::repeat_n(first, usize::from(length / first) - 1))
    }

    /// Divide each side again and again by its least prime factor. Pair off the quotients of the two sides
    /// in order, and add up those that are left over.
    fn value(Cake { rows, columns }: Cake) -> i32 {
        let quotients = |side: u16| {
            let divided = |&side: &u16| {
                (2..=side).find(|&factor| side.is_multiple_of(factor)).map(|prime| side / prime)
            };
            iter::successors(Some(side), divided).skip(1).map(i32::from)
        };
        let left_over = |side, other| quotients(side).skip(quotients(other).count()).sum::<i32>();
        left_over(columns, rows) - left_over(rows, columns)
    }
}

pub(crate) fn cut_name(index: usize, player: Player, first: u16) -> String {
    format!("{}{}{first}", letters(index), if player == Player::Left { 'v' } else { 'h' })
}

fn cuts<K: Knife>(Cakes(cakes): &Cakes, player: Player) -> impl Iterator<Item = Cakes> {
    cakes.iter().enumerate().flat_map(move |(index, &cake)| {
        let length = cake.length(player);
        (1..length).filter_map(move |first| {
            let others = K::other_pieces(length, first)?;
            let mut pieces = cakes.clone();
            pieces[index] = cake.with_length(player, first);
            pieces.extend(others.map(|other| cake.with_length(player, other)));
            Some(Cakes(pieces))
        })
    })
}

macro_rules! cake_game {
    ($($rules:ident),+) => {$(
        impl Partisan for $rules {
            type Position = Cakes;

            const HAS_TESTED_HOOKS: bool = true;

            fn options(&self, cakes: &Cakes, player: Player) -> impl Iterator<Item = Cakes> {
                cuts::<Self>(cakes, player)
            }

            fn parts(&self, Cakes(cakes): Cakes) -> impl Iterator<Item = Cakes> {
                cakes.into_iter().filter(|&cake| cake != Cake::CRUMB).map(|cake| Cakes(vec![cake]))
            }

            fn representative(&self, Cakes(mut cakes): Cakes) -> Cakes {
                cakes.retain(|&cake| cake != Cake::CRUMB);
                cakes.sort_unstable();
                Cakes(cakes)
            }

            fn negative(&self, Cakes(cakes): &Cakes) -> Option<Cakes> {
                Some(Cakes(cakes.iter().map(|cake| cake.turned()).collect()))
            }

            fn bounds(&self, Cakes(cakes): &Cakes) -> Bounds {
                let value = cakes.iter().map(|&cake| f64::from(Self::value(cake))).sum();
                Bounds::at_least(value).and(Bounds::at_most(value))
            }

            fn size(&self, Cakes(cakes): &Cakes) -> Option<u32> {
                let cuts_left = |cake: &Cake| u32::from(cake.rows) * u32::from(cake.columns) - 1;
                Some(cakes.iter().map(cuts_left).fold(0, u32::saturating_add))
            }

            fn move_name(&self, cakes: &Cakes, player: Player, option: &Cakes) -> Option<String> {
                let index = iter::zip(&cakes.0, &option.0).position(|(whole, piece)| whole != piece)?;
                Some(cut_name(index, player, option.0[index].length(player)))
            }
        }
    )+};
}

cake_game!(Cutcake, MaundyCake);

impl FromStr for Cakes {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let side =
            |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
        let cake = |(size, place): (&str, usize)| {
            let sides = size.split_once(['x', 'X', '×']);
            let cake = sides.and_then(|(rows, columns)| {
                Some(Cake { rows: side(rows)?, columns: side(columns)? })
            });
            cake.ok_or_else(|| {
                SetupError::new(format!(
                    "cake {place} is `{}`, but a cake is rows `x` columns, each from 1 to {LONGEST_SIDE}",
                    size.trim()
                ))
            })
        };
        if text.trim().is_empty() {
            return Ok(Self(Vec::new()));
        }
        text.split(',').zip(1..).map(cake).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Cakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = self.sizes().map(|[rows, columns]| format!("{rows}x{columns}"));
        pad(f, Vec::from_iter(sizes).join(","))
    }
}
