//! The value of a short game, and its basic arithmetic.

use std::{
    cmp::Ordering,
    hash::{Hash, Hasher},
    ops,
    sync::Arc,
};

use lastmove_core::{Budget, BudgetError, Nimber, Outcome, Player};

use crate::{
    Dyadic,
    form::{
        engine::{Engine, as_operator, unbudgeted},
        node::{Node, UpStar},
        order::span_of,
        stops::Span,
    },
    notation,
};

/// The value of a short game under normal play, held as its canonical form.
///
/// Cloning, equality and hashing take constant time, and values can be shared between threads.
/// Memory comes back when the last copy is dropped. `PartialOrd` is the order of games: `g > h`
/// means that Left prefers `g`, and confused games compare as `None`. `Display` and `FromStr` use
/// the notation described at [`Expression`](crate::Expression).
///
/// ```
/// use lastmove_partisan::{Outcome, Value};
///
/// let up = Value::new([Value::ZERO], [Value::star()]);
/// assert_eq!(up.to_string(), "^");
/// assert!(Value::ZERO < up && up < "1/1024".parse()?);
/// assert_eq!(up.partial_cmp(&Value::star()), None);
/// assert_eq!((&up + &up + Value::star()).outcome(), Outcome::Left);
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
///
/// A value is a sound key for a hash table. Clippy's `mutable_key_type` lint sees only its caches.
///
/// # Cost
/// The canonical form of a sum can be as large as the product of its terms. An operation has the
/// default [`Budget`], unless [`within`](Self::within) gives it another. The operators and
/// [`new`](Self::new) cannot return an error, so they panic if they spend it, as
/// `*1000000000 + +-{*,^}` does. For values that come from outside, use `within`.
#[derive(Clone, Default)]
pub struct Value {
    /// The midpoint of the stops.
    pub(crate) number: Dyadic,
    pub(crate) node: Option<Arc<Node>>,
}

impl Value {
    /// `0 = {|}`, the value of every game that the second player wins.
    pub const ZERO: Self = Self { number: Dyadic::ZERO, node: None };

    /// The value of `{left | right}`. The options may be dominated, reversible or repeated.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// // Left would never move to -1.
    /// let half = Value::new([Value::from(-1), Value::ZERO], [Value::from(1)]);
    /// assert_eq!(half.to_string(), "1/2");
    /// ```
    ///
    /// # Panics
    /// If the default budget runs out. [`new_within`](Self::new_within) gives an error in its place.
    pub fn new(
        left: impl IntoIterator<Item = Self>,
        right: impl IntoIterator<Item = Self>,
    ) -> Self {
        let left = Vec::from_iter(left);
        let right = Vec::from_iter(right);
        as_operator(|engine| engine.value_of(&left, &right))
    }

    /// [`new`](Self::new) within a budget.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn new_within(
        left: impl IntoIterator<Item = Self>,
        right: impl IntoIterator<Item = Self>,
        budget: &Budget,
    ) -> Result<Self, BudgetError> {
        Engine::new(budget).value_of(&Vec::from_iter(left), &Vec::from_iter(right))
    }

    /// `* = {0|0}`.
    pub fn star() -> Self {
        Nimber::STAR.into()
    }

    /// `^ = {0|*}`.
    pub fn up() -> Self {
        Self::ups(1)
    }

    /// The sum of `count` ups, or of downs if it is negative.
    pub fn ups(count: i64) -> Self {
        UpStar { ups: count.into(), nimber: Nimber::ZERO }.into_value()
    }

    /// The number that this equals, if it is one.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{1/4|1}".parse()?;
    /// assert_eq!(game.as_number().expect("it is one").to_string(), "1/2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_number(&self) -> Option<Dyadic> {
        self.node.is_none().then(|| self.number.clone())
    }

    /// The nimber that this equals, if it is one. Zero is both a number and a nimber.
    ///
    /// ```
    /// # use lastmove_partisan::{Nimber, Value};
    /// let game: Value = "{0,*|0,*}".parse()?;
    /// assert_eq!(game.as_nimber(), Some(Nimber::new(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_nimber(&self) -> Option<Nimber> {
        let up_star = self.view().up_star()?;
        (self.number.is_zero() && up_star.ups.is_zero()).then_some(up_star.nimber)
    }

    /// Who wins. It takes constant time.
    ///
    /// ```
    /// # use lastmove_partisan::{Outcome, Value};
    /// let game: Value = "{1|-1}".parse()?;
    /// assert_eq!(game.outcome(), Outcome::Next);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        match self.partial_cmp(&Self::ZERO) {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        }
    }

    /// The number at which play first stops when Left starts. It takes constant time.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3||2|0}".parse()?;
    /// assert_eq!(game.left_stop().to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn left_stop(&self) -> Dyadic {
        &self.number + &self.view().span().spread
    }

    /// The number at which play first stops when Right starts. It takes constant time.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3||2|0}".parse()?;
    /// assert_eq!(game.right_stop().to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn right_stop(&self) -> Dyadic {
        &self.number - &self.view().span().spread
    }

    /// The options of `player` in the canonical form, in the order in which they print. Those of a
    /// nimber are made one at a time.
    ///
    /// ```
    /// # use lastmove_partisan::{Player, Value};
    /// assert!(Value::up().options(Player::Right).eq([Value::star()]));
    /// ```
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> + use<> {
        let mut listed = Vec::new();
        let mut lazy = None;
        match self.node.as_deref() {
            None => listed.extend(number_option(&self.number, player).map(Self::from)),
            Some(Node { up_star: Some(up_star), .. }) => {
                let up_star = UpStar::clone(up_star);
                let number = self.number.clone();
                let indices = 0..up_star.option_count(player);
                lazy = Some(indices.map(move |index| {
                    up_star.option(player, index).into_value().plus_number(&number)
                }));
            }
            Some(_) => listed = notation::Sorter::default().options(self, player),
        }
        listed.into_iter().chain(lazy.into_iter().flatten())
    }

    #[inline]
    pub(crate) fn plus_number(mut self, number: &Dyadic) -> Self {
        self.number += number;
        self
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View { number: self.number.clone(), node: self.node.as_ref() }
    }

    #[inline]
    pub(crate) fn shifted(&self, shift: &Dyadic) -> View<'_> {
        View { number: &self.number + shift, node: self.node.as_ref() }
    }
}

