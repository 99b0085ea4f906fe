//! How one ruleset's positions are written: as postcard's bytes.

use std::{any::Any, sync::Arc};

use lastmove_core::{
    AnyPartisanPosition, Budget, FileError,
    internal::{
        Boxed,
        saved::{Codec, Reader, Writer, unstorable},
    },
    solver::Meter,
};

use crate::{Position, Result, position::State};

type Decode = fn(&mut Reader<'_>, &mut Meter<'_>) -> Result<Box<dyn Any>, FileError>;

/// The name of a ruleset's rules, and the way to write its own type of position. The two functions are
/// all that is compiled for that type.
#[derive(Clone)]
pub(crate) struct Storage {
    ruleset: Arc<str>,
    /// For an impartial variant, whose positions are the ruleset's in boxes like this one.
    partisan: Option<AnyPartisanPosition>,
    encode: fn(&dyn Any, &mut Writer) -> Result<(), FileError>,
    decode: Decode,
}

pub(super) fn wrong_type() -> FileError {
    unstorable("a position is not of the type that its ruleset stores".into())
}

fn as_a<T: Any>(position: &dyn Any) -> Result<&T, FileError> {
    position.downcast_ref().ok_or_else(wrong_type)
}

impl Storage {
    #[cfg(feature = "serde")]
    pub(crate) fn new<P: Eq + serde::Serialize + serde::de::DeserializeOwned + Any>(
        ruleset: &str,
    ) -> Self {
        use lastmove_core::internal::saved::Postcard;

        Self {
            ruleset: ruleset.into(),
            partisan: None,
            encode: |position, writer| Postcard.encode(as_a::<P>(position)?, writer),
            decode: |reader, meter| Ok(Box::<P>::new(Postcard.decode(reader, meter)?)),
        }
    }

    pub(crate) fn of(position: &Position) -> Result<&Self, FileError> {
        let storage = position.rules.storage.as_ref();
        storage.ok_or_else(|| unstorable("its ruleset does not say how to store a position".into()))
    }

    pub(crate) fn of_impartial_variant(&self, start: &AnyPartisanPosition) -> Self {
        Self { partisan: Some(start.clone()), ..self.clone() }
    }

    pub(crate) fn ruleset(&self) -> &str {
        &self.ruleset
    }

    pub(super) fn rules(&self) -> String {
        match self.partisan {
            Some(_) => format!("impartial({})", self.ruleset),
            None => self.ruleset.to_string(),
        }
    }

    /// Makes sure that `state` can be written, and read back.
    pub(crate) fn check(&self, state: &State) -> Result<(), FileError> {
        let mut writer = Writer::default();
        self.write(state.inner(), &mut writer)?;
        let copy = self.read(&mut writer.reader(), &mut Meter::new(&Budget::unlimited()));
        if copy.ok().and_then(|copy| state.with_inner(copy)).is_some_and(|copy| copy == *state) {
            Ok(())
        } else {
            Err(unstorable("the position does not read back from postcard".into()))
        }
    }

    fn write(&self, position: &dyn Any, writer: &mut Writer) -> Result<(), FileError> {
        match self.partisan {
            Some(_) => (self.encode)(as_a::<AnyPartisanPosition>(position)?.inner(), writer),
            None => (self.encode)(position, writer),
        }
    }

    fn read(
        &self,
        reader: &mut Reader<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Any>, FileError> {
        let position = (self.decode)(reader, meter)?;
        match &self.partisan {
            Some(like) => Ok(Box::new(like.with_inner(position).ok_or_else(wrong_type)?)),
            None => Ok(position),
        }
    }
}

impl<P: Any> Codec<P> for Storage {
    fn encode(&self, position: &P, writer: &mut Writer) -> Result<(), FileError> {
        self.write(position, writer)
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<P, FileError> {
        Ok(*self.read(reader, meter)?.downcast().map_err(|_| wrong_type())?)
    }
}

/// The storage of positions that are in boxes like this one.
pub(crate) struct InBox<B>(pub(crate) B, pub(crate) Storage);

impl<B: Boxed> Codec<B> for InBox<B> {
    fn encode(&self, boxed: &B, writer: &mut Writer) -> Result<(), FileError> {
        self.1.write(boxed.inner(), writer)
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<B, FileError> {
        self.0.with_inner(self.1.read(reader, meter)?).ok_or_else(wrong_type)
    }
}
