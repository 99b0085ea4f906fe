use lastmove_core::{Budget, Game, Player, Score, Scored};
use lastmove_games::{Go, GoPosition, go::KoRule};
use lastmove_repeat::{RepeatSolver, Repeating};

const SUPERKO: [KoRule; 2] = [KoRule::PositionalSuperko, KoRule::SituationalSuperko];

fn position(board: &str) -> GoPosition {
    GoPosition::new(board.parse().unwrap(), Player::Left).unwrap()
}

fn score(go: Go, rule: KoRule, start: &GoPosition) -> Score {
    RepeatSolver::new(go, rule.into()).solve_for_score(start).unwrap().score()
}

/// Alpha-beta over whole histories, with no table.
fn plain_score<G: Scored>(
    game: &G,
    position: &G::Position,
    mut alpha: Score,
    beta: Score,
) -> Score {
    let mut children = game.children(position).peekable();
    if children.peek().is_none() {
        return game.score(position).clamp(alpha, beta);
    }
    while let Some(child) = children.next().filter(|_| alpha < beta) {
        alpha = alpha.max(-plain_score(game, &child, -beta, -alpha));
    }
    alpha
}

/// Tromp's counts: OEIS A102620 and A094777.
#[test]
fn the_numbers_of_legal_boards() {
    for (size, count) in
        [("1x1", 1), ("1x4", 41), ("1x7", 867), ("2x2", 57), ("2x3", 489), ("3x3", 12_675)]
    {
        assert_eq!(
            Go::new().positions(&size.parse().unwrap(), Player::Left).count(),
            count,
            "{size}"
        );
    }
}

/// Tromp and Farnebäck, "Combinatorics of Go", table 7.
#[test]
fn the_numbers_of_games_under_positional_superko() {
    fn games<G: Game>(game: &G, position: &G::Position) -> u64 {
        game.children(position).map(|child| games(game, &child)).sum::<u64>().max(1)
    }
    let game = Repeating::new(Go::new().with_suicide(), KoRule::PositionalSuperko.into());
    assert_eq!(
        ["1x1", "1x2", "1x3"].map(|size| games(&game, &game.start(position(size)))),
        [1, 9, 907]
    );
}

#[test]
fn every_small_board_agrees_with_the_plain_search() {
    for go in [Go::new(), Go::new().with_suicide()] {
        for rule in SUPERKO {
            let game = Repeating::new(go, rule.into());
            for (size, points) in [("1x2", 2), ("1x3", 3), ("1x4", 4), ("2x2", 4)] {
                for start in Go::new().positions(&size.parse().unwrap(), Player::Left) {
                    let expected = plain_score(
                        &game,
                        &game.start(start.clone()),
                        Score::points(-points),
                        Score::points(points),
                    );
                    assert_eq!(
                        score(go, rule, &start),
                        expected,
                        "{start} in {go:?} under {rule:?}"
                    );
                }
            }
        }
    }
}

/// Weninger and Hayward, "Exploring Positional Linear Go", 2017.
#[test]
fn published_scores_of_empty_strips() {
    for (length, points) in (1..).zip([0, 0, 3, 4, 0, 1, 2, 3]) {
        assert_eq!(
            score(Go::new(), KoRule::PositionalSuperko, &position(&format!("1x{length}"))),
            Score::points(points)
        );
    }
}

#[test]
fn endless_play_scores_zero_and_komi_counts_otherwise() {
    assert_eq!(score(Go::new(), KoRule::Draw, &position("1x4")), Score::ZERO);
    assert_eq!(score(Go::new(), KoRule::Basic, &position("1x4")), Score::points(4));
    assert_eq!(score(Go::new(), KoRule::Basic, &position("2x2")), Score::ZERO);
    assert_eq!(
        score(Go::new().with_komi(Score::half_points(3)), SUPERKO[0], &position("2x2")),
        Score::half_points(-1)
    );
}

#[test]
fn the_superko_rules_disagree_only_where_known() {
    let found = |go: Go, size: &str| -> Vec<_> {
        let disagreements = go
            .disagreements(&size.parse().unwrap(), SUPERKO, &Budget::default())
            .map(Result::unwrap);
        disagreements.map(|found| (found.position().board().to_string(), found.scores())).collect()
    };
    assert_eq!(found(Go::new(), "1x5"), []);
    assert!(
        found(Go::new().with_suicide(), "1x2").contains(&("x.".into(), [-2, 0].map(Score::points)))
    );
    assert_eq!(
        SUPERKO.map(|rule| score(Go::new(), rule, &position("x.x.x."))),
        [1, 6].map(Score::points)
    );
}

#[test]
fn a_smothered_group_is_refused() {
    let error = GoPosition::new("xo.".parse().unwrap(), Player::Left).unwrap_err();
    assert_eq!(error.to_string(), "the group at row 1, column 1 has no liberty");
}
