//! MTD(f) as a user would first write it, on the standard hash map.

use std::collections::HashMap;

use lastmove::ScoringGame;

/// It works in whole points, and uses no hook.
pub(crate) struct PlainMtd<'a, G: ScoringGame> {
    game: &'a G,
    /// Whether a position is too near the end for the table.
    is_small: fn(&G::Position) -> bool,
    bounds: HashMap<G::Position, [i16; 2]>,
}

impl<'a, G: ScoringGame> PlainMtd<'a, G> {
    pub(crate) fn new(game: &'a G, is_small: fn(&G::Position) -> bool) -> Self {
        Self { game, is_small, bounds: HashMap::new() }
    }

    #[allow(dead_code, reason = "only one benchmark reports it")]
    pub(crate) fn positions_stored(&self) -> usize {
        self.bounds.len()
    }

    pub(crate) fn margin(&mut self, start: &G::Position) -> i16 {
        let [mut least, mut most] = [-i16::MAX, i16::MAX];
        let mut guess = 0;
        while least < most {
            let goal = guess.max(least + 1);
            guess = self.bound(start, goal);
            *if guess >= goal { &mut least } else { &mut most } = guess;
        }
        least
    }

    /// A lower bound that is at least `goal`, or an upper bound that is less.
    fn bound(&mut self, position: &G::Position, goal: i16) -> i16 {
        let uses_table = !(self.is_small)(position);
        let stored = uses_table.then(|| self.bounds.get(position).copied());
        let mut known = stored.flatten().unwrap_or([-i16::MAX, i16::MAX]);
        match known {
            [least, _] if least >= goal => return least,
            [_, most] if most < goal => return most,
            _ => {}
        }
        let (game, mut best) = (self.game, None);
        for play in game.scoring_moves(position) {
            let gain = play.gain() as i16;
            best = best.max(Some(if play.has_extra_turn() {
                gain + self.bound(play.child(), goal - gain)
            } else {
                gain - self.bound(play.child(), gain - goal + 1)
            }));
            if best >= Some(goal) {
                break;
            }
        }
        let best = best.unwrap_or_else(|| game.final_margin(position).to_f64() as i16);
        if uses_table {
            known[usize::from(best < goal)] = best;
            self.bounds.insert(position.clone(), known);
        }
        best
    }
}
