//! Krypto.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;
use lastmove_core::{Game, NamedMove, Numbering, Verdict, internal::pad};

use super::arithmetic::{Fraction, Sign};
use crate::SetupError;

const MOST_CARDS: usize = 12;
const PASS_IS_DUE: &str = "; the opponent passes";

/// Krypto, a puzzle for one player: make the target from all the cards, with `+`, `-`, `x` and `/`.
///
/// A move replaces two numbers by their sum, difference, product or quotient, and is named by its arithmetic, as
/// `3x8=24`. No result may be negative or fractional, unless [that is allowed](Self::with_fractions).
///
/// A [`Game`] has two players, so here the second one only ever passes. The mover at the start then wins exactly
/// when the puzzle can be solved, and the winning moves are its solution.
///
/// ```
/// use lastmove_games::{Krypto, KryptoPosition};
/// use lastmove_search::{Game, VerdictSolver};
///
/// let krypto = Krypto::new(24).with_fractions();
/// let mut solver = VerdictSolver::new(krypto);
/// let mut position = KryptoPosition::new([3, 3, 8, 8])?;
/// let mut steps = Vec::new();
/// while let Some(child) = solver.winning_move(&position)? {
///     steps.extend(krypto.move_name(&position, &child));
///     position = krypto.children(&child).next().expect("the opponent passes");
/// }
/// assert_eq!(steps, ["8/3=8/3", "3-(8/3)=1/3", "8/(1/3)=24"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Krypto {
    target: u32,
    allows_fractions: bool,
}

/// The numbers that are left in [`Krypto`], and whether the opponent has yet to pass. As text: `2,1/3,8`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KryptoPosition {
    /// From the least up.
    numbers: Vec<Fraction>,
    is_pass_due: bool,
}

shown_and_stored_as_text!(KryptoPosition);

/// One line of arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The indices of the left operand and the right, and their values.
    pub(crate) cards: [usize; 2],
    operands: [Fraction; 2],
    sign: Sign,
    result: Fraction,
}

impl Krypto {
    /// The puzzle of making `target`, under the tournament rules.
    pub fn new(target: u32) -> Self {
        Self { target, allows_fractions: false }
    }

    /// Allows fractions and negative numbers along the way.
    #[must_use]
    pub fn with_fractions(self) -> Self {
        Self { allows_fractions: true, ..self }
    }

    /// The number to make.
    pub fn target(self) -> u32 {
        self.target
    }

    /// Each different step once, with those on the same two numbers together.
    pub(crate) fn steps(self, position: &KryptoPosition) -> impl Iterator<Item = Step> {
        let numbers = if position.is_pass_due { &[][..] } else { &position.numbers };
        // Of equal numbers, the first will do.
        let distinct = move |from: usize| {
            (from..numbers.len())
                .filter(move |&index| index == from || numbers[index] != numbers[index - 1])
        };
        let pairs = distinct(0).flat_map(move |low| distinct(low + 1).map(move |high| [high, low]));
        let in_each_order = pairs.flat_map(move |[high, low]| {
            let differ = numbers[high] != numbers[low];
            let reversed = Sign::ALL.into_iter().filter(move |sign| differ && !sign.commutes());
            Sign::ALL
                .map(|sign| (sign, [high, low]))
                .into_iter()
                .chain(reversed.map(move |sign| (sign, [low, high])))
        });
        in_each_order.filter_map(move |(sign, cards)| {
            let operands = cards.map(|card| numbers[card]);
            let result = sign.apply(operands[0], operands[1])?;
            (self.allows_fractions || is_whole(result)).then_some(Step {
                cards,
                operands,
                sign,
                result,
            })
        })
    }
}

fn is_whole(number: Fraction) -> bool {
    number.is_integer() && *number.numer() >= 0
}

impl KryptoPosition {
    /// The position that has these cards.
    ///
    /// # Errors
    /// If there are none or more than 12, or they are so large that their product nears 2^63.
    pub fn new(cards: impl IntoIterator<Item = u32>) -> Result<Self, SetupError> {
        Self::checked(cards.into_iter().map(|card| Ok(Fraction::from(i64::from(card)))))
    }

