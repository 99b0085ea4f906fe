//! Games with no hook, beside the search that a user would write in ten lines. It fails if the answers differ.

mod games;
#[path = "../plain_mtd.rs"]
mod plain_mtd;

use std::{
    collections::HashMap,
    fmt::Debug,
    time::{Duration, Instant},
};

use games::*;
use lastmove::prelude::*;

/// A job is repeated for about this long, and its least time taken.
const PATIENCE: Duration = Duration::from_millis(500);

fn plain_verdict<G: Game>(
    game: &G,
    position: &G::Position,
    known: &mut HashMap<G::Position, Verdict>,
) -> Verdict {
    if let Some(&found) = known.get(position) {
        return found;
    }
    let mut best = None;
    for child in game.children(position) {
        best = best.max(Some(plain_verdict(game, &child, known).for_opponent()));
        if best == Some(Verdict::Win) {
            break;
        }
    }
    let best = best.unwrap_or_else(|| game.ending(position));
    known.insert(position.clone(), best);
    best
}

fn timed<T>(work: impl Fn() -> T) -> (T, f64) {
    let (first_start, mut least) = (Instant::now(), f64::INFINITY);
    loop {
        let start = Instant::now();
        let answer = work();
        least = least.min(start.elapsed().as_secs_f64());
        if first_start.elapsed() > PATIENCE {
            return (answer, least);
        }
    }
}

fn is_wanted(name: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    filter.is_none_or(|filter| format!("moves-alone {name}").contains(&filter))
}

fn compare<T: PartialEq + Debug>(name: &str, plain: impl Fn() -> T, ours: &[&dyn Fn() -> T]) {
    if !is_wanted(name) {
        return;
    }
    let (expected, plain) = timed(plain);
    let times = Vec::from_iter(ours.iter().map(|work| {
        let (answer, seconds) = timed(work);
        assert_eq!(answer, expected, "{name}");
        seconds
    }));
    let gain = plain / times.iter().copied().fold(0.0, f64::max);
    println!(
        "{name}: {expected:?}; plain {plain:.4} s, ours {times:.4?} s; {gain:.1} times faster"
    );
}

fn in_turns<G: Game<Position: Debug>>(name: &str, game: G, start: G::Position) {
    let plain = || plain_verdict(&game, &start, &mut HashMap::new());
    compare(name, plain, &[&|| verdict(&game, &start).unwrap()]);
}

/// Times `verdict` on `Turns`, and then `OutcomeSolver`.
fn partisan<G: Partisan<Position: Debug>>(name: &str, game: G, start: G::Position) {
    let (turns, turn) = (Turns(&game), (start.clone(), Player::Left));
    let by_outcome = || OutcomeSolver::new(&game).verdict(&start, Player::Left).unwrap();
    let plain = || plain_verdict(&turns, &turn, &mut HashMap::new());
    compare(name, plain, &[&|| verdict(&turns, &turn).unwrap(), &by_outcome]);
}

/// The plain search skips its table for the last six squares.
fn othello(name: &str, plies: usize, seed: u64) {
    let game = Othello(Grid::new(6, 6));
    let start = game.opening(plies, seed);
    let is_small = |&(own, others): &(u64, u64)| (own | others).count_ones() >= 30;
    let plain = || Score::points(plain_mtd::PlainMtd::new(&game, is_small).margin(&start).into());
    compare(name, plain, &[&|| margin(&game, &start).unwrap()]);
}

fn tuned_on() {
    let grid = Grid::new;
    partisan("tuned: Domineering 6x6", Bars(grid(6, 6), 2), grid(6, 6).all);
    partisan("tuned: trominoes 7x7", Bars(grid(7, 7), 3), grid(7, 7).all);
    partisan("tuned: Snort 5x5", Snort(grid(5, 5)), [0, 0]);
    partisan("tuned: Clobber 4x5", Clobber(grid(4, 5)), grid(4, 5).chequered());
    partisan("tuned: Hex 4x4", Hex(grid(4, 4)), [0, 0]);
    partisan("tuned: NoGo 4x4", NoGo(grid(4, 4)), [0, 0]);
    in_turns("tuned: Cram 5x6", Cram(grid(5, 6)), grid(5, 6).all);
    in_turns("tuned: Chomp 7x11", Chomp, vec![11; 7]);
    in_turns("tuned: Wythoff 300, 400", Wythoff, (300, 400));
    let connect_four = InARow { grid: grid(4, 5), length: 4, has_gravity: true };
    in_turns("tuned: Connect Four 4x5", connect_four, (0, 0));
    let misere = Turns(Misere(Bars(grid(5, 5), 2)));
    in_turns("tuned: misère Domineering 5x5", misere, (grid(5, 5).all, Player::Left));
    let subtraction =
        from_fn(|&heap: &u32| [2, 5, 7].into_iter().filter_map(move |it| heap.checked_sub(it)));
    in_turns("tuned: subtraction from 100,000", subtraction, 100_000);
    othello("tuned: Othello 6x6, 12 plies in", 12, 0);
    // The plain search does not finish.
    if is_wanted("tuned: Breakthrough 5x4") {
        let game = Breakthrough(grid(5, 4));
        let by_turns = timed(|| verdict(&Turns(&game), &(game.start(), Player::Left)).unwrap());
        let by_outcome =
            timed(|| OutcomeSolver::new(&game).verdict(&game.start(), Player::Left).unwrap());
        assert_eq!([by_turns.0, by_outcome.0], [Verdict::Loss; 2]);
        println!("tuned: Breakthrough 5x4: Loss; ours {:.4?} s", [by_turns.1, by_outcome.1]);
    }
}

fn held_out() {
    let grid = Grid::new;
    partisan("held out: Col 4x5", Col(grid(4, 5)), [0, 0]);
    partisan("held out: Col 4x6", Col(grid(4, 6)), [0, 0]);
    let [dark, light] = grid(5, 6).chequered();
    partisan("held out: Konane 5x6", Konane(grid(5, 6)), [dark ^ 1 << 14, light ^ 1 << 15]);
    partisan("held out: Toads and Frogs", ToadsAndFrogs, b"TTTTTT.....FFFFFF".to_vec());
    partisan("held out: Domineering 4x9", Bars(grid(4, 9), 2), grid(4, 9).all);
    partisan("held out: NoGo 2x8", NoGo(grid(2, 8)), [0, 0]);
    let misere = Turns(Misere(Clobber(grid(3, 6))));
    in_turns("held out: misère Clobber 3x6", misere, (grid(3, 6).chequered(), Player::Left));
    let four_in_a_row = InARow { grid: grid(4, 4), length: 4, has_gravity: false };
    in_turns("held out: four in a row 4x4", four_in_a_row, (0, 0));
    othello("held out: Othello 6x6, 10 plies in", 10, 3);
}

fn main() {
    // The plain recursion needs a deep stack.
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    thread.spawn(|| (tuned_on(), held_out())).unwrap().join().unwrap();
}
