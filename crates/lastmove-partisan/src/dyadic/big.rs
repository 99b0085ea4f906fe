//! The numbers that do not fit in a word, each held once in a counted pool.

use std::{
    cmp::Ordering,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use lastmove_core::internal::{Held, Table};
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
        Dyadic(pool().intern(self))
    }
}

impl Dyadic {
    pub(super) fn to_big(&self) -> Arc<Big> {
        match self.inline() {
            Some(word) => Arc::new(Big::reduced(word.into(), SCALE.into())),
            None => pool().numbers[&self.0].number.clone(),
        }
    }
}

#[cold]
pub(super) fn compare(a: &Dyadic, b: &Dyadic) -> Ordering {
    let (a, b) = (a.to_big(), b.to_big());
    let exponent = a.exponent.max(b.exponent);
    a.over(exponent).cmp(&b.over(exponent))
}

/// What a number costs beside its digits, with its entries in both tables.
const ENTRY_BYTES: usize = 192;

#[derive(Default)]
struct Pool {
    numbers: Table<i64, Entry>,
    handles: Table<Arc<Big>, i64>,
    issued: i64,
}

struct Entry {
    number: Arc<Big>,
    holders: u64,
    _held: Held,
}

fn pool() -> MutexGuard<'static, Pool> {
    static POOL: LazyLock<Mutex<Pool>> = LazyLock::new(Mutex::default);
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    fn intern(&mut self, number: Big) -> i64 {
        if let Some(&handle) = self.handles.get(&number) {
            self.entry(handle).holders += 1;
            return handle;
        }
        let (handle, number) = (2 * self.issued + 1, Arc::new(number));
        self.issued += 1;
        self.handles.insert(number.clone(), handle);
        let _held = Held::new(ENTRY_BYTES + (number.numerator.bits() / 8) as usize);
        self.numbers.insert(handle, Entry { number, holders: 1, _held });
        handle
    }

    fn entry(&mut self, handle: i64) -> &mut Entry {
        self.numbers.get_mut(&handle).expect("a live handle has an entry")
    }
}

#[cold]
#[inline(never)]
pub(super) fn retain(handle: i64) {
    pool().entry(handle).holders += 1;
}

#[cold]
#[inline(never)]
pub(super) fn release(handle: i64) {
    let mut pool = pool();
    let entry = pool.entry(handle);
    entry.holders -= 1;
    if entry.holders == 0
        && let Some(entry) = pool.numbers.remove(&handle)
    {
        pool.handles.remove(&entry.number);
    }
}
