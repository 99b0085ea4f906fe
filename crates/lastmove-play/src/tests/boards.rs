//! What the boards show of a game, and how its moves are clicked.

use lastmove_boards::diagram::{Clicks, Content, Diagram, Mark, Place, Shape};
use lastmove_catalogue::{Budget, Catalogue, Player};

use crate::{Playable, engine::move_called, line::Line, setup::Setup};

fn setup(text: &str) -> Setup {
    let budget = &Budget::default();
    Playable::read(&Catalogue::bundled(), text, budget).unwrap().plan.setup.ready(budget).unwrap()
}

/// The board after these moves, with spaces between them. A move that ends in `'` is made in its second way.
fn board_after(text: &str, moves: &str) -> Diagram {
    let setup = setup(text);
    let mut line = Line::new(&setup);
    for typed in moves.split_whitespace() {
        let name = typed.trim_end_matches('\'');
        let found = move_called(&line, name, |_| None, &Budget::default()).unwrap().expect(name);
        let way = line.ways(&found, line.diagram(0).as_ref()).remove(typed.len() - name.len());
        line.replay(line.record(found, Some(&way)));
    }
    line.diagram(0).unwrap()
}

fn accepts(way: &Clicks, mut clicks: &[&str]) -> bool {
    way.stages().iter().all(|stage| {
        let Some((made, rest)) = clicks.split_at_checked(stage.len()) else { return false };
        clicks = rest;
        stage.iter().all(|place| made.contains(&&place[..]))
    }) && clicks.is_empty()
}

#[test]
fn every_move_is_clicked_as_it_is_named_and_reads_back() {
    let budget = &Budget::default();
    let catalogue = Catalogue::bundled();
    let mut random = fastrand::Rng::with_seed(17);
    let more = [
        "cutcake(100x100)",
        "fibonacci_nim(40,3)",
        "kayles(40)",
        "krypto(2,2,3;1;fractions)",
        "geography(0-1,0-1,1-2,2-0;0;edge)",
        "constraint_logic(variable,2,2,0;L1>>0,R2>>0,L3>>1,R3>>2;2,3;passing)",
        "constraint_logic(0,1,1,2;0>>1,2>1,3>>2,0>>3;2;started 0)",
        "impartial(maundy_cake(2x4))",
        "l_game",
        "dobutsu_shogi",
        "octal(4.f7;12,3)",
        "konane(.o.ox|x.x.o)",
        "oshi(.C.|a..|..b;3)",
        "impartial(col(path 4))",
    ];
    for text in catalogue.rulesets().iter().map(|ruleset| ruleset.example()).chain(more) {
        let setup = setup(text);
        let mut line = Line::new(&setup);
        for _ in 0..8 {
            let board = line.diagram(0).expect(text);
            assert!(board.mover().is_none_or(|mover| mover == line.state().mover), "{text}");
            let moves = line.listing(budget).unwrap().moves;
            for found in &moves {
                let name = &found.name;
                assert_eq!(found.own_name.as_ref(), Some(name), "{text}");
                let ways = line.ways(found, Some(&board));
                assert!(!ways.is_empty(), "{text}: {name}");
                assert!(
                    ways.iter().flat_map(Clicks::places).all(|it| board.place(it).is_some()),
                    "{text}: {name}"
                );
                // A jump is named by every square that it empties, and a move in a row by what it leaves.
                let words = Vec::from_iter(name.split(['-', '/', ',']));
                let is_places = words.iter().all(|word| board.place(word).is_some());
                if is_places
                    && board.place(name).is_none()
                    && !text.starts_with("konane")
                    && !name.contains('=')
                {
                    assert!(ways.iter().any(|way| accepts(way, &words)), "{text}: {name}");
                }
            }
            let Some(chosen) = random.choice(moves) else { break };
            let read = move_called(&line, &chosen.name, |_| None, budget).unwrap().unwrap();
            assert!(read.term() == chosen.term(), "{text}: {}", chosen.name);
            line.play(chosen);
        }
    }
}

#[test]
fn every_ruleset_has_rules_and_says_them_again_if_misere_play_changes_them() {
    for ruleset in Catalogue::bundled().rulesets() {
        assert!(ruleset.rules().ends_with('.'), "{ruleset:?}");
        let says_who_wins = [" win", " lose"].iter().any(|word| ruleset.rules().contains(word));
        if says_who_wins && setup(ruleset.example()).check_misere_form().is_ok() {
            assert!(lastmove_catalogue::internal::misere_rules(ruleset).is_some(), "{ruleset:?}");
        }
    }
}

