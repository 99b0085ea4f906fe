//! Every bundled ruleset can be drawn, clicked on and typed.

use lastmove_catalogue::{Budget, Catalogue, CatalogueError, Verdict};

use crate::{
    PlayError, Playable,
    engine::{Engine, move_called},
    line::Line,
};

#[test]
fn every_move_has_places_and_a_name_that_reads_back() {
    let budget = &Budget::default();
    let catalogue = Catalogue::bundled();
    let mut random = fastrand::Rng::with_seed(17);
    for ruleset in catalogue.rulesets() {
        assert!(ruleset.rules().ends_with('.'), "{ruleset:?}");
        let game = Playable::read(&catalogue, ruleset.example(), budget).unwrap();
        let setup = game.plan.setup.ready(&Budget::default()).unwrap();
        let mut line = Line::new(&setup);
        for _ in 0..8 {
            let state = line.state();
            let diagram =
                state.terms[0].diagram(state.mover).unwrap_or_else(|| panic!("{ruleset:?}"));
            assert!(diagram.mover().is_none_or(|mover| mover == state.mover), "{ruleset:?}");
            let moves = line.listing(budget).unwrap().moves;
            for found in &moves {
                let after = || found.term().diagram(found.next.mover).unwrap();
                assert_eq!(found.own_name.as_ref(), Some(&found.name), "{ruleset:?}");
                let is_clickable = !diagram.clicks(Some(&found.name), after).is_empty();
                assert!(is_clickable || found.name == "pass", "{ruleset:?}: {}", found.name);
            }
            let Some(chosen) = random.choice(moves) else { break };
            let read = move_called(&line, &chosen.name, |_| None, budget).unwrap().unwrap();
            assert!(read.term() == chosen.term(), "{ruleset:?}: {}", chosen.name);
            line.play(chosen);
        }
    }
}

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
    assert_eq!([name(""), name("*5"), name("3:c=0")], [None, None, None]);
}

#[test]
fn a_loose_spelling_is_never_another_move() {
    let budget = &Budget::default();
    let cases = [
        ("amazons(x..|..o)", "A1 b1 c1", Some("a1-b1/c1")),
        ("krypto(2,1,2,2,3;24)", "2-2=1", None),
        ("{2|-1} + {1/2|0}", "1/2", None),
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
