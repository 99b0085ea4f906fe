//! The values of a saved table, each once.
//!
//! A value is written after all that it refers to, and they are named by their places in the list.
//! It begins with a number for its form:
//!
//! | Form | Followed by |
//! |---|---|
//! | 0, a number | Its text |
//! | 1, an up-star | The place of its number of ups, and its nimber |
//! | 2, a game with options | For Left and then for Right, how many options, and their places |
//! | 3, a number plus one of those | The places of both |

#![allow(clippy::missing_errors_doc, reason = "it is not public API")]

use lastmove_core::{
    FileError, Nimber, Player,
    internal::{
        Table,
        archive::damaged,
        saved::{Reader, Writer},
    },
    solver::{Meter, deepen},
};

use crate::{
    Dyadic, Value,
    form::{engine::Engine, node::UpStar},
};

const NUMBER: u64 = 0;
const UP_STAR: u64 = 1;
const OPTIONS: u64 = 2;
const TRANSLATE: u64 = 3;

/// Writes a list of values.
#[derive(Debug, Default)]
pub struct ValueWriter {
    section: Writer,
    places: Table<Value, u64>,
}

impl From<ValueWriter> for Writer {
    fn from(values: ValueWriter) -> Self {
        values.section
    }
}

impl ValueWriter {
    /// Writes `value` after its followers, unless it has been written.
    pub fn place_of(&mut self, value: &Value) -> Result<u64, FileError> {
        if let Some(&place) = self.places.get(value) {
            return Ok(place);
        }
        deepen(|| self.write(value))?;
        let place = self.places.len() as u64;
        self.places.insert(value.clone(), place);
        Ok(place)
    }

    fn write(&mut self, value: &Value) -> Result<(), FileError> {
        let Some(node) = &value.node else {
            self.section.number(NUMBER)?;
            return self.section.bytes(value.number.to_string().as_bytes());
        };
        let numbers = if !value.number.is_zero() {
            let centred = Value { number: Dyadic::ZERO, node: value.node.clone() };
            vec![TRANSLATE, self.place_of(&value.number.clone().into())?, self.place_of(&centred)?]
        } else if let Some(UpStar { ups, nimber }) = node.up_star.as_deref() {
            vec![UP_STAR, self.place_of(&ups.clone().into())?, nimber.get()]
        } else {
            let mut numbers = vec![OPTIONS];
            for player in Player::BOTH {
                let options = node.listed_options(player).expect("only up-stars list theirs late");
                numbers.push(options.len() as u64);
                for option in options {
                    numbers.push(self.place_of(option)?);
                }
            }
            numbers
        };
        numbers.into_iter().try_for_each(|number| self.section.number(number))
    }
}

/// Simplifies what it reads, so no file can make a value that is not canonical.
pub fn read_values(section: &Writer, meter: &mut Meter<'_>) -> Result<Vec<Value>, FileError> {
    let budget = meter.lend();
    let mut engine = Engine::new(&budget);
    let mut reader = section.reader();
    let mut values = Vec::new();
    while !reader.is_empty() {
        engine.meter.step()?;
        let value = read_value(&mut reader, &values, &mut engine)?;
        // A few bytes can make a huge number, so memory is checked after every value.
        engine.meter.require(size_of::<Value>() as u64)?;
        meter.push(&mut values, value)?;
    }
    Ok(values)
}

fn read_value(
    reader: &mut Reader<'_>,
    earlier: &[Value],
    engine: &mut Engine<'_>,
) -> Result<Value, FileError> {
    Ok(match reader.number()? {
        NUMBER => {
            let number = str::from_utf8(reader.bytes()?).ok().and_then(|text| text.parse().ok());
            Dyadic::into(number.ok_or_else(|| damaged("a number cannot be read"))?)
        }
        UP_STAR => {
            let ups = reader.one_of(earlier)?;
            if !ups.is_integer() {
                return Err(damaged("a number of ups is not whole"));
            }
            UpStar { ups: ups.number.clone(), nimber: Nimber::new(reader.number()?) }.into_value()
        }
        OPTIONS => {
            let mut sides = [Vec::new(), Vec::new()];
            for side in &mut sides {
                for _ in 0..reader.number()? {
                    engine.meter.push(side, reader.one_of(earlier)?)?;
                }
            }
            let [lefts, rights] =
                sides.each_ref().map(|side| side.iter().copied().map(Value::view));
            let value = engine.canonical(lefts, rights)?;
            sides.iter().for_each(|side| engine.meter.release(side));
            value
        }
        TRANSLATE => {
            let number = reader.one_of(earlier)?;
            if number.node.is_some() {
                return Err(damaged("a game stands where a number should"));
            }
            reader.one_of(earlier)?.clone().plus_number(&number.number)
        }
        _ => return Err(damaged("a value is of no known form")),
    })
}