/// The canonical option of a number, where it has one.
pub(crate) fn number_option(number: &Dyadic, player: Player) -> Option<Dyadic> {
    let exists = |side| !number.is_integer() || number.cmp(&Dyadic::ZERO) == side;
    match player {
        Player::Left => exists(Ordering::Greater).then(|| number - number.last_place()),
        Player::Right => exists(Ordering::Less).then(|| number + number.last_place()),
    }
}

/// A value that borrows its node, so that hot loops touch no reference count.
#[derive(Clone)]
pub(crate) struct View<'a> {
    pub(crate) number: Dyadic,
    pub(crate) node: Option<&'a Arc<Node>>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn node(&self) -> Option<&'a Node> {
        self.node.map(|node| &**node)
    }

    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.node.map_or(0, |node| node.id)
    }

    #[inline]
    pub(crate) fn height(&self) -> u32 {
        self.node.map_or(0, |node| node.height)
    }

    #[inline]
    pub(crate) fn span(&self) -> &'a Span {
        span_of(self.node())
    }

    /// What is left without the number, if that is ups and a nimber, or nothing.
    pub(crate) fn up_star(&self) -> Option<UpStar> {
        self.node.map_or(Some(UpStar::default()), |node| node.up_star.as_deref().cloned())
    }

    /// Identifies the value, and orders the options inside a node. It differs from run to run.
    #[inline]
    pub(crate) fn storage_key(&self) -> (u64, u64) {
        (self.id(), self.number.bits())
    }

    #[inline]
    pub(crate) fn is(&self, value: &Value) -> bool {
        self.number == value.number
            && self.node.map(Arc::as_ptr) == value.node.as_ref().map(Arc::as_ptr)
    }

    #[inline]
    pub(crate) fn to_value(&self) -> Value {
        Value { number: self.number.clone(), node: self.node.cloned() }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.view().is(other)
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.number, self.node.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())).hash(hasher);
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        as_operator(|engine| engine.compare(&self.view(), &other.view()))
    }

    fn le(&self, other: &Self) -> bool {
        as_operator(|engine| engine.at_most(&self.view(), &other.view()))
    }

    fn ge(&self, other: &Self) -> bool {
        other <= self
    }
}

impl ops::Add for &Value {
    type Output = Value;

    fn add(self, other: Self) -> Value {
        as_operator(|engine| engine.add(self, other))
    }
}

impl ops::Sub for &Value {
    type Output = Value;

    fn sub(self, other: Self) -> Value {
        as_operator(|engine| engine.subtract(self, other))
    }
}

impl ops::Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        unbudgeted(|engine| engine.negate(self))
    }
}

impl From<Dyadic> for Value {
    #[inline]
    fn from(number: Dyadic) -> Self {
        Self { number, node: None }
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        UpStar { ups: Dyadic::ZERO, nimber }.into_value()
    }
}
