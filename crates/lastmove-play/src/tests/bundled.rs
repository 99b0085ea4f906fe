//! Moves of the bundled rulesets, as they are typed.

use lastmove_catalogue::{Budget, Catalogue, CatalogueError, Verdict};

use crate::{
    PlayError, Playable,
    engine::{Engine, move_called},
    line::Line,
};

#[test]
fn a_move_is_read_as_solve_names_it() {
    let budget = &Budget::default();
    let game = Playable::read(&Catalogue::bundled(), "*9 + {1,-1|} + nim(2,3)", budget).unwrap();
    let setup = game.plan.setup.ready(&Budget::default()).unwrap();
    let name =
        |typed| Some(move_called(&Line::new(&setup), typed, |_| None, budget).unwrap()?.name);
    let cases = [("1:*9 to *5", "1:*5"), ("2 -1", "2:-1"), ("2 1", "2:1"), ("3:[2, 1]", "3:b=1")];
    for (typed, meant) in cases {
        assert_eq!(name(typed).as_deref(), Some(meant));
    }
    assert_eq!([name(""), name("7"), name("3:c=0")], [None, None, None]);
    assert_eq!(name("*5").as_deref(), Some("1:*5"));
}

#[test]
fn a_loose_spelling_is_never_another_move() {
    let budget = &Budget::default();
    let cases = [
        ("amazons(x..|..o)", "A1 b1 c1", Some("a1-b1/c1")),
        ("krypto(2,1,2,2,3;24)", "2-2=1", None),
        ("{2|-1} + {1/2|0}", "1/2", Some("2:1/2")),
        ("domineering(2x2)", "a2-a1", Some("a1-a2")),
        ("nim(2) + domineering(2x2)", "a2 a1", Some("2:a1-a2")),
        ("nim(2) + domineering(2x2)", "2:a2-a1", Some("2:a1-a2")),
        ("nim(2) + domineering(2x2)", "1:a2-a1", None),
        ("cram(2x2) + domineering(2x2)", "a1-a2", None),
        ("arc_kayles(0-1,1-2)", "2-1", Some("1-2")),
        ("hackenbush(0L1,1R2)", "0L1", Some("0L1")),
        ("dots_and_boxes(1x1)", "b1-a1", Some("a1-b1")),
        ("wythoff(3,5)", "b=3,a=1", Some("a=1,b=3")),
        ("wythoff(3,5)", "b=1,a=3", None),
        ("quixo(3x3)", "c1-a1", Some("c1-a1")),
        ("quixo(3x3)", "a1-b1", None),
        ("clobber(xo)", "b1-a1", None),
        ("kayles(5)", "a=1", None),
        ("partisan_subtraction(1,3;2,3;5)", "2", None),
        ("partisan_subtraction(1,3;2,3;5)", "[2]", Some("3")),
    ];
    for (text, typed, meant) in cases {
        let setup = Playable::read(&Catalogue::bundled(), text, budget)
            .unwrap()
            .plan
            .setup
            .ready(&Budget::default())
            .unwrap();
        let found = move_called(&Line::new(&setup), typed, |_| None, budget).unwrap();
        assert_eq!(found.map(|found| found.name).as_deref(), meant, "{typed} in {text}");
    }
}

#[test]
fn misere_play_has_the_moves_that_were_typed() {
    let budget = &Budget::default();
    let read = |text| Playable::read(&Catalogue::bundled(), text, budget).unwrap();
    let verdict = |game: Playable<_>| {
        let setup = game.plan.setup.ready(&Budget::default()).unwrap();
        Engine::default().verdict(&Line::new(&setup), budget).unwrap()
    };
    let lost = ["{*2|*2}", "-{*2|*2}", "{nim(2)|nim(2)}", "+-(*2)", "{*+*|*+*}", "G := *2 + *2; G"];
    for text in lost {
        assert_eq!(verdict(read(text).misere().unwrap()), Verdict::Loss, "{text}");
        let sum = read("0").misere().unwrap().plus(read(text).negated().unwrap());
        assert_eq!(verdict(sum.unwrap()), Verdict::Loss, "{text}");
    }
    assert!(read("{elkies_pawns(1000)|}").misere().is_err());
    assert!(read("-{*2|*2} + 2over").misere().is_ok());
    for text in ["{-{*2|*2}|pass}", "{nim(2)|nim(2)} + on"] {
        assert!(
            matches!(read(text).misere(), Err(PlayError::Game(CatalogueError::MovesNotWritten))),
            "{text}"
        );
    }
}

#[test]
fn a_repeat_rule_has_the_moves_that_were_typed() {
    let explained = |text| {
        let game = Playable::read(&Catalogue::bundled(), text, &Budget::default()).unwrap();
        game.under(crate::Repetition::Refusal(lastmove_repeat::Limit::TWO)).explain(1)
    };
    assert!(explained("{{*|*}|pass}").is_ok());
    assert!(matches!(
        explained("{*+*|pass}"),
        Err(PlayError::Game(CatalogueError::MovesNotWritten))
    ));
}
