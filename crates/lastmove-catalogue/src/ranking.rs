//! Every move of a problem, by what it is worth.

use lastmove_core::{
    AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Partisan, Player, SumOf,
    internal::{Meter, MoveList, owned_bytes_of_partisan},
};
use lastmove_partisan::{RankedMove, Value, ValueSolver, rank_moves};

use crate::{
    CatalogueError, Move, Problem,
    position::in_turns,
    terms::{Keep, Terms},
};

impl Problem {
    /// Every move of `player` in every term, the best first; see [`rank_moves`].
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Player};
    ///
    /// let budget = Budget::default();
    /// let ranked = Catalogue::bundled().read("{1|-1} + {3|-3}", &budget)?.ranked_moves(Player::Left, &budget)?;
    /// assert_eq!(ranked[0].choice().name(), "2:{3|-3} to 3");
    /// assert_eq!(*ranked[1].cost(), 4.into());
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    ///
    /// # Errors
    /// If a position has no value, or the budget runs out.
    pub fn ranked_moves(
        &self,
        player: Player,
        budget: &Budget,
    ) -> Result<Vec<RankedMove<Move>>, CatalogueError> {
        let Terms { positions, numbering, values, value, .. } =
            Terms::of(self, Keep::EveryTerm, budget)?;
        let game = SumOf(AnyPartisan);
        let boxed =
            |sum, mover| -> AnyPosition { in_turns(AnyPartisanPosition::new(game, sum), mover) };
        // Loading comes first, since its positions are not to count.
        let mut solver = self.shelf.keep(ValueSolver::new(game), &game, &positions, budget)?;
        let meter = &mut Meter::new(budget);
        let budget = &meter.lend();
        solver.set_budget(budget);
        let mut moves: Vec<(Move, Value)> = Vec::new();

        let start = boxed(positions.clone(), player);
        let mut seen = MoveList::default();
        for option in game.options(&positions, player) {
            meter.step()?;
            if seen.contains(&option) {
                continue;
            }
            seen.push(option.clone(), owned_bytes_of_partisan(&game, &option), meter)?;
            let after = solver.ask(|it| it.value(&option))?.within(budget).plus(&value)?;
            for found in Move::all_to(&start, &numbering, &boxed(option, player.opponent())) {
                meter.allocate(found.bytes())?;
                moves.push((found, after.clone()));
            }
        }

        for term in &values {
            let total = solver.ask(|it| it.value(&positions))?.within(budget).plus(&value)?;
            let others = total.within(budget).minus(term.tree.value())?;
            for option in term.tree.options(player) {
                meter.step()?;
                let found = Move::in_value(term, &option)?;
                meter.allocate(found.bytes())?;
                moves.push((found, others.within(budget).plus(option.value())?));
            }
        }
        Ok(rank_moves(player, moves, budget)?)
    }
}
