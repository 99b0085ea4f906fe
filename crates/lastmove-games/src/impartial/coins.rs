//! Turning Turtles, Mock Turtles and Ruler.

use std::{collections::BTreeSet, fmt, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;
use lastmove_core::{Game, Nimber, internal::pad};
use lastmove_impartial::coins::{CoinGame, Turning};

use crate::{SetupError, grid::MOST_SQUARES};

/// A row of up to 4,096 coins. As text, `H` is heads and `T` tails, in either letter case.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Coins {
    heads: BTreeSet<u32>,
    length: u32,
}

shown_and_stored_as_text!(Coins);

impl Coins {
    /// The places of the heads, from 0. This is a position of any [`CoinGame`] on a row.
    pub fn heads(&self) -> &BTreeSet<u32> {
        &self.heads
    }

    /// `H` or `T` for each coin.
    pub(crate) fn faces(&self) -> impl Iterator<Item = char> {
        (0..self.length).map(|coin| if self.heads.contains(&coin) { 'H' } else { 'T' })
    }
}

impl FromStr for Coins {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut row = Self { heads: BTreeSet::new(), length: 0 };
        for face in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            if row.length as usize == MOST_SQUARES {
                return Err(SetupError::new(format!("a row has at most {MOST_SQUARES} coins")));
            }
            if !"HhTt".contains(face) {
                let place = row.length + 1;
                return Err(SetupError::new(format!(
                    "coin {place} is {face:?}, but a coin is `H` or `T`"
                )));
            }
            row.heads.extend("Hh".contains(face).then_some(row.length));
            row.length += 1;
        }
        Ok(row)
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, String::from_iter(self.faces()))
    }
}

/// A [`CoinGame`] whose nimbers have a formula. `nimber` is that of a lone head, by its number from 1, and
/// `name` names a move by the numbers of the coins that it turns.
macro_rules! coin_game {
    ($(#[$docs:meta])* $rules:ident, turning: $turning:expr, nimber: $nimber:expr, name: $name:expr) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $rules;

        impl Game for $rules {
            type Position = Coins;

            const HAS_TESTED_HOOKS: bool = true;

            fn children(&self, row: &Coins) -> impl Iterator<Item = Coins> {
                static GAME: std::sync::LazyLock<CoinGame<Turning>> =
                    std::sync::LazyLock::new(|| CoinGame($turning));
                GAME.children(&row.heads).map(|heads| Coins { heads, length: row.length })
            }

            /// The tails beyond the last head are never turned.
            fn representative(&self, row: Coins) -> Coins {
                Coins { length: row.heads.last().map_or(0, |last| last + 1), ..row }
            }

            fn known_nimber(&self, row: &Coins) -> Option<Nimber> {
                Some(row.heads.iter().map(|&head| Nimber::new($nimber(u64::from(head) + 1))).sum())
            }

            fn move_name(&self, row: &Coins, child: &Coins) -> Option<String> {
                let turned = row.heads.symmetric_difference(&child.heads);
                Some($name(&Vec::from_iter(turned.map(|coin| (coin + 1).to_string()))))
            }

            fn owned_bytes(&self, row: &Coins) -> Option<usize> {
                CoinGame($turning).owned_bytes(&row.heads)
            }
        }
    };
}

fn each_coin(turned: &[String]) -> String {
    turned.join(",")
}

fn first_and_last(turned: &[String]) -> String {
    match turned {
        [first, .., last] => format!("{first}-{last}"),
        _ => each_coin(turned),
    }
}

/// The `n`-th, from 1, of the numbers that have an odd count of ones in binary.
fn odious(n: u64) -> u64 {
    2 * (n - 1) + u64::from((n - 1).count_ones().is_multiple_of(2))
}

coin_game!(
    /// Turning Turtles: turn one or two coins, of which the rightmost goes from heads to tails.
    ///
    /// It is Nim in disguise: a head at place n, from 1, is a heap of n. The move `2,5` turns those two coins.
    ///
    /// ```
    /// use lastmove_games::TurningTurtles;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&TurningTurtles, &"HTH".parse()?)?, Nimber::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    TurningTurtles,
    turning: Turning::any(1..=2),
    nimber: std::convert::identity,
    name: each_coin
);

coin_game!(
    /// Mock Turtles: turn one, two or three coins, of which the rightmost goes from heads to tails.
    ///
    /// Lone heads are worth 1, 2, 4, 7, 8, 11 and so on: the numbers with an odd count of ones in binary.
    ///
    /// ```
    /// use lastmove_games::MockTurtles;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&MockTurtles, &"TTTH".parse()?)?, Nimber::new(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    MockTurtles,
    turning: Turning::any(1..=3),
    nimber: odious,
    name: each_coin
);

coin_game!(
    /// Ruler: turn any run of adjacent coins, of which the rightmost goes from heads to tails.
    ///
    /// A head at place n, from 1, is worth the largest power of 2 that divides n. The move `2-5` turns four coins.
    ///
    /// ```
    /// use lastmove_games::Ruler;
    /// use lastmove_impartial::{Nimber, grundy};
    ///
    /// assert_eq!(grundy(&Ruler, &"TTTTTH".parse()?)?, Nimber::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Ruler,
    turning: Turning::consecutive(1..),
    nimber: |place: u64| 1 << place.trailing_zeros(),
    name: first_and_last
);
