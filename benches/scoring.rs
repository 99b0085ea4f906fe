//! Margins of scoring games, beside a plain MTD(f) on a standard hash map.

mod measure;
mod plain_mtd;

use std::fmt::Debug;

use criterion::Criterion;
use lastmove::{
    Score, ScoringGame,
    games::{DotsAndBoxes, DotsAndBoxesPosition, Kalah, KalahPosition},
    search::MarginSolver,
};
use measure::measure;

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
        let mut plain = plain_mtd::PlainMtd::new(&game, |_| false);
        assert_eq!(plain.margin(&start), points);
        plain.positions_stored() as u64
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
