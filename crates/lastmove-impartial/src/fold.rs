//! The depth-first search for anything that follows from a position's children alone.

use lastmove_core::{
    BudgetError, Game,
    internal::laws::claimed,
    solver::{Fault, MemoTable, Meter, SearchResult, Trail, owned_bytes, waiting_bytes},
};

/// Computes a `T` for each position from those of its children, and never splits a position.
pub(crate) struct Fold<'a, G: Game, T> {
    pub(crate) game: &'a G,
    pub(crate) table: &'a mut MemoTable<G::Position, T>,
    pub(crate) meter: Meter<'a>,
    pub(crate) known: fn(&G, &G::Position) -> Option<T>,
    pub(crate) combine: fn(Vec<T>, &mut Meter<'_>) -> Result<T, BudgetError>,
}

impl<G: Game, T: Clone> Fold<'_, G, T> {
    pub(crate) fn of(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<T, G::Position> {
        let position = self.game.representative(position);
        if let Some(found) = claimed((self.known)(self.game, &position))
            .or_else(|| self.table.get(&position).cloned())
        {
            return Ok(found);
        }
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| self.of(position, trail));
        }
        let owned = self.meter.position_owning(owned_bytes(self.game, &position))?;
        let found = trail.descend(&position, |trail| {
            let mut children = Vec::new();
            let moves = self.game.children(&position);
            let _waiting = self.meter.hold(waiting_bytes(&moves, owned.bytes()))?;
            for child in moves {
                self.meter.step()?;
                let child = self.of(child, trail)?;
                self.meter.push(&mut children, child)?;
            }
            if children.is_empty() {
                Fault::require_normal_play(&position, self.game.ending(&position))?;
            }
            self.meter.release(&children);
            Ok((self.combine)(children, &mut self.meter)?)
        })?;
        self.table.insert_owning(position, found.clone(), owned, &mut self.meter)?;
        Ok(found)
    }
}
