//! The arguments of every bundled ruleset, and what a person types during a game.

use std::{sync::LazyLock, time::Duration};

use lastmove::{
    catalogue::{Catalogue, Question, Ruleset},
    prelude::*,
};

use super::{Kind, small_budget};

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::bundled);

/// A new ruleset is among them at once.
static EXAMPLES: LazyLock<Vec<&str>> =
    LazyLock::new(|| CATALOGUE.rulesets().iter().map(Ruleset::example).collect());

pub(super) fn kinds() -> Vec<Kind> {
    let check = |bytes: &[u8]| problem(&String::from_utf8_lossy(bytes));
    // Each kind has the same number of trials, so the many examples are shared among several.
    let examples = EXAMPLES.chunks(12).map(|seeds| Kind { seeds, check });
    let others = [
        Kind {
            seeds: &[
                "nim(3,5) - col(path 3) + {1|cram(2x2)}",
                "2over - fox_and_geese(.x|..|.o)",
                "geography(5;0>1,1>2,2>0;0;edge)",
                "constraint_logic(and,or,free;0>1,1>>2,2>0;1;started 0)",
                "dots_and_boxes(1x2;a1-b1)",
                "kalah(2,0/1,3;irving)",
                "krypto(3,8,8;24;fractions)",
                "equations(2;378-/;1;+)",
            ],
            check,
        },
        #[cfg(feature = "play")]
        Kind {
            seeds: &[
                "nim(2,3) + domineering(2x2)\nhint\n1:b=1\nundo\n2:a1-a2\nexplain",
                "{2|-1} + over\n1:2\n1\nquit",
                "kalah(2,2)\n1\n2\nundo\nhint",
                "tic_tac_toe(xo.|.x.|..o)\nA2\nexplain",
            ],
            check: game_in_a_terminal,
        },
    ];
    examples.chain(others).collect()
}

/// Few steps, since these solvers are not optimised in a test, and little time, since one on a large graph is slow.
pub(super) fn tiny_budget() -> Budget {
    small_budget().with_steps(2_000).with_time(Duration::from_millis(500))
}

/// Where there is both a value and a search for the winner, they agree.
fn problem(text: &str) {
    let budget = &tiny_budget();
    let problem = match CATALOGUE.read(text, budget) {
        Ok(problem) => problem,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let solution = problem.solve(Question::new(), budget);
    let value = problem.loopy_value(budget).ok().and_then(|value| value.as_short());
    if let (Some(outcome), Some(value)) = (solution.ok().and_then(|it| it.outcome()), value) {
        assert_eq!(outcome, value.outcome());
    }
}

/// The first line is the game, and the rest is typed. A slip in a move is no error.
#[cfg(feature = "play")]
fn game_in_a_terminal(bytes: &[u8]) {
    use lastmove::play::{PlayError, Playable};

    let (game, typed) = bytes.split_at(bytes.iter().take_while(|&&byte| byte != b'\n').count());
    let game = Playable::read(&CATALOGUE, &String::from_utf8_lossy(game), &tiny_budget());
    let Ok(game) = game else { return };
    let ending = game.on_streams(typed, std::io::sink());
    assert!(matches!(ending, Ok(()) | Err(PlayError::Budget(_))), "{ending:?}");
}
