//! Equations.

pub(crate) mod cubes;
mod solutions;

use std::{fmt, str::FromStr, sync::Arc};

use lastmove_boards::internal::shown_and_stored_as_text;
use lastmove_core::{Budget, BudgetError, Game, Verdict, internal::pad, solver::Meter};

use self::cubes::{Cubes, FACES};
use super::arithmetic::Fraction;
use crate::SetupError;

/// Layman Allen's Equations, after the deal and with no challenges.
///
/// Cubes show a digit or one of `+ - x /`, and begin in Resources. A *solution* is an expression equal to the goal,
/// of one-digit numbers, at least one sign and any brackets, in exact fractions. It uses every Required cube, and
/// any Permitted ones. A position is *sound* if there is a solution with the help of Resources, but none with at
/// most one cube from there.
///
/// A move takes one cube from Resources to Required, to Permitted or to Forbidden, and must leave a sound
/// position. It is named by that initial and the cube: `R6`, `P+` or `Fx`. That a stuck player loses is our choice.
///
/// Play always ends with two cubes in Resources, so the winner is a matter of parity. The hard part is to list
/// the moves, and [`new`](Self::new) does the search for that once, within a budget.
///
/// ```
/// use lastmove_core::{Budget, Game};
/// use lastmove_games::Equations;
///
/// // The only solution is 2 x 3, so the 5 may not be Required, and the others may not be Forbidden.
/// let start = "235x".parse()?;
/// let game = Equations::new(6, &start, &Budget::default())?;
/// let moves = game.children(&start).filter_map(|child| game.move_name(&start, &child));
/// assert!(moves.eq(["R2", "P2", "R3", "P3", "P5", "F5", "Rx", "Px"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Equations {
    goal: u16,
    cubes: Cubes,
    /// The cubes of each solution, as bits.
    solutions: Arc<[u32]>,
}

/// Where the cubes of [`Equations`] are, of which there are up to 24. Forbidden ones are forgotten.
///
/// As text it is the cubes in Resources, as `6327/+xx`. Once play has begun the Required and the Permitted cubes
/// follow, each after a semicolon: `632/xx;7;+`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EquationsPosition {
    pub(crate) resources: Cubes,
    pub(crate) required: Cubes,
    pub(crate) permitted: Cubes,
}

shown_and_stored_as_text!(EquationsPosition);

/// Where a move puts its cube.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    Required,
    Permitted,
    Forbidden,
}

impl Section {
    pub(crate) const ALL: [Self; 3] = [Self::Required, Self::Permitted, Self::Forbidden];

    pub(crate) fn move_name(self, face: usize) -> String {
        String::from_iter([['R', 'P', 'F'][self as usize], FACES[face]])
    }
}

impl EquationsPosition {
    fn in_play(self) -> Cubes {
        self.resources.plus(self.required).plus(self.permitted)
    }

    /// Each way to move a cube, sound or not.
    fn tries(self) -> impl Iterator<Item = (Section, usize)> {
        self.resources.faces().flat_map(|face| Section::ALL.map(|section| (section, face)))
    }

    fn after(self, section: Section, face: usize) -> Self {
        let taken = Self { resources: self.resources.without(face), ..self };
        match section {
            Section::Required => Self { required: self.required.with(face), ..taken },
            Section::Permitted => Self { permitted: self.permitted.with(face), ..taken },
            Section::Forbidden => taken,
        }
    }
}

impl Equations {
    /// The rules for this goal and the cubes of `start`. A position with any other cube has no moves.
    ///
    /// It finds every solution, which takes time and memory exponential in the number of cubes.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn new(goal: u16, start: &EquationsPosition, budget: &Budget) -> Result<Self, BudgetError> {
        let cubes = start.in_play();
        let found =
            solutions::solutions(Fraction::from(i64::from(goal)), cubes, &mut Meter::new(budget))?;
        Ok(Self { goal, cubes, solutions: found.into() })
    }

    /// What a solution must equal.
    pub fn goal(&self) -> u16 {
        self.goal
    }

    /// Whether there is a solution, and each one needs two cubes or more from Resources.
    pub fn is_sound(&self, position: &EquationsPosition) -> bool {
        if !self.cubes.includes(position.in_play()) {
            return false;
        }
        let [required, on_the_mat, in_play] =
            [position.required, position.required.plus(position.permitted), position.in_play()]
                .map(|part| self.cubes.bits_of(part));
        let possible =
            self.solutions.iter().filter(|&&used| required & !used == 0 && used & !in_play == 0);
        possible
            .map(|used| (used & !on_the_mat).count_ones())
            .min()
            .is_some_and(|needed| needed >= 2)
    }

    pub(crate) fn moves(
        &self,
        position: EquationsPosition,
    ) -> impl Iterator<Item = (Section, usize)> {
        let is_known = self.cubes.includes(position.in_play());
        position.tries().filter(move |&(section, face)| {
            is_known && self.is_sound(&position.after(section, face))
        })
    }
}

impl Game for Equations {
    type Position = EquationsPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, &position: &EquationsPosition) -> impl Iterator<Item = EquationsPosition> {
        self.moves(position).map(move |(section, face)| position.after(section, face))
    }

    /// Take the solution that needs fewest cubes from Resources. A cube that it does not need can be Forbidden. If it
    /// needs them all, and they are three or more, one can be Permitted. So play goes on until two are left.
    fn known_verdict(&self, position: &EquationsPosition) -> Option<Verdict> {
        let verdict =
            if position.resources.len().is_multiple_of(2) { Verdict::Loss } else { Verdict::Win };
        self.is_sound(position).then_some(verdict)
    }

    fn move_name(&self, position: &EquationsPosition, child: &EquationsPosition) -> Option<String> {
        let (section, face) =
            position.tries().find(|&(section, face)| position.after(section, face) == *child)?;
        Some(section.move_name(face))
    }
}

impl fmt::Debug for Equations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Equations({};{})", self.goal, self.cubes)
    }
}

impl FromStr for EquationsPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        // This counts the cubes of all the sections together.
        text.replace(';', "").parse::<Cubes>()?;
        let sections = text.splitn(4, ';').map(|cubes| cubes.replace(';', "").parse());
        let [resources, required, permitted] = match sections.collect::<Result<Vec<Cubes>, _>>()?[..]
        {
            [resources] => [resources, Cubes::default(), Cubes::default()],
            [resources, required, permitted] => [resources, required, permitted],
            _ => {
                return Err(SetupError::new(
                    "give the cubes in Resources alone, or follow them by both the Required and the Permitted",
                ));
            }
        };
        Ok(Self { resources, required, permitted })
    }
}

impl fmt::Display for EquationsPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format!("{};{};{}", self.resources, self.required, self.permitted))
    }
}
