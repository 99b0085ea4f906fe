//! The opponent never blunders, and what it proves is true.

use std::collections::HashMap;

use lastmove_search::*;

use crate::ordering::{Dominoes, WithDraws, boards, plain_verdict, rectangle};

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Best];

fn steps(count: u64) -> Budget {
    Budget::default().with_steps(count)
}

fn ends_in<G: Game>(game: &G, position: &G::Position, verdict: Verdict) -> bool {
    game.children(position).next().is_none() && game.ending(position) == verdict
}

/// Plays each board out, and checks every move.
fn check<G: Game<Position = (u64, Player)>>(game: G) {
    let known = &mut HashMap::new();
    let can_win_at_once =
        |position: &_| game.children(position).any(|it| ends_in(&game, &it, Verdict::Loss));
    let is_safe = |child: &_| !ends_in(&game, child, Verdict::Win) && !can_win_at_once(child);
    let mut proved = [0; 2];
    for (index, mut position) in boards(72).enumerate() {
        let budget = steps([0, 300, 3000, 30_000][index / 3 % 4]);
        let mut opponent = Opponent::new(&game).with_level(LEVELS[index % 3]).with_budget(budget);
        while let Some(choice) = opponent.choose(&position).unwrap() {
            let child = *choice.child();
            assert!(game.children(&position).any(|legal| legal == child));
            assert_eq!(ends_in(&game, &child, Verdict::Loss), can_win_at_once(&position));
            assert_eq!(is_safe(&child), game.children(&position).any(|it| is_safe(&it)));
            if let Some(verdict) = choice.verdict() {
                assert_eq!(verdict, plain_verdict(&game, &position, known));
                assert_eq!(verdict, plain_verdict(&game, &child, known).for_opponent());
            }
            proved[usize::from(choice.verdict().is_some())] += 1;
            position = child;
        }
        assert!(game.children(&position).next().is_none());
    }
    assert!(proved.iter().all(|&count| count > 50), "{proved:?}");
}

#[test]
fn it_takes_a_win_and_avoids_a_loss_at_every_level_and_budget() {
    check(WithDraws);
    check(Misere(WithDraws));
}

#[test]
fn a_seed_and_a_budget_in_steps_repeat_a_game() {
    let game = Turns(Dominoes { splits: false });
    let line = |seed| {
        let mut opponent = Opponent::new(game).with_seed(seed).with_budget(steps(20_000));
        let next = |position: &_| opponent.choose(position).unwrap().map(Choice::into_child);
        Vec::from_iter(std::iter::successors(Some((rectangle(6, 7), Player::Left)), next))
    };
    assert_eq!(line(1), line(1));
    assert_ne!(line(1), line(2));
}

#[test]
fn work_is_kept_from_one_call_to_the_next() {
    let mut opponent = Opponent::new(WithDraws).with_budget(steps(20_000));
    let start = (rectangle(5, 5), Player::Left);
    let calls =
        (0..500).position(|_| opponent.choose(&start).unwrap().unwrap().verdict().is_some());
    assert!(calls.is_some_and(|calls| calls > 0), "{calls:?}");
}

#[test]
fn it_wins_a_game_that_loops() {
    // Take one or two counters, or hand over to a waiting room whose only move comes back.
    let game = from_fn(|&(heap, waits): &(u32, bool)| match waits {
        true => vec![(heap, false)],
        false => Vec::from_iter(
            (heap > 0 && heap % 3 != 0)
                .then_some((heap, true))
                .into_iter()
                .chain((heap.saturating_sub(2)..heap).map(|it| (it, false))),
        ),
    });
    let mut opponent = Opponent::new(game).with_budget(steps(500_000));
    let choice = opponent.choose(&(7, false)).unwrap().unwrap();
    assert_eq!((choice.child(), choice.verdict()), (&(6, false), Some(Verdict::Win)));
}

#[test]
fn endless_lists_and_cancelled_budgets_still_give_a_move() {
    let token = CancelToken::new();
    token.cancel();
    for budget in [steps(100_000), Budget::unlimited().with_cancel_token(token)] {
        let game = from_fn(|&heap: &u64| (1..heap).rev());
        let choice = Opponent::new(game).with_budget(budget).choose(&u64::MAX).unwrap().unwrap();
        assert_eq!(choice.verdict(), None);
    }
}
