use std::collections::HashSet;

use lastmove_core::{Budget, Game, Verdict};
use lastmove_games::{MuTorere, MuTorerePosition};
use lastmove_graph::{Explorer, Label, Labelling};
use lastmove_repeat::{Limit, RepeatRule, RepeatSolver};

const GAME: MuTorere = MuTorere::new();

fn labelling() -> Labelling<MuTorerePosition> {
    Explorer::new(GAME).label(GAME.positions()).unwrap()
}

#[test]
fn the_published_counts() {
    let labelling = labelling();
    assert_eq!((labelling.graph().position_count(), labelling.graph().arc_count()), (1260, 2160));
    assert_eq!(
        [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| labelling.count(verdict)),
        [240, 128, 892]
    );
    assert_eq!(labelling.label(&"xxxxoooo.,x".parse().unwrap()), Some(Label::Drawn));
}

#[test]
fn symmetry_leaves_92_positions_and_keeps_labels() {
    let labelling = labelling();
    assert!(
        labelling.iter().all(
            |(&position, label)| labelling.label(&GAME.representative(position)) == Some(label)
        )
    );
    assert_eq!(
        MuTorere::new()
            .positions()
            .map(|position| GAME.representative(position))
            .collect::<HashSet<_>>()
            .len(),
        92
    );
}

#[test]
fn every_start_has_a_checked_winner_under_refusal() {
    let mut solver = RepeatSolver::new(GAME, RepeatRule::refusal(Limit::TWO));
    let mut proved = |start| {
        solver
            .solve(&start)
            .unwrap()
            .certificate()
            .unwrap()
            .verify(&GAME, &Budget::default())
            .unwrap()
    };
    for start in GAME.positions().filter(|&start| start == GAME.representative(start)) {
        assert_eq!(start.to_string().parse(), Ok(start));
        assert_ne!(proved(start), Verdict::Draw);
    }
    assert_eq!(proved(GAME.start()), Verdict::Loss);
}
