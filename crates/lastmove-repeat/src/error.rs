//! The errors of this crate, other than a spent budget alone.

use lastmove_core::{BudgetError, Shard};

use crate::census::{MOST_POSITIONS, MOST_POSITIONS_IN_FULL};

/// Why a [`Limit`](crate::Limit) was refused, or a [`Census`](crate::Census) could not be run or merged.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepeatError {
    /// A limit below 2 was asked for.
    #[error(
        "the limit must be at least 2, since the start counts as the first arrival, but it is {0}"
    )]
    LowLimit(u32),
    /// The number of positions of a census is out of range.
    #[error(
        "a census takes 1 to {MOST_POSITIONS_IN_FULL} positions, or {MOST_POSITIONS} with a step, not {0}"
    )]
    CensusSize(u32),
    /// The step of a census is zero.
    #[error("the step must be at least 1")]
    ZeroStep,
    /// There is nothing to merge.
    #[error("there are no parts to merge")]
    NoParts,
    /// This part is not among those given.
    #[error("part {0} is missing")]
    MissingPart(Shard),
    /// This part was given twice.
    #[error("part {0} is given twice")]
    RepeatedPart(Shard),
    /// This part differs from the first in its positions, limit, step or number of shards.
    #[error("part {0} belongs to another census than the first part")]
    ForeignPart(Shard),
    /// The counts in the parts do not add up to the number of starts.
    #[error("the parts are damaged: their counts do not add up to the number of starts")]
    DamagedParts,
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

lastmove_core::debug_as_display!(RepeatError);

/// Why a [`RepeatStrategy`](crate::RepeatStrategy) gave no move, or a [`Certificate`](crate::Certificate), which is a
/// strategy written down, was not accepted.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError<P> {
    /// The position is not one that the opponent can have left.
    #[error("play cannot have reached {position:?}")]
    #[non_exhaustive]
    IllegalMove {
        /// The position that was given.
        position: P,
    },
    /// The certificate is not a proof for this game.
    #[error("the certificate fails at {position:?}: {cause}")]
    #[non_exhaustive]
    Unsound {
        /// Where the check failed.
        position: P,
        /// What is wrong there.
        cause: String,
    },
    /// The budget ran out.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

lastmove_core::debug_as_display!(StrategyError<P>);

impl<P> StrategyError<P> {
    /// The same error with its position renamed.
    pub fn map<Q>(self, mut rename: impl FnMut(&P) -> Q) -> StrategyError<Q> {
        match self {
            Self::IllegalMove { position } => {
                StrategyError::IllegalMove { position: rename(&position) }
            }
            Self::Unsound { position, cause } => {
                StrategyError::Unsound { position: rename(&position), cause }
            }
            Self::Budget(error) => error.into(),
        }
    }
}
