//! What the rules of a search are called in a file, and how its positions are written.
//!
//! | Rules | Name | A position is written as |
//! |---|---|---|
//! | A ruleset's | Its own | Postcard's bytes |
//! | Its impartial variant | `impartial(…)` | The position inside |
//! | An impartial term of a sum, a negated term | `as_partisan(…)`, `negated(…)` | The position inside |
//! | A sum | `sum(…, …)`, with the terms sorted by name | How many components, and for each its term's place and its position |
//! | A partisan game or a sum, in turns | `turns(…)` | The position inside, and the mover |
//! | Misère play | `misere(…)` | The position inside |

use std::collections::HashMap;

use lastmove_core::{
    AnyPartisanPosition, AnyPosition, FileError, Player,
    internal::{
        Boxed,
        archive::damaged,
        saved::{Codec, Reader, Writer},
    },
    solver::Meter,
};

use super::storage::{InBox, Storage, wrong_type};
use crate::{
    Position, Result,
    term::{Component, Convention, Situation, Term, Turn},
};

pub(crate) type AnyCodec<P> = Box<dyn Codec<P> + Send>;

pub(crate) struct Layout<P> {
    pub(super) rules: String,
    pub(crate) codec: AnyCodec<P>,
}

impl<P> Layout<P> {
    pub(crate) fn rules(&self) -> &str {
        &self.rules
    }

    pub(crate) fn of_position(
        position: &Position,
        codec: impl FnOnce(Storage) -> AnyCodec<P>,
    ) -> Result<Self, FileError> {
        let storage = Storage::of(position)?;
        Ok(Self { rules: storage.rules(), codec: codec(storage.clone()) })
    }
}

impl Layout<Vec<Component>> {
    pub(crate) fn of_sum<'t>(terms: impl Iterator<Item = &'t Term>) -> Result<Self, FileError> {
        let (rules, codec) = SumCodec::new(terms)?;
        Ok(Self { rules, codec: Box::new(codec) })
    }
}

impl Layout<Turn> {
    pub(crate) fn of_turns(situation: Situation<'_>) -> Result<Self, FileError> {
        let own = || Storage::of(&situation.terms[0].position).cloned();
        let (rules, codec) = match situation.turn() {
            Turn::Game(like) => (own()?.rules(), TurnCodec::Game(InBox(like, own()?))),
            Turn::Partisan((like, _)) => {
                (format!("turns({})", own()?.rules()), TurnCodec::Partisan(InBox(like, own()?)))
            }
            Turn::Sum(_) => {
                let (rules, codec) = SumCodec::new(situation.terms.iter())?;
                (format!("turns({rules})"), TurnCodec::Sum(codec))
            }
        };
        let rules = match situation.convention {
            Convention::Normal => rules,
            Convention::Misere => format!("misere({rules})"),
        };
        Ok(Self { rules, codec: Box::new(codec) })
    }
}

enum TurnCodec {
    Game(InBox<AnyPosition>),
    Partisan(InBox<AnyPartisanPosition>),
    Sum(SumCodec),
}

impl Codec<Turn> for TurnCodec {
    fn encode(&self, turn: &Turn, writer: &mut Writer) -> Result<(), FileError> {
        match (self, turn) {
            (Self::Game(codec), Turn::Game(position)) => codec.encode(position, writer),
            (Self::Partisan(codec), Turn::Partisan((position, mover))) => {
                codec.encode(position, writer)?;
                writer.number(*mover as u64)
            }
            (Self::Sum(codec), Turn::Sum(sum)) => {
                codec.encode(&sum.0, writer)?;
                writer.number(sum.1 as u64)
            }
            _ => Err(wrong_type()),
        }
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<Turn, FileError> {
        Ok(match self {
            Self::Game(codec) => Turn::Game(codec.decode(reader, meter)?),
            Self::Partisan(codec) => {
                Turn::Partisan((codec.decode(reader, meter)?, *reader.one_of(&Player::BOTH)?))
            }
            Self::Sum(codec) => {
                Turn::Sum(Box::new((codec.decode(reader, meter)?, *reader.one_of(&Player::BOTH)?)))
            }
        })
    }
}

enum ComponentCodec {
    Impartial(InBox<AnyPosition>),
    Partisan(InBox<AnyPartisanPosition>),
    Negated(InBox<AnyPartisanPosition>),
}

struct SumCodec {
    /// In the order of their names.
    terms: Vec<ComponentCodec>,
    places: HashMap<TermId, usize>,
}

/// The address of a term's rules, and its sign. All the components that descend from it have the same.
type TermId = (usize, bool);

fn term_id(component: &Component) -> TermId {
    let (rules, is_negated) = match component {
        Component::Impartial(position) => (position.rules(), false),
        Component::Partisan(position) => (position.rules(), false),
        Component::Negated(position) => (position.rules(), true),
    };
    (std::ptr::from_ref(rules).addr(), is_negated)
}

impl SumCodec {
    /// It comes with the name of the sum.
    fn new<'t>(terms: impl Iterator<Item = &'t Term>) -> Result<(String, Self), FileError> {
        let mut named = Vec::new();
        for term in terms {
            let storage = Storage::of(&term.position)?.clone();
            let component = term.component().ok_or_else(wrong_type)?;
            let (id, name) = (term_id(&component), storage.rules());
            let (name, codec) = match component {
                Component::Impartial(like) => (
                    format!("as_partisan({name})"),
                    ComponentCodec::Impartial(InBox(like, storage)),
                ),
                Component::Partisan(like) => (name, ComponentCodec::Partisan(InBox(like, storage))),
                Component::Negated(like) => (name, ComponentCodec::Negated(InBox(like, storage))),
            };
            named.push((
                if term.is_negated { format!("negated({name})") } else { name },
                id,
                codec,
            ));
        }
        named.sort_by(|a, b| a.0.cmp(&b.0));
        let names = Vec::from_iter(named.iter().map(|(name, ..)| &name[..])).join(", ");
        let places = named.iter().enumerate().map(|(place, &(_, id, _))| (id, place)).collect();
        let terms = named.into_iter().map(|(.., codec)| codec).collect();
        Ok((format!("sum({names})"), Self { terms, places }))
    }
}

impl Codec<Vec<Component>> for SumCodec {
    fn encode(&self, components: &Vec<Component>, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(components.len() as u64)?;
        components.iter().try_for_each(|component| {
            let place = *self.places.get(&term_id(component)).ok_or_else(wrong_type)?;
            writer.number(place as u64)?;
            match (&self.terms[place], component) {
                (ComponentCodec::Impartial(codec), Component::Impartial(it)) => {
                    codec.encode(it, writer)
                }
                (ComponentCodec::Partisan(codec), Component::Partisan(it))
                | (ComponentCodec::Negated(codec), Component::Negated(it)) => {
                    codec.encode(it, writer)
                }
                _ => Err(wrong_type()),
            }
        })
    }

    fn decode(
        &self,
        reader: &mut Reader<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Component>, FileError> {
        let count = reader.number()?;
        if count > self.terms.len() as u64 {
            return Err(damaged("a sum has too many terms"));
        }
        let component = |_| match reader.one_of(&self.terms)? {
            ComponentCodec::Impartial(codec) => {
                codec.decode(reader, meter).map(Component::Impartial)
            }
            ComponentCodec::Partisan(codec) => codec.decode(reader, meter).map(Component::Partisan),
            ComponentCodec::Negated(codec) => codec.decode(reader, meter).map(Component::Negated),
        };
        (0..count).map(component).collect()
    }
}
