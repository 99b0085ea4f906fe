//! The whole thermograph of a value, from a tax of -1 up, by the [recurrence for walls](super).

use lastmove_core::{BudgetError, Nimber, Player, solver::BudgetResult};

use crate::{
    Dyadic, Value,
    form::{engine::Engine, node::UpStar, within::operations},
    theory::Memo,
    thermography::wall::{Wall, Walls},
};

operations! {
    /// Both stops as functions of the tax on each move. [`mean`](Self::mean) and
    /// [`temperature`](Self::temperature) are quicker, if they are all that is wanted.
    ///
    /// # Errors
    /// If the budget runs out.
    fn thermograph() -> Result<Thermograph, BudgetError>;
}

/// The stops of a game cooled by each temperature from -1 upwards.
///
/// ```
/// use lastmove_partisan::{Dyadic, Player, Value};
///
/// let thermograph = "{3||2|0}".parse::<Value>()?.thermograph()?;
/// assert_eq!(thermograph.temperature(), Dyadic::from(1));
/// assert_eq!(thermograph.stop(Player::Left, &Dyadic::over_power_of_two(1, 1)), Some(Dyadic::over_power_of_two(5, 1)));
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph(pub(crate) Walls);

impl Thermograph {
    /// Where the mast stands.
    pub fn mean(&self) -> Dyadic {
        self.0.mean.clone()
    }

    /// Where the walls meet to form the mast.
    pub fn temperature(&self) -> Dyadic {
        self.0.temperature.clone()
    }

    /// The stop, counted for Left, when `first` starts the game cooled by `temperature`. It is
    /// `None` below -1.
    pub fn stop(&self, first: Player, temperature: &Dyadic) -> Option<Dyadic> {
        self.0.sides[first as usize]
            .at(temperature)
            .map(|stop| if first == Player::Left { stop } else { -stop })
    }

    /// The temperatures at which one wall starts or bends, from -1 upwards. The wall is straight
    /// between them, and upright above the last.
    pub fn corners(&self, first: Player) -> impl Iterator<Item = Dyadic> {
        self.0.sides[first as usize].corners().cloned()
    }
}

/// The walls of a game that is not an integer, from those of its options.
pub(crate) fn walls_from_options(options: [&mut dyn Iterator<Item = &Walls>; 2]) -> Walls {
    let [lefts, rights] = options;
    let scaffold = |player: Player, options: &mut dyn Iterator<Item = &Walls>| {
        let walls = options
            .map(|option| option.sides[player.opponent() as usize].after_move(&Dyadic::ZERO));
        walls
            .reduce(|a: Wall, b| a.max(&b))
            .expect("a game that is not an integer has options for both")
    };
    Walls::from_scaffolds([scaffold(Player::Left, lefts), scaffold(Player::Right, rights)])
}

impl Engine<'_> {
    pub(crate) fn thermograph(&mut self, g: &Value) -> BudgetResult<Thermograph> {
        self.walls(&mut Memo::default(), g).map(Thermograph)
    }

    /// Below zero a wall follows the options of numbers, so it does not move with the game along
    /// the number line, and cannot be kept on the node.
    fn walls(&mut self, memo: &mut Memo<Walls>, g: &Value) -> BudgetResult<Walls> {
        if g.is_integer() {
            return Ok(Walls::mast(&-Dyadic::ONE, g.number.clone()));
        }
        // More ups or a larger star change nothing.
        let g = &g.view().up_star().map_or(g.clone(), |UpStar { ups, nimber }| {
            let small = UpStar {
                ups: ups.clamp((-2).into(), 2.into()),
                nimber: nimber.min(Nimber::new(2)),
            };
            small.into_value().plus_number(&g.number)
        });
        self.memoised(memo, g, |engine, memo| {
            let [lefts, rights] =
                engine.map_options(g, |engine, _, option| engine.walls(memo, option))?;
            Ok(walls_from_options([&mut lefts.iter(), &mut rights.iter()]))
        })
    }
}
