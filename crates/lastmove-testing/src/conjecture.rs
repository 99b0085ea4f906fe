//! A conjecture, on each member of a family in turn.

use std::{
    error::Error,
    fmt::Debug,
    ops::{ControlFlow, RangeInclusive},
};

use lastmove_boards::family::Family;
use lastmove_core::{Budget, SetupError, solver::Meter};

use crate::CheckError;

pub(crate) fn check<M: Debug>(
    family: impl Family<Member = M>,
    sizes: RangeInclusive<usize>,
    mut holds: impl FnMut(&M) -> Result<bool, Box<dyn Error>>,
    budget: &Budget,
) -> Result<usize, CheckError<M>> {
    let unlisted = |error: SetupError| CheckError::NoAnswer { cause: error.to_string() };
    family.batch_count(*sizes.end()).map_err(unlisted)?;
    let (mut meter, mut checked) = (Meter::new(budget), 0);
    for size in sizes {
        meter.poll()?;
        for batch in 0..family.batch_count(size).map_err(unlisted)? {
            meter.poll()?;
            let mut check_one = |member: M| {
                meter.step()?;
                meter.position()?;
                meter.poll()?;
                checked += 1;
                match holds(&member) {
                    Ok(true) => Ok(()),
                    Ok(false) => {
                        let picture = family.diagram(&member).map(|it| it.to_string());
                        Err(CheckError::Counterexample { member, size, picture })
                    }
                    Err(error) => {
                        Err(CheckError::NoAnswer { cause: format!("at `{member:?}`: {error}") })
                    }
                }
            };
            let mut result = Ok(());
            let _ = family.visit_batch(size, batch, &mut |member| {
                result = check_one(member);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            result?;
        }
    }
    match checked {
        0 => Err(CheckError::NoAnswer { cause: "the family has no member of these sizes".into() }),
        _ => Ok(checked),
    }
}
