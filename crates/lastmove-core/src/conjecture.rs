//! The period that a finite sequence seems to have.
//!
//! A sequence has the *period* `p` from the *preperiod* `n0` if `a(n + p) = a(n) + s` for all `n ≥ n0`.
//! The *saltus* `s` is often zero. If it is not, the rises `a(n + 1) - a(n)` repeat with no saltus. So
//! one linear pass over the terms, and one over their rises, give the preperiod of every length.

use crate::{
    Budget, BudgetError, MisereNimber, Nimber, Outcome, Score, Verdict,
    internal::{Repeat, repeats},
    solver::Meter,
};

/// What [`conjecture_period`] takes a sequence of: nimbers, values, outcomes, or a type of your own.
///
/// ```
/// use lastmove_core::{Budget, SequenceTerm, conjecture_period};
///
/// #[derive(PartialEq)]
/// struct Colour(char);
///
/// impl SequenceTerm for Colour {
///     type Saltus = u8; // Colours do not rise, so there will be none.
/// }
///
/// let colours = Vec::from_iter("grbrbrb".chars().map(Colour));
/// assert_eq!(conjecture_period(&colours, &Budget::default())?.unwrap().length(), 2);
/// # Ok::<(), lastmove_core::BudgetError>(())
/// ```
pub trait SequenceTerm: PartialEq {
    /// The difference of two terms.
    type Saltus: PartialEq;

    /// `later` minus this term. The default is `None`, for terms that cannot be subtracted.
    ///
    /// **Law:** the rise from a to b and that from b to c add up to the rise from a to c, in a group.
    ///
    /// # Errors
    /// If the budget runs out.
    fn rise_to(&self, later: &Self, budget: &Budget) -> Result<Option<Self::Saltus>, BudgetError> {
        let _ = (later, budget);
        Ok(None)
    }
}

macro_rules! rising_as_integers {
    ($($term:ty: $integer:expr),*) => {$(
        /// The saltus is a difference of ordinary integers.
        impl SequenceTerm for $term {
            type Saltus = i128;

            #[inline]
            fn rise_to(&self, later: &Self, _: &Budget) -> Result<Option<i128>, BudgetError> {
                Ok(Some(i128::from($integer(*later)) - i128::from($integer(*self))))
            }
        }
    )*};
}

rising_as_integers!(
    Nimber: Nimber::get, MisereNimber: MisereNimber::get,
    u32: u64::from, u64: u64::from, i32: i64::from, i64: i64::from
);

macro_rules! never_rising {
    ($($term:ty),*) => {$(
        /// There is never a saltus.
        impl SequenceTerm for $term {
            type Saltus = std::convert::Infallible;
        }
    )*};
}

never_rising!(Outcome, Verdict, bool);

/// The saltus is in points. An outright result has no rise to or from it.
impl SequenceTerm for Score {
    type Saltus = f64;

    fn rise_to(&self, later: &Self, _: &Budget) -> Result<Option<f64>, BudgetError> {
        Ok(Some(later.to_f64() - self.to_f64()).filter(|rise| rise.is_finite()))
    }
}

/// A pattern that holds to the end of a finite sequence. **Nothing says that it goes on.**
///
/// [`conjecture_period`] finds one. It does not convert to the proved `Period` of a heap game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConjecturedPeriod<S> {
    preperiod: usize,
    length: usize,
    saltus: Option<S>,
    terms_seen: usize,
}

impl<S> ConjecturedPeriod<S> {
    /// The index of the first term that follows the pattern.
    pub fn preperiod(&self) -> usize {
        self.preperiod
    }

    /// The number of terms in one round.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How much the terms rise in each round, or `None` if they simply repeat.
    pub fn saltus(&self) -> Option<&S> {
        self.saltus.as_ref()
    }

    /// The length of the whole sequence.
    pub fn terms_seen(&self) -> usize {
        self.terms_seen
    }

    /// The evidence: how many terms the pattern predicts rightly. Those that were needed to state it
    /// do not count: the preperiod, the first round, and one more for a saltus.
    pub fn terms_confirmed(&self) -> usize {
        self.terms_seen - self.preperiod - self.length - usize::from(self.saltus.is_some())
    }
}

/// The least period, preperiod and saltus that `terms` seem to have, in a linear number of
/// comparisons and subtractions.
///
/// It takes the pattern that [confirms](ConjecturedPeriod::terms_confirmed) most terms. Those must be
/// a whole round, a quarter of the sequence, and two terms at the least, or the result is `None`. A
/// saltus is given only if it explains the sequence from an earlier term than plain repetition does.
///
/// ```
/// use lastmove_core::{Budget, Nimber, conjecture_period};
///
/// // Lasker's Nim.
/// let nimbers = [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11].map(Nimber::new);
/// let pattern = conjecture_period(&nimbers, &Budget::default())?.expect("there is one");
/// assert_eq!((pattern.preperiod(), pattern.length(), pattern.saltus()), (1, 4, Some(&4)));
/// assert_eq!(pattern.terms_confirmed(), 7);
/// # Ok::<(), lastmove_core::BudgetError>(())
/// ```
///
/// # Errors
/// If the budget runs out, or there are about 2^32 terms or more.
pub fn conjecture_period<T: SequenceTerm>(
    terms: &[T],
    budget: &Budget,
) -> Result<Option<ConjecturedPeriod<T::Saltus>>, BudgetError> {
    let meter = &mut Meter::new(budget);
    let terms_seen = meter.index(terms.len())? as usize;
    let least_confirmed = terms_seen.div_ceil(4).max(2);
    // Half of the lengths are tried, in a list that grows by doubling.
    let _matches = meter.hold(terms_seen.saturating_mul(size_of::<u32>()))?;
    let pattern = |Repeat { preperiod, length }, saltus| ConjecturedPeriod {
        preperiod,
        length,
        saltus,
        terms_seen,
    };

    let plain =
        likeliest(terms_seen, least_confirmed, |a, b| meter.step().map(|()| terms[a] == terms[b]))?;
    let plain_from = plain.map_or(terms_seen, |plain| plain.preperiod);
    if plain_from > 0 {
        let lent = meter.lend();
        let rise = |from: usize, to: usize| terms[from].rise_to(&terms[to], &lent);
        let rising = likeliest(terms_seen - 1, least_confirmed, |a, b| {
            meter.step()?;
            let first = rise(a, a + 1)?;
            Ok(first.is_some() && first == rise(b, b + 1)?)
        })?;
        if let Some(repeat @ Repeat { preperiod, length }) = rising
            && preperiod < plain_from
            && terms[preperiod] != terms[preperiod + length]
            && let Some(saltus) = rise(preperiod, preperiod + length)?
        {
            return Ok(Some(pattern(repeat, Some(saltus))));
        }
    }
    Ok(plain.map(|repeat| pattern(repeat, None)))
}

/// The shortest of the repeats that confirm most of `count` items, if that is enough.
fn likeliest(
    count: usize,
    least_confirmed: usize,
    are_equal: impl FnMut(usize, usize) -> Result<bool, BudgetError>,
) -> Result<Option<Repeat>, BudgetError> {
    let mut best = None;
    let mut needed = least_confirmed;
    for repeat in repeats(count, are_equal).take(count / 2) {
        let repeat = repeat?;
        let confirmed = count - repeat.preperiod - repeat.length;
        if confirmed >= needed.max(repeat.length) {
            best = Some(repeat);
            needed = confirmed + 1;
        }
    }
    Ok(best)
}
