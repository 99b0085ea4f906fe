//! Finds a move to a wanted value, from a heap of any size.

use lastmove_core::{BudgetError, solver::Meter};

use super::{HeapRule, period::Proof, rule::Heaps};

/// What some move from `heap` leaves, whose nimber is `target`. That must be below the heap's own,
/// and the heap must be among `values` unless there is a proof.
pub(super) fn move_to(
    rule: &impl HeapRule,
    values: &[u32],
    proof: Option<&Proof>,
    heap: u64,
    target: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Heaps>, BudgetError> {
    let mut skipped = 0;
    match proof.zip(rule.code()).filter(|_| heap >= values.len() as u64) {
        Some((Proof::Arithmetic(proof), code)) => {
            return Ok(proof.move_to(code, values, heap, target));
        }
        Some((Proof::Plain(period), code)) => skipped = period.spare_rounds(code, heap),
        None => {}
    }
    let value = |&size: &u64| match (values.get(size as usize), proof) {
        (Some(&value), _) => Some(value.into()),
        (None, proof) => proof?.period().value(values, size),
    };
    for mut heaps in rule.moves(heap - skipped).flat_map(|remainder| remainder.into_members()) {
        meter.step()?;
        if heaps.iter().try_fold(0, |sum, size| Some(sum ^ value(size)?)) == Some(target) {
            heaps.last_mut().into_iter().for_each(|largest| *largest += skipped);
            return Ok(Some(heaps));
        }
    }
    Ok(None)
}
