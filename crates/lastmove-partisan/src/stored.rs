//! Values and numbers through serde.

use lastmove_core::{
    Budget, Nimber, Player,
    internal::{FormatVersion, Table},
    solver::deepen,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Dyadic, Value,
    form::{engine::Engine, node::UpStar},
    notation::Sorter,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Value")]
struct Stored {
    version: FormatVersion<1>,
    games: Vec<StoredGame>,
    value: Term,
}

/// A number, plus the game at this index if there is one.
#[derive(Serialize, Deserialize)]
struct Term(Dyadic, Option<usize>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredGame {
    UpStar(Dyadic, Nimber),
    Options(Vec<Term>, Vec<Term>),
}

#[derive(Default)]
struct Writer {
    games: Vec<StoredGame>,
    indices: Table<u64, usize>,
    sorter: Sorter,
}

impl Writer {
    fn term(&mut self, value: &Value) -> Term {
        let index = value.node.as_ref().map(|node| {
            if let Some(&index) = self.indices.get(&node.id) {
                return index;
            }
            let centred = Value { number: Dyadic::ZERO, node: value.node.clone() };
            let mut side = |player| {
                self.sorter
                    .options(&centred, player)
                    .iter()
                    .map(|option| deepen(|| self.term(option)))
                    .collect()
            };
            let game = match node.up_star.as_deref() {
                Some(UpStar { ups, nimber }) => StoredGame::UpStar(ups.clone(), *nimber),
                None => StoredGame::Options(side(Player::Left), side(Player::Right)),
            };
            self.indices.insert(node.id, self.games.len());
            self.games.push(game);
            self.games.len() - 1
        });
        Term(value.number.clone(), index)
    }
}

/// Writes each distinct follower once, so the size is proportional to the value's graph.
///
/// The fields are `version` (1), `games` and `value`. A term is a number, as text, and the index of
/// an earlier game or none. A game is `up_star` with its ups and nimber, or `options` with Left's
/// terms and Right's. Equal values are always written alike.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer = Writer::default();
        let value = writer.term(self);
        Stored { version: FormatVersion, games: writer.games, value }.serialize(serializer)
    }
}

/// Simplifies what it reads, within the default budget, so no file can make a value that is not
/// canonical.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { games, value, .. } = Stored::deserialize(deserializer)?;
        let budget = Budget::default();
        let mut engine = Engine::new(&budget);
        let read = |earlier: &[Self], Term(number, index): &Term| match index {
            None => Ok(number.clone().into()),
            Some(index) => match earlier.get(*index) {
                Some(game) => Ok(game.clone().plus_number(number)),
                None => Err(D::Error::custom(format!("game {index} is used before it is given"))),
            },
        };
        let mut earlier = Vec::new();
        for game in games {
            earlier.push(match game {
                StoredGame::UpStar(ups, nimber) if ups.is_integer() => {
                    UpStar { ups, nimber }.into_value()
                }
                StoredGame::UpStar(ups, _) => {
                    return Err(D::Error::custom(format!("{ups} is not a whole number of ups")));
                }
                StoredGame::Options(left, right) => {
                    let side = |terms: &[Term]| {
                        terms.iter().map(|term| read(&earlier, term)).collect::<Result<Vec<_>, _>>()
                    };
                    engine.value_of(&side(&left)?, &side(&right)?).map_err(D::Error::custom)?
                }
            });
        }
        read(&earlier, &value)
    }
}

/// Writes the number as it prints.
impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dyadic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
