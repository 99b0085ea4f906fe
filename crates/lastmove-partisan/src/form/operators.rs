//! The operators that follow from those on references.

use std::{iter, ops};

use crate::{Dyadic, Value};

macro_rules! binary {
    ($type:ty, $trait:ident $method:ident, $assign_trait:ident $assign_method:ident) => {
        impl ops::$trait for $type {
            type Output = $type;

            #[inline]
            fn $method(self, other: $type) -> $type {
                ops::$trait::$method(&self, &other)
            }
        }

        impl ops::$trait<&$type> for $type {
            type Output = $type;

            #[inline]
            fn $method(self, other: &$type) -> $type {
                ops::$trait::$method(&self, other)
            }
        }

        impl ops::$trait<$type> for &$type {
            type Output = $type;

            #[inline]
            fn $method(self, other: $type) -> $type {
                ops::$trait::$method(self, &other)
            }
        }

        impl ops::$assign_trait<&$type> for $type {
            #[inline]
            fn $assign_method(&mut self, other: &$type) {
                *self = ops::$trait::$method(&*self, other);
            }
        }

        impl ops::$assign_trait for $type {
            #[inline]
            fn $assign_method(&mut self, other: $type) {
                *self = ops::$trait::$method(&*self, &other);
            }
        }
    };
}

macro_rules! group {
    ($type:ty) => {
        binary!($type, Add add, AddAssign add_assign);
        binary!($type, Sub sub, SubAssign sub_assign);

        impl ops::Neg for $type {
            type Output = $type;

            #[inline]
            fn neg(self) -> $type {
                -&self
            }
        }

        impl iter::Sum for $type {
            fn sum<I: Iterator<Item = $type>>(terms: I) -> $type {
                terms.fold(<$type>::ZERO, |total, term| total + term)
            }
        }

        impl<'a> iter::Sum<&'a $type> for $type {
            fn sum<I: Iterator<Item = &'a $type>>(terms: I) -> $type {
                terms.fold(<$type>::ZERO, |total, term| total + term)
            }
        }
    };
}

group!(Dyadic);
group!(Value);
binary!(Dyadic, Mul mul, MulAssign mul_assign);
