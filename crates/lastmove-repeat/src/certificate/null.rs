//! Finds the values that a format such as JSON cannot tell from `None`.

use std::fmt;

use serde::{Serialize, Serializer, ser::Impossible};

/// Whether `value` is `None`, `()` or a unit struct, perhaps inside `Some` or a newtype.
pub(super) fn is_null(value: &impl Serialize) -> bool {
    value.serialize(OnlyNull).is_ok()
}

/// A serialiser that writes nothing, and fails at the first sign of anything but null.
struct OnlyNull;

type Probed<T = ()> = Result<T, fmt::Error>;
type Compound = Impossible<(), fmt::Error>;

macro_rules! refuse {
    ($($method:ident($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Probed<$output> {
            Err(fmt::Error)
        }
    )*};
}

impl Serializer for OnlyNull {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    fn serialize_none(self) -> Probed {
        Ok(())
    }

    fn serialize_unit(self) -> Probed {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Probed {
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Probed {
        inner.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, inner: &T) -> Probed {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: &T,
    ) -> Probed {
        Err(fmt::Error)
    }

    refuse! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u32(u32) -> ();
        serialize_u64(u64) -> ();
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_variant(&'static str, u32, &'static str) -> ();
        serialize_seq(Option<usize>) -> Compound;
        serialize_tuple(usize) -> Compound;
        serialize_tuple_struct(&'static str, usize) -> Compound;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Compound;
        serialize_map(Option<usize>) -> Compound;
        serialize_struct(&'static str, usize) -> Compound;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Compound;
    }
}
