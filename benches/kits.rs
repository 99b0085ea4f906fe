//! Games that are built from the kits, some beside the bundled game's own code.

mod measure;

use criterion::Criterion;
use lastmove::{
    boards::{ImpartialPlacement, Placement, grid::Region},
    games::{Breakthrough, Cram, Domineering},
    prelude::*,
};
use measure::measure;

fn region(text: &str) -> Region {
    text.parse().unwrap()
}

/// A new one each time, since a game keeps the values of its strips.
fn bars(bar: &str) -> Placement {
    Placement::new([region(bar).transposed()], [region(bar)]).unwrap()
}

fn left_first(game: Placement, expected: Verdict) -> u64 {
    let mut solver = OutcomeSolver::new(game);
    assert_eq!(solver.verdict(&region("8x8"), Player::Left), Ok(expected));
    solver.positions_stored() as u64
}

fn value_of(game: impl Partisan<Position = Region>, board: &str, expected: &str) -> u64 {
    let mut solver = ValueSolver::new(game);
    assert_eq!(solver.value(&region(board)).unwrap().to_string(), expected);
    solver.positions_stored() as u64
}

fn nimber_of_5x7(game: impl Game<Position = Region>) -> u64 {
    let mut solver = GrundySolver::new(game);
    assert_eq!(solver.grundy(&region("5x7")), Ok(Nimber::STAR));
    solver.positions_stored() as u64
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    measure(criterion, "kits", "trominoes-8x8", || left_first(bars("..."), Verdict::Loss));
    measure(criterion, "kits", "tetrominoes-8x8", || {
        let game = Placement::new(region("....").turns(), region("...|#.#").turns());
        left_first(game.unwrap(), Verdict::Win)
    });
    measure(criterion, "kits", "domineering-8x8", || left_first(bars(".."), Verdict::Win));
    for (board, value) in [("5x5", "0"), ("5x6", "-3/2")] {
        measure(criterion, "kits", &format!("value-{board}"), || {
            value_of(bars(".."), board, value)
        });
        measure(criterion, "kits", &format!("value-{board}-bundled"), || {
            value_of(Domineering, board, value)
        });
    }
    measure(criterion, "kits", "cram", || {
        nimber_of_5x7(ImpartialPlacement::new(region("..").turns()).unwrap())
    });
    measure(criterion, "kits", "cram-bundled", || nimber_of_5x7(Cram));
    measure(criterion, "kits", "breakthrough-5x5", || {
        let mut solver = VerdictSolver::new(Breakthrough);
        assert_eq!(solver.verdict(&Breakthrough::start(5, 5).unwrap()), Ok(Verdict::Loss));
        solver.positions_stored() as u64
    });
    criterion.final_summary();
}
