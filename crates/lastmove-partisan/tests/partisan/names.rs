//! Names: reading definitions, and printing large games in proportion to their graphs.

use lastmove_partisan::{misere::*, *};

use crate::read;

/// Left takes 1 or 3 counters, and Right takes 2 or 3.
fn subtraction() -> impl Partisan<Position = u32> {
    partisan_from_fn(|&heap: &u32, player| {
        let takes = if player == Player::Left { [1, 3] } else { [2, 3] };
        takes.into_iter().filter_map(move |taken| heap.checked_sub(taken))
    })
}

#[track_caller]
fn assert_short_and_readable(value: &Value, most_bytes: usize) {
    for notation in [Notation::Ascii, Notation::Book] {
        let text = value.display(notation).to_string();
        assert!(text.len() < most_bytes, "{} bytes", text.len());
        assert_eq!(read(&text), *value);
    }
    assert_eq!(format!("{value:?}"), value.to_string());
    assert!(value.display(Notation::Latex).to_string().len() < 4 * most_bytes);
}

#[test]
fn definitions_are_read() {
    for (text, printed) in [
        ("G := {1|-1}; G + G", "0"),
        ("a:=1;b_2 := {a|-a} ; unused := 7; b_2 - a", "{0|-2}"),
        ("G := 2; H := G; +-H + Tiny(G) - Tiny(2)", "+-2"),
        ("tiny2 := 3; vx := ^; tiny2 + vx + v", "3"),
    ] {
        assert_eq!(read(text).to_string(), printed, "{text}");
    }
    let doubling = (0..100).map(|n| format!("n{} := n{n} + n{n};", n + 1)).collect::<String>();
    assert_eq!(read(&format!("n0 := 1; {doubling} n100")).to_string(), (1u128 << 100).to_string());
}

#[test]
fn bad_definitions_are_refused() {
    for (text, message) in [
        ("G := 1; G := 2; G", "`G` is defined twice, at character 9"),
        ("G := {G|}; G", "`G` is used before it is defined, at character 7"),
        ("G := H; H := 1; G", "`H` is used before it is defined"),
        ("v := 1; v", "`v` is part of the notation"),
        ("Cool := 1; 0", "`Cool` is part of the notation"),
        ("over := 1; 0", "`over` is part of the notation"),
        ("G := 1", "expected `;` but found the end"),
        ("G := 1;", "expected a value but found the end"),
        ("1; G := 1; G", "found `;`"),
        ("(G := 1; G)", "expected `)` but found `:`"),
    ] {
        let error = text.parse::<Value>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_name_for_a_position_is_that_position() {
    let expression: Expression = "P := heap(1;2); Q := P; heap := 3; Q - P + heap".parse().unwrap();
    let [plus, minus, number] = &expression.summands()[..] else { panic!("it has three terms") };
    assert_eq!(plus.as_position().unwrap().arguments(), "1;2");
    assert_eq!(minus.as_negated_position(), plus.as_position());
    assert_eq!(number.evaluate(&Budget::default()), Ok(3.into()));
    let mut calls = 0;
    let value = expression.evaluate_with(&Budget::default(), |_| {
        calls += 1;
        Ok::<_, ValueError>(Value::up())
    });
    assert_eq!((value, calls), (Ok(3.into()), 1));
}

#[test]
fn every_heap_prints_in_proportion() {
    let mut solver = ValueSolver::new(subtraction());
    for heap in 0..=100 {
        assert_short_and_readable(&solver.value(&heap).unwrap(), 5000);
    }
    assert!(!solver.value(&12).unwrap().to_string().contains(":="));
    let latex = solver.value(&100).unwrap().display(Notation::Latex).to_string();
    assert!(latex.starts_with("G_{1} := "), "{latex}");
}

/// Each has about 2^40 different followers, which are translates of a few.
#[test]
fn translates_share_a_name() {
    let stages: [fn(&Value, &Value) -> Value; 4] = [
        |g, gain| Value::new([g + gain], [g - gain]),
        |g, gain| Value::new([g + gain], [g - gain + Value::from(1)]),
        |g, gain| Value::new([g + gain, g + gain + Value::star()], [g - gain]),
        |g, gain| {
            let threat = Value::new([Value::ZERO], [g - gain]);
            Value::new([g + gain], [Value::new([Value::ZERO], [threat]) - gain])
        },
    ];
    for stage in stages {
        let gains = (2..42).map(|power| Value::from(1i64 << power));
        assert_short_and_readable(&gains.fold(read("{1|0}"), |g, gain| stage(&g, &gain)), 20_000);
    }
}

#[test]
fn trees_forms_and_steps_print_in_proportion() {
    let budget = &Budget::default();
    let tree = GameTree::of_position(&subtraction(), &100, budget).unwrap();
    let text = format!("{tree:?}");
    assert!(text.len() < 5000);
    assert_eq!(text.parse::<GameTree>().unwrap().to_string(), text);
    assert!(tree.steps(budget).unwrap().iter().all(|step| step.to_string().len() < 10_000));

    let leaves = GameTree::new([tree.value().clone().into(), tree.clone()], [tree.clone()]);
    assert_eq!(read(&leaves.to_string()), *leaves.value());

    let form = misere_form(&subtraction(), &100).unwrap();
    assert!(format!("{form:?}").len() < 5000);
    assert_eq!(form.to_string().parse(), Ok(form));
}

#[cfg(feature = "serde")]
#[test]
fn a_large_value_is_stored_as_text() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Stored(#[serde(with = "as_text")] Value);

    let stored = Stored(value(&subtraction(), &100).unwrap());
    let json = serde_json::to_string(&stored).unwrap();
    assert_eq!(serde_json::from_str::<Stored>(&json).unwrap(), stored);
}

#[test]
fn long_chains_of_powers_keep_their_names() {
    for text in ["^<1000>", "v<999>*", "1/2^[130]", "v[64]*", "{1^[200]|v[65]}"] {
        assert_eq!(read(text).to_string(), text);
    }
}

#[test]
fn deep_nesting_is_cut_by_names() {
    let chain = (0..3000).fold(Value::from(-1), |threat, _| Value::new([Value::ZERO], [threat]));
    let text = chain.to_string();
    assert!(text.split(';').all(|definition| definition.matches('{').count() <= 500));
    assert_eq!(read(&text), chain);
}
