//! Puzzles, positions inside positions, games on typed graphs, and what is said of a malformed position.

use lastmove_catalogue::{
    Budget, Catalogue, CatalogueError, Kind, Position, Question, Ruleset, Session, Spent, Verdict,
    arguments, partisan_from_fn,
};

use crate::read;

fn value(text: &str) -> String {
    read(text).value(&Budget::default()).unwrap().to_string()
}

fn verdict(text: &str) -> Verdict {
    read(text).solve(Question::new(), &Budget::default()).unwrap().verdict().unwrap()
}

fn steps(text: &str) -> Option<String> {
    let solution = read(text).solve(Question::new(), &Budget::default()).unwrap();
    Some(solution.steps()?.join(" "))
}

#[test]
fn a_puzzle_has_steps_and_no_opponent() {
    assert_eq!(steps("krypto(3,3,8,8;24;fractions)").unwrap(), "8/3=8/3 3-(8/3)=1/3 8/(1/3)=24");
    assert_eq!(steps("krypto(3,3,8,8;24)"), None);
    assert_eq!(steps("krypto(7;7)").unwrap(), "");
    for options in ["", ";bounded"] {
        assert_eq!(
            steps(&format!("constraint_logic(2,2,0;0>>2,1>>0,2>>1;2{options})")).unwrap(),
            "0 1 2"
        );
    }
    for question in [Question::new().with_misere_play(), Question::new().with_length()] {
        let refusal = read("krypto(1,2;3)").solve(question, &Budget::default());
        assert!(matches!(refusal, Err(CatalogueError::OnePlayer)));
    }
}

#[test]
fn constraint_logic_has_the_kind_that_its_options_give() {
    let zugzwang = "0,2,2;L1>>0,R0>>1,L0>>2;2,1";
    let wire = "0,1,1,2;0>>1,2>1,3>>2,0>>3;2";
    let cases = [
        (zugzwang, "", Kind::Loopy, Verdict::Loss),
        (zugzwang, ";bounded", Kind::InTurns, Verdict::Loss),
        (zugzwang, "; Passing; bounded", Kind::Loopy, Verdict::Draw),
        (wire, ";started 0;bounded", Kind::Puzzle, Verdict::Win),
        (wire, ";started", Kind::Puzzle, Verdict::Loss),
    ];
    for (graph, options, kind, expected) in cases {
        let text = format!("constraint_logic({graph}{options})");
        assert_eq!(
            (read(&text).as_position().unwrap().kind(), verdict(&text)),
            (kind, expected),
            "{text}"
        );
    }
}

#[test]
fn geography_is_read_in_each_form() {
    assert_eq!(value("geography(0>1,1>2,2>0,1>3;0)"), "0");
    assert_eq!(value("geography(0->1, 1->2, 2->0; 0; Edge)"), "*");
    assert_eq!(value("geography(4;0-1,1-2,2-0;0;vertex) + geography(1;;0)"), "0");
    // By matching: a corner is on the larger side of the board's two colours, and its neighbour on the smaller.
    assert_eq!(
        [0, 1].map(|token| verdict(&format!("geography(grid 15x15;{token})"))),
        [Verdict::Loss, Verdict::Win]
    );
    // There are over 10^12 paths, but what is behind the token is forgotten.
    let ladder =
        Vec::from_iter((0..60).map(|from| format!("{from}>{},{from}>{}", from + 1, from + 2)));
    assert_eq!(value(&format!("geography({};0)", ladder.join(","))), "0");
}

#[test]
fn any_partisan_position_has_an_impartial_variant() {
    assert_eq!(value("impartial(domineering(3x4)) + cram(3x4)"), "0");
    assert_eq!(value("impartial(cutcake(2x3))"), "*");
    assert_eq!(verdict("impartial(backsliding_toads_and_frogs(T.))"), Verdict::Draw);

    let one_or_two = Ruleset::new(Kind::Partisan, "one_or_two(5)", |text| {
        let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
        Ok(Position::boxed_partisan(game, arguments::number(text)?))
    });
    let catalogue = Catalogue::bundled().with(one_or_two);
    let nimber = Session::new(&catalogue).value("impartial(one_or_two(5))", &Budget::default());
    assert_eq!(nimber.unwrap().to_string(), "*2");
}

