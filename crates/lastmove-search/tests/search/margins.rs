//! The search for margins against plain minimax.

use lastmove_search::*;
use proptest::{collection::vec, prelude::*, sample::Index, strategy::Strategy};

/// Each position's moves, and its final margin.
#[derive(Clone, Debug)]
struct Listed(Vec<(Vec<ScoringMove<usize>>, Score)>);

impl ScoringGame for Listed {
    type Position = usize;

    fn scoring_moves(&self, &position: &usize) -> impl Iterator<Item = ScoringMove<usize>> {
        self.0[position].0.iter().copied()
    }

    fn final_margin(&self, &position: &usize) -> Score {
        self.0[position].1
    }
}

fn play(child: usize, gain: i32, has_extra_turn: bool) -> ScoringMove<usize> {
    if has_extra_turn {
        ScoringMove::with_extra_turn(child, gain)
    } else {
        ScoringMove::new(child, gain)
    }
}

/// Moves lead to lower numbers.
fn games() -> impl Strategy<Value = Listed> {
    let gain = prop_oneof![20 => -3..4, 2 => any::<i32>(), 1 => Just(i32::MIN)];
    let moves = vec((any::<Index>(), gain, any::<bool>()), 0..12);
    let ending = prop_oneof![6 => (-9..9).prop_map(Score::half_points), 1 => Just(Score::WIN), 1 => Just(Score::LOSS)];
    vec((moves, ending, 0..4), 1..14).prop_map(|positions| {
        let numbered = positions.into_iter().enumerate().map(|(number, (moves, ending, die))| {
            let moves = moves.into_iter().filter(|_| number > 0 && die > 0);
            (
                moves.map(|(child, gain, again)| play(child.index(number), gain, again)).collect(),
                ending,
            )
        });
        Listed(numbered.collect())
    })
}

fn minimax(game: &Listed) -> Vec<Score> {
    let mut margins: Vec<Score> = Vec::new();
    for (moves, ending) in &game.0 {
        let best = moves.iter().map(|play| play.margin(margins[*play.child()])).max();
        margins.push(best.unwrap_or(*ending));
    }
    margins
}

proptest! {
    #[test]
    fn answers_are_those_of_minimax(game in games()) {
        let margins = minimax(&game);
        let gets = |play: &ScoringMove<usize>| play.margin(margins[*play.child()]);
        let mut solver = MarginSolver::new(&game).with_table_size(0);
        for start in (0..margins.len()).rev() {
            prop_assert_eq!(solver.verdict(&start)?, margins[start].verdict());
            prop_assert_eq!(solver.margin(&start)?, margins[start]);
            let line = solver.best_line(&start)?;
            prop_assert_eq!(solver.best_move(&start)?, line.first().copied());
            let mut position = start;
            for play in line {
                prop_assert!(game.0[position].0.contains(&play));
                prop_assert_eq!(gets(&play), margins[position]);
                position = play.into_child();
            }
            prop_assert!(game.0[position].0.is_empty());
            let winning = solver.winning_moves(&start)?;
            prop_assert_eq!(solver.winning_move(&start)?, winning.first().copied());
            for play in game.scoring_moves(&start) {
                let copies = winning.iter().filter(|&&listed| listed == play).count();
                prop_assert_eq!(copies, usize::from(gets(&play) > Score::ZERO));
            }
        }
    }

    #[test]
    fn what_is_known_is_true_and_can_be_learned(game in games()) {
        let margins = minimax(&game);
        let start = margins.len() - 1;
        let mut first = MarginSolver::new(&game);
        prop_assert_eq!(first.margin_in_parallel(&start)?, margins[start]);
        let mut second = MarginSolver::new(&game).with_budget(Budget::default().with_positions(0));
        for (position, bounds) in first.known() {
            prop_assert!(bounds.contains(margins[position]));
            second.learn(position, bounds)?;
        }
        prop_assert_eq!(second.margin(&start)?, margins[start]);
    }

    #[test]
    fn the_view_in_strict_turns_has_the_same_score(game in games()) {
        let margins = minimax(&game);
        let start = margins.len() - 1;
        let view = Alternating(&game);
        prop_assert_eq!(margin(&AsScoring(view), &Standing::new(start))?, margins[start]);
        prop_assert_eq!(verdict(&view, &Standing::new(start))?, margins[start].verdict());
    }
}

#[test]
fn a_cycle_is_reported() {
    for gain in [-1, 0, 1] {
        let game = Listed([1, 0].map(|child| (vec![play(child, gain, true)], Score::ZERO)).into());
        let mut solver = MarginSolver::new(&game);
        assert!(matches!(solver.margin(&0), Err(SolveError::Cycle(_))));
        // Now no search is needed, and only the line goes round.
        for position in [0, 1] {
            solver.learn(position, MarginBounds::exactly(Score::WIN)).unwrap();
        }
        let Err(SolveError::Cycle(cycle)) = solver.best_line(&0) else { panic!("the line ends") };
        assert_eq!(cycle.positions(), [0, 1]);
    }
}

#[test]
fn a_wide_range_of_scores_takes_few_passes() {
    // Each move is a little better than the one before, so a pass that stops at its first success learns little.
    let moves = (0..5000).map(|gain| play(0, gain, false)).collect();
    let game = Listed(vec![(Vec::new(), Score::ZERO), (moves, Score::ZERO)]);
    let mut solver = MarginSolver::new(&game).with_budget(Budget::default().with_positions(200));
    // With the end known, each pass counts as one position.
    solver.learn(0, MarginBounds::exactly(Score::ZERO)).unwrap();
    assert_eq!(solver.margin(&1), Ok(Score::points(4999)));
}
