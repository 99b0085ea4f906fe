//! How the positions of a search are written, and what its rules are called.
//!
//! A sum, or a game under misère play, is searched in boxes within boxes, with the rulesets' own
//! positions innermost. Every position of a search is nested as its start is. So the start is opened
//! once, layer by layer, and that gives both the way to write a position and the name of the rules.
//!
//! | Rules | Name | A position is written as |
//! |---|---|---|
//! | A ruleset's | Its own | Postcard's bytes |
//! | [`Misere`], [`Negated`], [`AsPartisan`] | `misere(…)`, `negated(…)`, `as_partisan(…)` | The position inside |
//! | [`ImpartialVariant`] | `impartial(…)` | The position inside |
//! | [`Turns`] | `turns(…)` | The position inside, and the mover |
//! | [`SumOf`] | `sum(…, …)`, with the terms sorted by name | How many components, and for each its term's place and its position |

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::Arc,
};

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AsPartisan, Budget, FileError, Misere,
    Negated, Player, SumOf, Turns,
    internal::{
        Boxed, Meter,
        saved::{Codec, Filed, Reader, Writer, unstorable},
    },
};
use lastmove_partisan::compound::ImpartialVariant;

use crate::{Form, Position};

/// Tells the rules of one boxed position, and of all that descend from it, from any others alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RulesId(usize);

impl RulesId {
    pub(super) fn of(form: &Form) -> Self {
        match form {
            Form::Partisan(start) => Self::of_boxed(start),
            Form::Scoring(start) => Self::of_boxed(start),
            Form::Impartial(start) | Form::InTurns(start) | Form::Loopy(start) => {
                Self::of_boxed(start)
            }
        }
    }

    fn of_boxed(position: &impl Boxed) -> Self {
        Self(std::ptr::from_ref(position.rules()).addr())
    }
}

/// The name of a ruleset's rules, and the way to write its own type of position. The two functions are
/// all that is compiled for that type.
#[derive(Clone)]
pub(crate) struct Storage {
    rules: Arc<str>,
    position_type: TypeId,
    encode: fn(&dyn Any, &mut Writer) -> Filed,
    decode: fn(&mut Reader<'_>, &mut Meter<'_>) -> Filed<Box<dyn Any>>,
}

impl Storage {
    #[cfg(feature = "serde")]
    pub(crate) fn new<P: Eq + serde::Serialize + serde::de::DeserializeOwned + Any>(
        rules: &str,
    ) -> Self {
        use lastmove_core::internal::saved::Postcard;

        Self {
            rules: rules.into(),
            position_type: TypeId::of::<P>(),
            encode: |position, writer| Postcard.encode(as_a::<P>(position)?, writer),
            decode: |reader, meter| Ok(Box::<P>::new(Postcard.decode(reader, meter)?)),
        }
    }

    pub(super) fn rules(&self) -> &str {
        &self.rules
    }
}

/// Makes sure that `position` can be written, and read back.
pub(super) fn check(position: &Position) -> Filed {
    let storage = position
        .storage()
        .ok_or_else(|| unstorable("its ruleset does not say how to store a position".into()))?;
    match position.form() {
        Form::Partisan(start) => check_boxed(start, &storage),
        Form::Scoring(start) => check_boxed(start, &storage),
        Form::Impartial(start) | Form::InTurns(start) | Form::Loopy(start) => {
            match start.downcast_ref::<AnyPartisanPosition>() {
                Some(partisan) if start.rules().is::<ImpartialVariant<AnyPartisan>>() => {
                    check_boxed(partisan, &storage)
                }
                _ => check_boxed(start, &storage),
            }
        }
    }
}

fn check_boxed<B: Boxed + Eq>(start: &B, storage: &Storage) -> Filed {
    let mut writer = Writer::default();
    (storage.encode)(start.inner(), &mut writer)?;
    let copy = (storage.decode)(&mut writer.reader(), &mut Meter::new(&Budget::unlimited()));
    if copy.ok().and_then(|copy| start.with_inner(copy)).is_some_and(|copy| copy == *start) {
        Ok(())
    } else {
        Err(unstorable("the position does not read back from postcard".into()))
    }
}

pub(super) struct Layout {
    rules: String,
    shape: Shape,
}

enum Shape {
    Own(Storage),
    /// A box with the rules of this one, around another shape.
    Game(AnyPosition, Box<Shape>),
    Partisan(AnyPartisanPosition, Box<Shape>),
    WithMover(Box<Shape>),
    Sum {
        terms: Vec<Shape>,
        places: HashMap<RulesId, usize>,
    },
}

type Terms = HashMap<RulesId, Storage>;

fn wrong_type() -> FileError {
    unstorable("a position is not of the type that its ruleset stores".into())
}

fn as_a<T: Any>(position: &dyn Any) -> Filed<&T> {
    position.downcast_ref().ok_or_else(wrong_type)
}

impl Layout {
    pub(super) fn rules(&self) -> &str {
        &self.rules
    }

