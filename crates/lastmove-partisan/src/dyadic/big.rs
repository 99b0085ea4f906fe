//! The numbers that do not fit in a word.
//!
//! A [`Dyadic`] is one word, compared and hashed bit for bit, so a large number is represented by a
//! *handle*: an odd word that stands for it. Interning gives equal numbers the same handle. A second
//! table leads from a handle back to its number, and counts the `Dyadic`s that hold it.

use std::{
    cmp::Ordering,
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{self, AtomicI64},
    },
};

use lastmove_core::{
    internal::{Interner, Table},
    solver::Held,
};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Dyadic, SCALE};

/// `numerator / 2^exponent`, in lowest terms.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Big {
    pub(super) numerator: BigInt,
    pub(super) exponent: u64,
}

impl Big {
    pub(super) fn reduced(numerator: BigInt, exponent: u64) -> Self {
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// The numerator over `2^exponent`, which is at least this number's denominator.
    pub(super) fn over(&self, exponent: u64) -> BigInt {
        &self.numerator << (exponent - self.exponent)
    }

    pub(super) fn add(&self, other: &Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::reduced(self.over(exponent) + other.over(exponent), exponent)
    }

    pub(super) fn sub(&self, other: &Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::reduced(self.over(exponent) - other.over(exponent), exponent)
    }

    pub(super) fn mul(&self, other: &Self) -> Self {
        Self::reduced(&self.numerator * &other.numerator, self.exponent + other.exponent)
    }

    pub(super) fn into_dyadic(self) -> Dyadic {
        if self.exponent < SCALE.into()
            && let Some(numerator) = self.numerator.to_i64()
            && let Some(word) = numerator.checked_mul(1 << (u64::from(SCALE) - self.exponent))
        {
            return Dyadic(word);
        }
        Dyadic(hold(self))
    }
}

impl Dyadic {
    pub(super) fn to_big(&self) -> Arc<Big> {
        match self.inline() {
            Some(word) => Arc::new(Big::reduced(word.into(), SCALE.into())),
            None => handles()[&self.0].interned.number.clone(),
        }
    }
}

#[cold]
pub(super) fn compare(a: &Dyadic, b: &Dyadic) -> Ordering {
    let a = a.to_big();
    let b = b.to_big();
    let exponent = a.exponent.max(b.exponent);
    a.over(exponent).cmp(&b.over(exponent))
}

/// What a number costs beside its digits, with its entries in both tables.
const ENTRY_BYTES: usize = 192;

static NUMBERS: Interner<Interned> = Interner::new();

/// A number with the handle that it was given.
struct Interned {
    number: Arc<Big>,
    handle: i64,
    hash: u64,
    _held: Held,
}

impl Interned {
    fn new(number: Big, hash: u64) -> Self {
        static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);
        Self {
            _held: Held::new(ENTRY_BYTES + (number.numerator.bits() / 8) as usize),
            number: Arc::new(number),
            handle: NEXT_HANDLE.fetch_add(2, atomic::Ordering::Relaxed),
            hash,
        }
    }
}

impl Drop for Interned {
    fn drop(&mut self) {
        NUMBERS.forget(self.hash, self);
    }
}

/// Keeps a number alive on behalf of the `Dyadic`s that hold its handle.
struct Holders {
    interned: Arc<Interned>,
    count: u64,
}

fn handles() -> MutexGuard<'static, Table<i64, Holders>> {
    static HANDLES: LazyLock<Mutex<Table<i64, Holders>>> = LazyLock::new(Mutex::default);
    HANDLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The handle of `number`, with one more holder counted.
fn hold(number: Big) -> i64 {
    let hash = NUMBERS.hash(&number);
    let interned = NUMBERS.intern(
        hash,
        number,
        |interned, number| *interned.number == *number,
        |number| Interned::new(number, hash),
    );
    let handle = interned.handle;
    handles().entry(handle).or_insert(Holders { interned, count: 0 }).count += 1;
    handle
}

#[cold]
#[inline(never)]
pub(super) fn retain(handle: i64) {
    handles().get_mut(&handle).expect("a live handle has an entry").count += 1;
}

#[cold]
#[inline(never)]
pub(super) fn release(handle: i64) {
    let mut handles = handles();
    let holders = handles.get_mut(&handle).expect("a live handle has an entry");
    holders.count -= 1;
    if holders.count == 0 {
        handles.remove(&handle);
    }
}
