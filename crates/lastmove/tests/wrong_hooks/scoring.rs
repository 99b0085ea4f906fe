//! The hooks of a `ScoringGame`.

use lastmove::{Law, MarginBounds, Score, ScoringGame, ScoringMove, search::margin};

use crate::broken;

/// Take a coin from either end of a row. It gives one hook, which is wrong.
struct Coins(Option<Law>);

impl ScoringGame for Coins {
    type Position = Vec<i32>;

    fn scoring_moves(&self, row: &Vec<i32>) -> impl Iterator<Item = ScoringMove<Vec<i32>>> {
        let ends = row.split_first().into_iter().chain(row.split_last());
        ends.map(|(&coin, rest)| ScoringMove::new(rest.to_vec(), coin))
    }

    fn margin_bounds(&self, _: &Vec<i32>) -> MarginBounds {
        let least = if self.0 == Some(Law::MarginBounds) { Score::ZERO } else { Score::LOSS };
        MarginBounds::new(least, Score::WIN)
    }

    fn scoring_candidates(&self, row: &Vec<i32>) -> impl Iterator<Item = ScoringMove<Vec<i32>>> {
        self.scoring_moves(row).take(if self.0 == Some(Law::ScoringCandidates) { 1 } else { 2 })
    }

    fn scoring_representative(&self, mut row: Vec<i32>) -> Vec<i32> {
        if self.0 == Some(Law::ScoringRepresentative) {
            row.sort_unstable();
        }
        row
    }
}

#[test]
fn each_slip_is_caught() {
    let row = vec![8, 15, 3, 7];
    assert_eq!(margin(&Coins(None), &row), Ok(Score::points(11)));
    for law in [Law::MarginBounds, Law::ScoringCandidates, Law::ScoringRepresentative] {
        assert_eq!(broken(margin(&Coins(Some(law)), &row)), law);
    }
}