    /// `own` is the storage of the ruleset that `game` belongs to, if it belongs to one.
    pub(super) fn of(
        game: &dyn Any,
        start: &dyn Any,
        own: Option<&Storage>,
        terms: &Terms,
    ) -> Filed<Self> {
        let inside = |game: &dyn Any, start| Self::of(game, start, None, terms);
        if let Some(storage) = own.filter(|storage| storage.position_type == start.type_id()) {
            Ok(Self { rules: storage.rules().into(), shape: Shape::Own(storage.clone()) })
        } else if game.is::<AnyGame>() {
            Self::of_boxed(as_a(start)?, Shape::Game, terms)
        } else if game.is::<AnyPartisan>() {
            Self::of_boxed(as_a(start)?, Shape::Partisan, terms)
        } else if game.is::<Misere<AnyGame>>() {
            Ok(inside(&AnyGame, start)?.within("misere"))
        } else if game.is::<AsPartisan<AnyGame>>() {
            Ok(inside(&AnyGame, start)?.within("as_partisan"))
        } else if game.is::<Negated<AnyPartisan>>() {
            Ok(inside(&AnyPartisan, start)?.within("negated"))
        } else if game.is::<ImpartialVariant<AnyPartisan>>() {
            // The variant has the storage of the partisan position that is inside it.
            let partisan = as_a::<AnyPartisanPosition>(start)?;
            let Self { rules, shape } =
                Self::of(partisan.rules(), partisan.inner(), own, terms)?.within("impartial");
            Ok(Self { rules, shape: Shape::Partisan(partisan.clone(), shape.into()) })
        } else if game.is::<Turns<AnyPartisan>>() {
            let (position, _) = as_a::<(AnyPartisanPosition, Player)>(start)?;
            let Self { rules, shape } = inside(&AnyPartisan, position)?.within("turns");
            Ok(Self { rules, shape: Shape::WithMover(shape.into()) })
        } else if game.is::<SumOf<AnyPartisan>>() {
            Self::of_sum(as_a::<Vec<_>>(start)?, terms)
        } else {
            Err(unstorable("these rules have no name".into()))
        }
    }

    fn of_boxed<B: Boxed>(
        start: &B,
        boxed: fn(B, Box<Shape>) -> Shape,
        terms: &Terms,
    ) -> Filed<Self> {
        let own = terms.get(&RulesId::of_boxed(start));
        let Self { rules, shape } = Self::of(start.rules(), start.inner(), own, terms)?;
        Ok(Self { rules, shape: boxed(start.clone(), shape.into()) })
    }

    fn of_sum(components: &[AnyPartisanPosition], terms: &Terms) -> Filed<Self> {
        let mut layouts = Vec::new();
        for component in components {
            layouts.push((
                RulesId::of_boxed(component),
                Self::of(&AnyPartisan, component, None, terms)?,
            ));
        }
        layouts.sort_by(|a, b| a.1.rules.cmp(&b.1.rules));
        let rules = Vec::from_iter(layouts.iter().map(|(_, layout)| layout.rules())).join(", ");
        let places = layouts.iter().enumerate().map(|(place, &(id, _))| (id, place)).collect();
        let terms = layouts.into_iter().map(|(_, layout)| layout.shape).collect();
        Ok(Self { rules, shape: Shape::Sum { terms, places } }.within("sum"))
    }

    fn within(self, adapter: &str) -> Self {
        Self { rules: format!("{adapter}({})", self.rules), ..self }
    }
}

impl Shape {
    fn encode(&self, position: &dyn Any, writer: &mut Writer) -> Filed {
        match self {
            Self::Own(storage) => (storage.encode)(position, writer),
            Self::Game(_, inner) => inner.encode(as_a::<AnyPosition>(position)?.inner(), writer),
            Self::Partisan(_, inner) => {
                inner.encode(as_a::<AnyPartisanPosition>(position)?.inner(), writer)
            }
            Self::WithMover(inner) => {
                let (position, mover) = as_a::<(AnyPartisanPosition, Player)>(position)?;
                inner.encode(position, writer)?;
                writer.number(*mover as u64)
            }
            Self::Sum { terms, places } => {
                let components = as_a::<Vec<AnyPartisanPosition>>(position)?;
                writer.number(components.len() as u64)?;
                components.iter().try_for_each(|component| {
                    let place =
                        *places.get(&RulesId::of_boxed(component)).ok_or_else(wrong_type)?;
                    writer.number(place as u64)?;
                    terms[place].encode(component, writer)
                })
            }
        }
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Filed<Box<dyn Any>> {
        Ok(match self {
            Self::Own(storage) => (storage.decode)(reader, meter)?,
            Self::Game(start, inner) => {
                Box::new(start.with_inner(inner.decode(reader, meter)?).ok_or_else(wrong_type)?)
            }
            Self::Partisan(start, inner) => {
                Box::new(start.with_inner(inner.decode(reader, meter)?).ok_or_else(wrong_type)?)
            }
            Self::WithMover(inner) => {
                let position: AnyPartisanPosition = inner.decode_as(reader, meter)?;
                Box::new((position, *reader.one_of(&Player::BOTH)?))
            }
            Self::Sum { terms, .. } => {
                let count = reader.number()?;
                if count > terms.len() as u64 {
                    return Err(lastmove_core::internal::archive::damaged(
                        "a sum has too many terms",
                    ));
                }
                let components = (0..count).map(|_| reader.one_of(terms)?.decode_as(reader, meter));
                Box::new(components.collect::<Filed<Vec<AnyPartisanPosition>>>()?)
            }
        })
    }

    fn decode_as<P: Any>(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Filed<P> {
        Ok(*self.decode(reader, meter)?.downcast().map_err(|_| wrong_type())?)
    }
}

impl<P: Any> Codec<P> for Layout {
    fn encode(&self, position: &P, writer: &mut Writer) -> Filed {
        self.shape.encode(position, writer)
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Filed<P> {
        self.shape.decode_as(reader, meter)
    }
}
