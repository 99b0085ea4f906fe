//! The simplicity rule: if any number lies between a game's options, the game is the simplest such.
//!
//! The simplest number in an interval is the integer nearest zero, if there is an integer, and
//! otherwise the one fraction with the least power of two as its denominator.

use std::ops::{Bound, RangeBounds};

use super::Dyadic;

/// The simplest number in a range, or `None` if the range is empty.
pub(crate) fn simplest_between(low: Bound<&Dyadic>, high: Bound<&Dyadic>) -> Option<Dyadic> {
    let range = (low, high);
    let fits = |number: &Dyadic| RangeBounds::<Dyadic>::contains(&range, number);
    if let (Some(low), Some(high)) = (end(low), end(high))
        && low >= high
    {
        return fits(low).then(|| low.clone());
    }
    if fits(&Dyadic::ZERO) {
        return Some(Dyadic::ZERO);
    }
    let Some(bottom) = end(low).filter(|&bottom| *bottom >= Dyadic::ZERO) else {
        let (low, high) = (high.map(|end| -end), low.map(|end| -end));
        return simplest_between(low.as_ref(), high.as_ref()).map(|number| -number);
    };
    let below = bottom.floor();
    if let Some(integer) = [below.clone(), &below + &Dyadic::ONE].into_iter().find(fits) {
        return Some(integer);
    }
    // No integer fits, so the top is bounded. Between multiples of half the finer end's last place,
    // the simplest number is the one whose numerator ends in the most zeros.
    let bottom = bottom.to_big();
    let top = end(high)?.to_big();
    let exponent = bottom.exponent.max(top.exponent) + 1;
    let last_outside = bottom.over(exponent) - u8::from(matches!(low, Bound::Included(_)));
    let last_inside = top.over(exponent) - u8::from(matches!(high, Bound::Excluded(_)));
    let zeros = (last_outside ^ &last_inside).bits() - 1;
    Some(Dyadic::from_parts(last_inside >> zeros << zeros, exponent))
}

fn end(bound: Bound<&Dyadic>) -> Option<&Dyadic> {
    match bound {
        Bound::Included(end) | Bound::Excluded(end) => Some(end),
        Bound::Unbounded => None,
    }
}