    fn checked(
        cards: impl Iterator<Item = Result<Fraction, SetupError>>,
    ) -> Result<Self, SetupError> {
        let mut numbers = cards.take(MOST_CARDS + 1).collect::<Result<Vec<_>, _>>()?;
        if !(1..=MOST_CARDS).contains(&numbers.len()) {
            return Err(SetupError::new(format!("there must be from 1 to {MOST_CARDS} cards")));
        }
        let mut product_of_heights = 1i64;
        for (number, place) in numbers.iter().zip(1..) {
            let height =
                number.numer().checked_abs().and_then(|size| size.checked_add(*number.denom()));
            product_of_heights = height
                .and_then(|height| height.checked_mul(product_of_heights))
                .ok_or_else(|| {
                SetupError::new(format!(
                    "card {place} takes the product of the cards too near 2^63"
                ))
            })?;
        }
        numbers.sort_unstable();
        Ok(Self { numbers, is_pass_due: false })
    }

    pub(crate) fn numbers(&self) -> &[Fraction] {
        &self.numbers
    }

    pub(crate) fn is_pass_due(&self) -> bool {
        self.is_pass_due
    }

    fn after(&self, step: Step) -> Self {
        let unused = (0..self.numbers.len()).filter(|index| !step.cards.contains(index));
        let mut numbers =
            Vec::from_iter(unused.map(|index| self.numbers[index]).chain([step.result]));
        numbers.sort_unstable();
        Self { numbers, is_pass_due: true }
    }
}

impl Game for Krypto {
    type Position = KryptoPosition;

    fn children(&self, position: &KryptoPosition) -> impl Iterator<Item = KryptoPosition> {
        let pass =
            position.is_pass_due.then(|| KryptoPosition { is_pass_due: false, ..position.clone() });
        pass.into_iter().chain(self.steps(position).map(|step| position.after(step)))
    }

    /// The opponent can always pass, so this is the result for the puzzle's one player.
    fn ending(&self, position: &KryptoPosition) -> Verdict {
        let is_made = position.numbers == [Fraction::from(i64::from(self.target))];
        if is_made { Verdict::Win } else { Verdict::Loss }
    }

    fn move_name(&self, position: &KryptoPosition, child: &KryptoPosition) -> Option<String> {
        Some(self.moves_to(position, &Numbering::default(), child).first()?.name().into())
    }

    /// `2+2=4` and `2x2=4` are two moves to one child.
    fn moves_to(
        &self,
        position: &KryptoPosition,
        numbering: &Numbering,
        child: &KryptoPosition,
    ) -> Vec<NamedMove> {
        let steps = self.steps(position).filter(|&step| position.after(step) == *child);
        let pass = position.is_pass_due.then(|| "pass".to_owned());
        let names = pass.into_iter().chain(steps.map(|step| step.to_string()));
        names.map(|name| NamedMove::new(name, numbering.clone())).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right] = self.operands.map(|number| {
            if is_whole(number) { number.to_string() } else { format!("({number})") }
        });
        write!(f, "{left}{}{right}={}", self.sign, self.result)
    }
}

impl FromStr for KryptoPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let card = |(text, place): (&str, usize)| {
            let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
            // The least `i64` has no absolute value.
            let numerator = numerator.trim().parse().ok().filter(|&number| number != i64::MIN);
            let denominator = denominator.trim().parse().ok().filter(|&number: &i64| number > 0);
            let fault = || {
                SetupError::new(format!("card {place} is `{}`, which is not a number", text.trim()))
            };
            numerator.zip(denominator).map(Fraction::from).ok_or_else(fault)
        };
        let before_pass = text.strip_suffix(PASS_IS_DUE);
        let position = Self::checked(before_pass.unwrap_or(text).split(',').zip(1..).map(card))?;
        Ok(Self { is_pass_due: before_pass.is_some(), ..position })
    }
}

impl fmt::Display for KryptoPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = Vec::from_iter(self.numbers.iter().map(Fraction::to_string)).join(",");
        pad(f, numbers + if self.is_pass_due { PASS_IS_DUE } else { "" })
    }
}
