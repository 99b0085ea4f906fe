use lastmove_core::{Game, Player, Score};
use lastmove_games::{
    Go, GoPosition,
    go::{GoRecord, KoRule},
    grid::Board,
};
use lastmove_repeat::{RepeatSolver, Repeating};

use crate::go::plain_score;

fn reached(file: impl AsRef<[u8]>, rule: KoRule) -> Result<String, String> {
    let replayed = GoRecord::from_sgf(file).and_then(|record| record.replay(Go::new(), rule));
    replayed.map(|(_, position)| position.to_string()).map_err(|error| error.to_string())
}

#[test]
fn one_game_saved_in_many_ways() {
    let plain = "(;GM[1]FF[4]SZ[3:2]KM[0.5]AB[aa][ba]AW[cb];W[bb];B[];W[ab])";
    let record = GoRecord::from_sgf(plain).unwrap();
    assert_eq!((record.komi(), record.move_count()), (Score::half_points(1), 3));
    assert_eq!(reached(plain, KoRule::Basic).unwrap(), "xx.|ooo with Black to move");
    let files: [&[u8]; 6] = [
        b"Sent (by mail):\r\n(\r\n;SZ [3:2]KM[0.50]AB[aa:ba]\r\nAW[cb]\r\n;W[bb];B[tt];W[ab])\r\nBye",
        b"(;SiZe[3:2]KoMi[+0.5];AddBlack[aa:ca]AddWhite[cb];AE[ca]PL[W];White[bb];Black[];White[ab])",
        b"(;SZ[3:2]KM[0.5]AB[aa][ba]AW[cb]AE[]C[(;B[aa\\])](;W[bb](;B[]C[x];W[ab])(;B[ca]))(;W[ca]))",
        b"\xef\xbb\xbf(;SZ[3:2]KM[0.5]RU[Japanese]TM[soon]XX[1]AB[aa][ba]AW[cb];W[bb];B[];W[ab])",
        b"(;SZ[3:2]KM[0.5]PB[Ren\xe9]AB[aa][ba]AW[cb];W[bb];B[];W[ab])",
        b"(;CA[Shift_JIS]SZ[3:2]KM[0.5]AB[aa][ba]AW[cb];W[bb];B[]C[\x95\x5c];W[ab])",
    ];
    for file in files {
        assert_eq!(GoRecord::from_sgf(file).as_ref(), Ok(&record), "{}", file.escape_ascii());
    }
    let utf16 =
        Vec::from_iter(format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(GoRecord::from_sgf(utf16), Ok(record));
}

#[test]
fn who_starts() {
    let cases = [
        ("(;SZ[2]KM[])", "..|.. with Black to move"),
        ("(;SZ[2]HA[0]PL[W])", "..|.. with White to move"),
        ("(;SZ[2]HA[2]AB[aa][bb])", "x.|.x with White to move"),
    ];
    for (file, position) in cases {
        assert_eq!(reached(file, KoRule::Basic).unwrap(), position);
    }
}

#[test]
fn a_fault_is_named() {
    let deep = format!("(;SZ[2]{})", ";C[]".repeat(200_000));
    let marked = format!("(;SZ[2]{})", "TR[aa:ZZ]".repeat(5000));
    let cases = [
        ("(;SZ[2];B[aa];W[aa])", "move 2, W[aa] (at a1), is illegal: the point has a stone"),
        ("(;SZ[2];B[ac])", "move 1, B[ac] (at a3), is illegal: the point is off the board"),
        (
            "(;SZ[2];B[aa];B[bb])",
            "move 2, B[bb] (at b2), is illegal: it is the other player's turn",
        ),
        ("(;SZ[2]AB[ba][ab];W[aa])", "move 1, W[aa] (at a1), is illegal: it is suicide"),
        ("(;SZ[2:1];B[aa];W[ba];B[aa])", "move 3, B[aa] (at a1), is illegal: it brings back"),
        ("(;SZ[2];B[];W[];B[])", "move 3, B[] (a pass), is illegal: two passes"),
        ("(;SZ[2];B[aa];W[b2])", "`W[b2]`, after move 1, cannot be read"),
        ("(;SZ[2];B[aa]\n;Wbb];B[ab])", "line 2: `Wbb]"),
        ("(;SZ[2];b[aa])", "does not begin a property"),
        ("(;SZ[2];B[aa]);W[bb])", "goes on after"),
        ("(;SZ[2];B[aa];AW[bb])", "`AW` changes the stones after move 1"),
        ("(;SZ[2];B[aa];PL[B])", "a second turn"),
        ("(;SZ[2]AB[aa]AW[aa])", "a1 is set up in two ways"),
        ("(;SZ[2]AB[cc])", "c3, which is off the board"),
        ("(;SZ[2:1]AB[aa]AW[ba])", "no liberty"),
        ("(;SZ[3]HA[2])", "list them in `AB`"),
        ("(;SZ[2]KM[0,5])", "`KM[0,5]`"),
        ("(;SZ[2]KM[2.75])", "whole or half"),
        ("(;SZ[2]KM[NaN])", "whole or half"),
        ("(;SZ[0])", "from 1 to 52"),
        ("(;SZ[2x2])", "`SZ[2x2]`"),
        ("(;;SZ[2])", "in the first node"),
        ("(;GM[11]SZ[2])", "not of Go"),
        ("(;SZ[2])\n(;SZ[3])", "line 2: a second game"),
        ("(;SZ[2];B[aa]", "closing `)`"),
        ("", "not SGF"),
        (&deep, "at most 2000 nodes"),
        (&marked, "rectangles"),
    ];
    for (file, words) in cases {
        let error = reached(file, KoRule::PositionalSuperko).unwrap_err();
        assert!(error.contains(words), "{file:.60}: {error}");
    }
}

#[test]
fn with_no_ko_rule_the_past_counts_for_nothing() {
    let longest = format!("(;SZ[2:1]{};B[aa])", ";B[aa];W[ba]".repeat(999));
    let (history, position) =
        GoRecord::from_sgf(longest).unwrap().replay(Go::new(), KoRule::Draw).unwrap();
    assert_eq!((history, &*position.to_string()), (vec![], "x. with White to move"));
}

#[test]
fn the_moves_of_a_record_are_the_history_that_superko_needs() {
    let mut rng = fastrand::Rng::with_seed(2026);
    let mut changed_by_history = 0;
    for rule in [KoRule::PositionalSuperko, KoRule::SituationalSuperko].repeat(30) {
        let game = Repeating::new(Go::new(), rule.into());
        let mut play =
            game.start(GoPosition::new(Board::empty(1, 3).unwrap(), Player::Left).unwrap());
        let mut file = String::from("(;SZ[3:1]");
        for colour in ["B", "W"].iter().cycle().take(rng.usize(..9)) {
            let Some(next) = rng.choice(Vec::from_iter(game.children(&play))) else { break };
            let name = Go::new().move_name(play.position(), next.position()).unwrap();
            file += &format!(";{colour}[{}]", name.replace("pass", "").replace('1', "a"));
            play = next;
        }
        let record = GoRecord::from_sgf(file + ")").unwrap();
        let (history, position) = record.replay(Go::new(), rule).unwrap();
        let score = |history| {
            let mut solver = RepeatSolver::new(Go::new(), rule.into()).with_history(history);
            solver.solve_for_score(&position).unwrap().score()
        };
        let expected = plain_score(&game, &play, Score::points(-4), Score::points(4));
        assert_eq!(score(history), expected, "{record:?}");
        changed_by_history += usize::from(score(Vec::new()) != expected);
    }
    assert!(changed_by_history > 0);
}