#[test]
fn an_elephant_may_be_typed_as_its_initial() {
    assert_eq!(value("elephants_and_rhinos(E.R)"), "*");
}

#[test]
fn reading_equations_is_within_the_budget() {
    let text = "equations(997;0123456789789++--xxx///+)";
    let budget = Budget::default().with_steps(10_000);
    let catalogue = Catalogue::bundled();
    let errors = [
        catalogue.read(text, &budget).err(),
        Session::new(&catalogue).who_wins(text, &budget).err(),
    ];
    for error in errors {
        assert_eq!(error.unwrap().as_budget().unwrap().spent(), Spent::Steps(10_000));
    }
}

#[test]
fn a_malformed_position_gets_its_place_and_an_example() {
    let too_deep = "impartial(".repeat(5000) + &")".repeat(5000);
    let cases = [
        ("cutcake(2x6,0x3)", "cake 2 is `0x3`"),
        ("maundy_cake(5000x1)", "cake 1 is `5000x1`"),
        ("fission(..|.o)", "b2 is `o`"),
        ("fission(3x3)", "no usual start"),
        ("elephants_and_rhinos(T.?)", "cell 3"),
        ("ski_jumps(L..|.x.)", "row 2, column 2"),
        ("ski_jumps(L..|.R)", "row 2 has 2 squares"),
        ("fibonacci_nim(13,0)", "last amount taken is 0"),
        ("ruler(HTX)", "coin 3"),
        ("elkies_pawns(0110)", "files 2 and 3"),
        ("elkies_pawns(02)", "file 2"),
        ("krypto(1,2,-3;4)", "card 3"),
        ("krypto(1,2;x)", "the target"),
        ("krypto(1,2;3;fraction)", "after the target"),
        ("krypto(1,2,3)", "give the cards"),
        ("equations(14;63^7)", "cube 3"),
        ("equations(-1;63+)", "the goal"),
        ("geography(0>1,1-2;0)", "edge 2: `1-2` is not an arc"),
        ("geography(2;0-1,1-2;0)", "edge 2: there is no vertex 2"),
        ("geography(path 3;3)", "the token: there is no vertex 3"),
        ("constraint_logic(0,nor;0>1;0)", "vertex 1: `nor`"),
        ("constraint_logic(0,0;0>1,1-0;0)", "edge 1: `1-0`"),
        ("constraint_logic(0,0;L0>1,1>0;0,1)", "edge 1: with two targets"),
        ("constraint_logic(0,0;0>1;1)", "target 1: there is no edge 1"),
        ("constraint_logic(2,0;0>1;0)", "vertex 0 needs"),
        ("constraint_logic(0,0;0>1;0;passing)", "for two players"),
        ("impartial(nim(3))", "`nim` is not a partisan game"),
        ("impartial(cutcake(1x2) + cutcake(2x1))", "one partisan position"),
        ("impartial(cutcak(1x2))", "did you mean `cutcake`"),
        (&too_deep, "more than 32 deep"),
    ];
    let catalogue = Catalogue::bundled();
    let fault = |text: &str| catalogue.read(text, &Budget::default()).unwrap_err().to_string();
    for (text, place) in cases {
        let ruleset =
            catalogue.rulesets().iter().find(|it| text.starts_with(&format!("{}(", it.name())));
        let example = format!("; a good position is `{}`", ruleset.unwrap().example());
        let message = fault(text);
        assert!(message.contains(place) && message.ends_with(&example), "{message}");
    }
    assert!(fault("impartial(cutcake(2y3))").ends_with("a good position is `cutcake(2x6)`"));
}
