//! A repeat rule as data.

use std::{fmt, sync::Arc};

use crate::RepeatError;

/// Which arrival a repeat rule acts on. The start counts as the first, so it is at least 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "u32"))]
pub struct Limit(u32);

impl Limit {
    /// The rule acts as soon as anything recurs, as in superko.
    pub const TWO: Self = Self(2);
    /// The rule acts on the third arrival, as in chess.
    pub const THREE: Self = Self(3);

    /// The rule acts on arrival number `arrival`.
    ///
    /// # Errors
    /// If that is below 2.
    pub const fn new(arrival: u32) -> Result<Self, RepeatError> {
        if arrival >= 2 { Ok(Self(arrival)) } else { Err(RepeatError::LowLimit(arrival)) }
    }

    /// The number of the arrival.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// How many arrivals pass freely.
    pub(crate) const fn room(self) -> u32 {
        self.0 - 1
    }
}

impl TryFrom<u32> for Limit {
    type Error = RepeatError;

    fn try_from(arrival: u32) -> Result<Self, RepeatError> {
        Self::new(arrival)
    }
}

/// Writes the bare number, which is what is read.
#[cfg(feature = "serde")]
impl serde::Serialize for Limit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Draw,
    Refuse,
}

type Reader<P, T> = Arc<dyn Fn(&P) -> T + Send + Sync>;
type MoveTest<P> = Arc<dyn Fn(&P, &P) -> bool + Send + Sync>;

/// What happens when play comes back to a position of type `P`, or to its key of type `K`.
///
/// ```
/// use lastmove_repeat::{Limit, Player, RepeatRule};
///
/// type Position = (String, Player);
///
/// // No move may bring back earlier stones, whoever was to move then. A pass is always legal.
/// let superko = RepeatRule::refusal(Limit::TWO)
///     .with_key(|(stones, _): &Position| stones.clone())
///     .with_exempt_moves(|from, to| from.0 == to.0);
/// assert_eq!(superko.limit(), Limit::TWO);
/// ```
///
/// With a window or exemptions, play may still go on for ever. That is a draw.
///
/// # Whose turn it is
/// A position that names its mover is compared whole, and so is one of an impartial game, where the mover does
/// not count. A game whose positions are "my hands, your hands" says so with
/// [`is_relative_to_mover`](crate::Game::is_relative_to_mover), and the rule then adds the mover to each
/// position or key. `Turns(AsPartisan(game))` makes the mover count in any game, and keeps its endings and
/// [scores](crate::Scored).
///
/// ```
/// use lastmove_repeat::{Game, Limit, RepeatRule, Verdict, from_fn, verdict_under};
///
/// /// Each player holds a number, and the only move is a pass.
/// struct Passing;
///
/// impl Game for Passing {
///     type Position = (u8, u8);
///
///     fn children(&self, &(mine, theirs): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> {
///         [(theirs, mine)].into_iter()
///     }
///
///     fn is_relative_to_mover(&self, _: &(u8, u8)) -> bool {
///         true
///     }
/// }
///
/// // The opponent then sees just what the mover saw, but it is their turn, so nothing has recurred.
/// assert_eq!(verdict_under(&Passing, &(1, 1), &RepeatRule::refusal(Limit::TWO))?, Verdict::Win);
///
/// // In an impartial game, a pass brings the position back.
/// let impartial = from_fn(|&(): &()| [()]);
/// assert_eq!(verdict_under(&impartial, &(), &RepeatRule::refusal(Limit::TWO))?, Verdict::Loss);
/// # Ok::<(), lastmove_repeat::BudgetError>(())
/// ```
#[must_use]
pub struct RepeatRule<P, K = P> {
    pub(crate) action: Action,
    pub(crate) limit: Limit,
    pub(crate) window: Option<usize>,
    /// Whether different positions may share a key.
    pub(crate) has_key: bool,
    key: Reader<P, K>,
    exempt_moves: Vec<MoveTest<P>>,
    exempt_positions: Vec<Reader<P, bool>>,
}

impl<P: Clone + 'static> RepeatRule<P> {
    /// Arrival number `limit` at a position ends the game as a draw.
    pub fn draw(limit: Limit) -> Self {
        let key = Arc::new(P::clone);
        Self {
            action: Action::Draw,
            limit,
            window: None,
            has_key: false,
            key,
            exempt_moves: Vec::new(),
            exempt_positions: Vec::new(),
        }
    }

    /// The move that would make arrival number `limit` at a position is illegal. A player whose
    /// moves are all illegal loses.
    pub fn refusal(limit: Limit) -> Self {
        Self { action: Action::Refuse, ..Self::draw(limit) }
    }
}

impl<P, K> RepeatRule<P, K> {
    /// Counts arrivals by `key`, so that positions with equal keys count together.
    pub fn with_key<Key>(
        self,
        key: impl Fn(&P) -> Key + Send + Sync + 'static,
    ) -> RepeatRule<P, Key> {
        let Self { action, limit, window, exempt_moves, exempt_positions, .. } = self;
        RepeatRule {
            action,
            limit,
            window,
            has_key: true,
            key: Arc::new(key),
            exempt_moves,
            exempt_positions,
        }
    }

    /// Never acts on a move for which `is_exempt(from, to)` holds. Its arrival still counts. Moves
    /// that were exempt already stay so.
    pub fn with_exempt_moves(
        mut self,
        is_exempt: impl Fn(&P, &P) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.exempt_moves.push(Arc::new(is_exempt));
        self
    }

    /// Neither counts nor acts on arrivals at a position for which `is_exempt` holds. Positions that
    /// were exempt already stay so.
    pub fn with_exempt_positions(
        mut self,
        is_exempt: impl Fn(&P) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.exempt_positions.push(Arc::new(is_exempt));
        self
    }

    /// Remembers only the current position and those of so many `plies` before it. Basic ko looks one
    /// ply back.
    pub fn with_window(self, plies: usize) -> Self {
        Self { window: Some(plies), ..self }
    }

    /// The same rule with another limit.
    pub fn with_limit(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// The arrival that the rule acts on.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// What an arrival at `position` counts towards, unless the position is exempt.
    pub(crate) fn key(&self, position: &P) -> Option<K> {
        let is_exempt = self.exempt_positions.iter().any(|is_exempt| is_exempt(position));
        (!is_exempt).then(|| (self.key)(position))
    }

    pub(crate) fn exempts_move(&self, from: &P, to: &P) -> bool {
        self.exempt_moves.iter().any(|is_exempt| is_exempt(from, to))
    }
}

impl<P, K> Clone for RepeatRule<P, K> {
    fn clone(&self) -> Self {
        Self {
            key: self.key.clone(),
            exempt_moves: self.exempt_moves.clone(),
            exempt_positions: self.exempt_positions.clone(),
            ..*self
        }
    }
}

impl<P, K> fmt::Debug for RepeatRule<P, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RepeatRule")
            .field("action", &self.action)
            .field("limit", &self.limit)
            .field("window", &self.window)
            .finish_non_exhaustive()
    }
}
