//! The thermograph of a position, without its canonical form.
//!
//! The [recurrence for walls](super) holds for any form of a game that is not a number, so it can run
//! on positions directly. The stops of the options tell whether a position is a number, and which. The
//! table keeps only stops and walls, which stay small where canonical forms grow huge.

use std::{slice, sync::Arc};

use lastmove_core::{
    Budget, Law, Partisan, Player, SolveError,
    internal::{laws::claimed, solver_accessors},
    solver::{BudgetResult, Held, MemoTable, SearchResult, Trail, owned_bytes_of_partisan},
};

use crate::{
    Dyadic, Thermograph, Value,
    form::{
        engine::Engine,
        stops::{BestStop, Placed, Span, place},
    },
    laws::{PartisanCheck, PartisanLaws},
    solver::each_option::each_option,
    thermography::{thermograph::walls_from_options, wall::Walls},
};

/// The thermograph of `position`, found without any canonical form.
///
/// Thermographs do not add, so this uses symmetry but not parts. It pays where values grow huge and
/// positions seldom split; otherwise the thermograph of the [`value`](fn@crate::value) is quicker.
///
/// ```
/// use lastmove_partisan::{Player, partisan_from_fn, thermograph};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// assert_eq!(thermograph(&game, &2)?.temperature().to_string(), "1/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`value`](fn@crate::value).
pub fn thermograph<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> Result<Thermograph, SolveError<G::Position>> {
    ThermographSolver::new(game).thermograph(position)
}

/// Finds the thermographs of positions, and remembers them from one call to the next.
///
/// ```
/// use lastmove_partisan::{Player, ThermographSolver, partisan_from_fn, value};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// let mut solver = ThermographSolver::new(game);
/// assert_eq!(solver.thermograph(&5)?.mean(), value(&game, &5)?.mean());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ThermographSolver<G: Partisan> {
    game: G,
    budget: Budget,
    table: MemoTable<G::Position, Arc<Summary>>,
    check: PartisanCheck<G::Position>,
}

/// The stops decide exactly whether a position is a number, which the walls alone do not.
struct Summary {
    centre: Dyadic,
    span: Span,
    walls: Walls,
    _held: Held,
}

impl Summary {
    fn new(centre: Dyadic, span: Span, walls: Walls) -> Arc<Self> {
        let _held = Held::new(size_of::<Self>() - size_of::<Walls>() + walls.bytes());
        Arc::new(Self { centre, span, walls, _held })
    }
}

impl<G: Partisan> ThermographSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            table: MemoTable::default(),
            check: PartisanCheck::default(),
        }
    }

    /// The thermograph of `position`; see [`thermograph`].
    ///
    /// # Errors
    /// If the moves can cycle, an ending is not a loss, a hook is seen to break its law, or the budget runs out.
    pub fn thermograph(
        &mut self,
        position: &G::Position,
    ) -> Result<Thermograph, SolveError<G::Position>> {
        let Self { game, budget, table, check } = self;
        let laws = PartisanLaws(game, &[Law::Representative, Law::KnownNimber]);
        let found = check.around(&laws, slice::from_ref(position), budget, || {
            let (known, engine) = (MemoTable::default(), Engine::new(budget));
            let mut search = ThermographSearch { game, table, known, engine };
            Ok(Thermograph(search.of_position(position.clone(), &Trail::START)?.walls.clone()))
        });
        if check.has_failed() {
            *table = MemoTable::default();
        }
        found
    }
}

solver_accessors!(ThermographSolver<G: Partisan>, |solver| solver.table.len());

struct ThermographSearch<'a, G: Partisan> {
    game: &'a G,
    table: &'a mut MemoTable<G::Position, Arc<Summary>>,
    /// Numbers and nimbers, which many positions share.
    known: MemoTable<Value, Arc<Summary>>,
    engine: Engine<'a>,
}

impl<G: Partisan> ThermographSearch<'_, G> {
    fn of_position(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Arc<Summary>, G::Position> {
        let position = self.game.representative(position);
        if let Some(summary) = self.table.get(&position) {
            return Ok(summary.clone());
        }
        if let Some(nimber) = claimed(self.game.known_nimber(&position)) {
            return Ok(self.of_value(nimber.into())?);
        }
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| self.of_position(position, trail));
        }
        let owned =
            self.engine.meter.position_owning(owned_bytes_of_partisan(self.game, &position))?;
        let options = each_option(self.game, &position, owned.bytes(), trail, |option, trail| {
            self.engine.meter.step()?;
            self.of_position(option, trail)
        })?;
        let summary = self.of_options(&options)?;
        self.table.insert_owning(position, summary.clone(), owned, &mut self.engine.meter)?;
        Ok(summary)
    }

    #[inline(never)]
    fn of_options(&mut self, options: &[Vec<Arc<Summary>>; 2]) -> BudgetResult<Arc<Summary>> {
        let [left, right] = Player::BOTH.map(|player| {
            let mut best = BestStop::default();
            options[player as usize]
                .iter()
                .for_each(|option| best.offer(player, &option.centre, &option.span));
            best
        });
        match place(&left, &right) {
            Placed::Number(number) => self.of_value(number.into()),
            Placed::Other { centre, span } => {
                let [mut lefts, mut rights] =
                    options.each_ref().map(|side| side.iter().map(|option| &option.walls));
                Ok(Summary::new(centre, span, walls_from_options([&mut lefts, &mut rights])))
            }
        }
    }

    fn of_value(&mut self, value: Value) -> BudgetResult<Arc<Summary>> {
        if let Some(summary) = self.known.get(&value) {
            return Ok(summary.clone());
        }
        let walls = self.engine.thermograph(&value)?.0;
        let summary = Summary::new(value.number.clone(), value.view().span().clone(), walls);
        self.known.insert(value, summary.clone(), &mut self.engine.meter)?;
        Ok(summary)
    }
}
