//! Margins of scoring games, beside a plain MTD(f) on a standard hash map.

mod measure;

use std::{collections::HashMap, fmt::Debug};

use criterion::Criterion;
use lastmove::{
    Score, ScoringGame,
    games::{DotsAndBoxes, DotsAndBoxesPosition, Kalah, KalahPosition},
    search::MarginSolver,
};
use measure::measure;

/// MTD(f) as a user would first write it, in whole points and with no hook.
struct Plain<G: ScoringGame> {
    game: G,
    bounds: HashMap<G::Position, [i16; 2]>,
}

impl<G: ScoringGame> Plain<G> {
    fn margin(&mut self, start: &G::Position) -> i16 {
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
        let mut known = self.bounds.get(position).copied().unwrap_or([-i16::MAX, i16::MAX]);
        match known {
            [least, _] if least >= goal => return least,
            [_, most] if most < goal => return most,
            _ => {}
        }
        let mut best = None;
        for play in self.game.scoring_moves(position).collect::<Vec<_>>() {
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
        let best = best.unwrap_or_else(|| self.game.final_margin(position).to_f64() as i16);
        known[usize::from(best < goal)] = best;
        self.bounds.insert(position.clone(), known);
        best
    }
}

fn compare<G>(criterion: &mut Criterion, name: &str, game: G, start: G::Position, points: i16)
where
    G: ScoringGame<Position: Debug + Sync> + Sync,
{
    measure(criterion, "margin", name, || {
        let mut solver = MarginSolver::new(&game);
        assert_eq!(solver.margin(&start).unwrap(), Score::points(points.into()));
        solver.positions_stored() as u64
    });
    measure(criterion, "margin-plain", name, || {
        let mut plain = Plain { game: &game, bounds: HashMap::new() };
        assert_eq!(plain.margin(&start), points);
        plain.bounds.len() as u64
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    compare(criterion, "kalah-5-4", Kalah::IRVING, KalahPosition::start(5, 4).unwrap(), 12);
    compare(
        criterion,
        "dots-and-boxes-3x3",
        DotsAndBoxes,
        DotsAndBoxesPosition::empty(3, 3).unwrap(),
        -3,
    );
    criterion.final_summary();
}