#[test]
fn a_board_remembers_who_did_what() {
    let cases = [
        ("domineering(..#|...)", "a1-a2 b2-c2", "  a b c\n1 x . #\n2 x o o"),
        ("impartial(domineering(2x2))", "R:a1-b1", "  a b\n1 o o\n2 . ."),
        (
            "col(...L.;0-1,1-2,2-3)",
            "0 4",
            "vertices  0:x 1:(o) 2:(o) 3:x 4:o\nedges     0-1 1-2 2-3",
        ),
        ("snort(path 4)", "0 2", "vertices  0:x 1:# 2:o 3:(o)\nedges     0-1 1-2 2-3"),
        (
            "dots_and_boxes(1x1)",
            "a1-b1 a1-a2 b1-b2 a2-b2",
            "   a   b\n 1 +---+\n   | R |\n 2 +---+",
        ),
        (
            "dobutsu_shogi",
            "b3-b2 b1-b2 C-a2",
            "  a b c\n1 g . e\n2 C l .\n3 . . .\n4 E L G\nIn hand: c",
        ),
        ("dobutsu_shogi", "b3-b2 b1-b2 C-a2 c-c3", "  a b c\n1 g . e\n2 C l .\n3 . . c\n4 E L G"),
    ];
    for (text, moves, picture) in cases {
        assert_eq!(board_after(text, moves).with_caption("").to_string(), picture, "{text}");
    }
}

#[test]
fn rows_keep_their_gaps() {
    let pins = |text, moves| {
        let pin = |place: &Place| match (place.shape(), place.content()) {
            (Shape::Counter(_), Content::Gone) => Some('.'),
            (Shape::Counter(_), _) => place.name().chars().next(),
            (Shape::Edge(..), _) => Some('|'),
            _ => None,
        };
        String::from_iter(board_after(text, moves).places().iter().filter_map(pin))
    };
    assert_eq!(pins("kayles(7)", "a=1+4"), "a..bbbb");
    assert_eq!(pins("kayles(7)", "a=1+4' b=3'"), ".bbb..a");
    assert_eq!(pins("kayles(7,2)", "a=1+4 a=0 c=1+2"), "...c.ddbb");
    assert_eq!(pins("dawsons_chess(6)", "a=4'"), "..aaaa");
    assert_eq!(pins("grundys_game(7)", "a=2+5' b=1+4"), "b|cccc|aa");
    assert_eq!(pins("kayles(34)", "a=2+31"), "aa|".to_owned() + &"b".repeat(31));
}

#[test]
fn kalah_has_stores_and_atropos_colours() {
    let stores = |moves| {
        let board = board_after("kalah(2,1)", moves);
        let store =
            |player| board.places().iter().find(|it| it.content() == Content::Piece(player));
        Player::BOTH.map(|player| store(player).unwrap().text().to_owned())
    };
    assert_eq!(stores("2"), ["1", "0"]);
    // The last seed captures the one opposite, and Right keeps the one that is left.
    assert_eq!(stores("2 1"), ["3", "1"]);

    let board = board_after("atropos(2)", "a1=B b1=Y");
    let coloured = board.places().iter().filter(|it| matches!(it.content(), Content::Coloured(_)));
    assert_eq!(coloured.count(), 9 + 2);
}

#[test]
fn a_winning_line_is_marked() {
    let cases = [
        ("tic_tac_toe(xx.|oo.|...)", "c1", "a1 b1 c1"),
        ("tic_tac_toe(xx.|oo.|...)", "c3", ""),
        ("hex(xx.|xo.|.oo,x)", "a3", "b1 a2 a3"),
        ("connect_four(4x4;121212)", "1", "1 1 1 1"),
        ("quixo(xx.|...|...)", "c3-c1", "a1 b1 c1"),
        ("three_mens_morris", "a1 a2 b1 b2 c1", "a1 b1 c1"),
    ];
    for (text, moves, line) in cases {
        let board = board_after(text, moves);
        let marked = board.places().iter().filter(|place| place.mark() == Some(Mark::Line));
        assert_eq!(Vec::from_iter(marked.map(Place::name)).join(" "), line, "{text}");
    }
}
