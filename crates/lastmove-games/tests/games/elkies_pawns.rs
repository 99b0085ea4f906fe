//! The game on words, against real pawn moves.

use std::collections::HashMap;

use lastmove_core::Game;
use lastmove_games::ElkiesPawns;

/// A player's pawns on their home rank, the middle rank and the far rank, with a bit for each file.
type Pawns = [u16; 3];

/// The pawns, and a nim heap beside them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Chess {
    mover: Pawns,
    opponent: Pawns,
    heap: u64,
}

struct Board {
    files: usize,
    stopped: u16,
    known: HashMap<Chess, bool>,
}

impl Board {
    fn mover_wins(&mut self, now: Chess) -> bool {
        if let Some(&wins) = self.known.get(&now) {
            return wins;
        }
        let mut children = Vec::new();
        for rank in [1, 0] {
            let ahead = now.opponent[1 - rank];
            for from in (0..self.files).filter(|from| now.mover[rank] >> from & 1 == 1) {
                for to in from.saturating_sub(1)..self.files.min(from + 2) {
                    let square = 1 << to;
                    let is_legal = if to == from {
                        (ahead | now.mover[rank + 1]) & square == 0
                    } else {
                        ahead & square != 0
                    };
                    if !is_legal {
                        continue;
                    }
                    if rank == 1 && self.stopped & square == 0 {
                        return true;
                    }
                    let mut child = Chess { mover: now.opponent, opponent: now.mover, ..now };
                    child.opponent[rank] ^= 1 << from;
                    child.opponent[rank + 1] |= square;
                    child.mover[1 - rank] &= !square;
                    children.push(child);
                }
            }
        }
        children.extend((0..now.heap).map(|heap| Chess {
            mover: now.opponent,
            opponent: now.mover,
            heap,
        }));
        let wins = children.into_iter().any(|child| !self.mover_wins(child));
        self.known.insert(now, wins);
        wins
    }
}

/// Compares the winner, and each push that wins, beside every heap up to 4.
fn assert_agrees_with_chess(files: usize, stopped: u16) {
    let word = String::from_iter((0..files).map(|file| (stopped >> file & 1).to_string()));
    let game: ElkiesPawns = word.parse().unwrap();
    let start = game.start();
    let mut board = Board { files, stopped, known: HashMap::new() };
    let at_home = [(1 << files) - 1, 0, 0];
    for heap in 0..=4 {
        let is_won = board.mover_wins(Chess { mover: at_home, opponent: at_home, heap });
        assert_eq!(game.known_nimber(&start).unwrap().get() != heap, is_won, "{word} + *{heap}");

        let pushed = |file: usize| Chess {
            mover: at_home,
            opponent: [at_home[0] ^ 1 << file, 1 << file, 0],
            heap,
        };
        let winning_pushes = (0..files).filter(|&file| !board.mover_wins(pushed(file)));
        let expected =
            Vec::from_iter(winning_pushes.map(|file| char::from(b'a' + file as u8).to_string()));
        let winning =
            game.children(&start).filter(|child| game.known_nimber(child).unwrap().get() == heap);
        let names = Vec::from_iter(winning.filter_map(|child| game.move_name(&start, &child)));
        assert_eq!(names, expected, "{word} + *{heap}");
    }
}

#[test]
fn every_short_word_agrees_with_chess() {
    for files in 0..=7 {
        for stopped in (0..1 << files).filter(|stopped| stopped & stopped >> 1 == 0) {
            assert_agrees_with_chess(files, stopped);
        }
    }
}

#[test]
fn elkies_positions_have_their_nimbers() {
    let nimber = |word: &str| {
        let game: ElkiesPawns = word.parse().unwrap();
        game.known_nimber(&game.start()).unwrap().get()
    };
    assert_eq!([nimber("1000"), nimber("0100101"), nimber("101001000")], [2, 3, 4]);
}
