//! The opponent against flat Monte Carlo, with equal steps for each move. They take turns to start.

use std::fmt::Debug;

use lastmove::{
    games::{Breakthrough, Domineering, Hex, HexPosition},
    prelude::*,
    testing::Bare,
};

const GAMES: u64 = 100;
const STEPS: u64 = 200_000;
/// The constants were tuned on lower seeds.
const FIRST_SEED: u64 = 1000;

/// The result of random play for the mover, from 0 to 2. Each child listed is a step.
fn play_out<G: Game>(
    game: &G,
    start: &G::Position,
    random: &mut fastrand::Rng,
    steps: &mut u64,
) -> u64 {
    let (mut position, mut is_mover) = (start.clone(), true);
    loop {
        let children = Vec::from_iter(game.children(&position));
        *steps += children.len().max(1) as u64;
        let Some(child) = random.choice(children) else {
            let ending = game.ending(&position);
            return if is_mover { ending } else { ending.for_opponent() } as u64;
        };
        (position, is_mover) = (child, !is_mover);
    }
}

/// The child that does worst for its mover in random playouts, of which each has as many.
fn flat_monte_carlo<G: Game>(
    game: &G,
    position: &G::Position,
    random: &mut fastrand::Rng,
) -> Option<G::Position> {
    let mut children = Vec::from_iter(game.children(position).map(|child| (0, child)));
    let mut steps = 0;
    while steps < STEPS && !children.is_empty() {
        for (total, child) in &mut children {
            *total += play_out(game, child, random, &mut steps);
        }
    }
    random.shuffle(&mut children);
    Some(children.into_iter().min_by_key(|&(total, _)| total)?.1)
}

fn opponent_wins<G: Game<Position: Debug>>(game: &G, start: &G::Position, seed: u64) -> bool {
    let mut opponent =
        Opponent::new(game).with_seed(seed).with_budget(Budget::default().with_steps(STEPS));
    let mut random = fastrand::Rng::with_seed(!seed);
    let (mut position, mut is_opponents_turn) = (start.clone(), seed.is_multiple_of(2));
    loop {
        let child = match is_opponents_turn {
            true => opponent.choose(&position).unwrap().map(|choice| choice.into_child()),
            false => flat_monte_carlo(game, &position, &mut random),
        };
        let Some(child) = child else {
            return game.ending(&position)
                == if is_opponents_turn { Verdict::Win } else { Verdict::Loss };
        };
        (position, is_opponents_turn) = (child, !is_opponents_turn);
    }
}

fn contest<G: Game<Position: Debug>>(name: &str, game: G, start: G::Position) {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if filter.is_some_and(|filter| !format!("opponent {name}").contains(&filter)) {
        return;
    }
    let seeds = || FIRST_SEED..FIRST_SEED + GAMES;
    let bare = seeds().filter(|&seed| opponent_wins(&Bare(&game), &start, seed)).count();
    let with_hooks = seeds().filter(|&seed| opponent_wins(&game, &start, seed)).count();
    println!(
        "{name}: of {GAMES} games it wins {bare} from the moves alone, and {with_hooks} with hooks"
    );
}

fn main() {
    contest("Breakthrough 6x6", Breakthrough, Breakthrough::start(6, 6).unwrap());
    contest("Hex 7x7", Hex, HexPosition::empty(7, 7).unwrap());
    contest("Domineering 10x10", Turns(Domineering), ("10x10".parse().unwrap(), Player::Left));
}
