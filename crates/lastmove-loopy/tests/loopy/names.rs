//! Names: definitions on cycles, and printing large graphs.

use lastmove_loopy::{
    Budget, LoopyExpression, LoopyForm, LoopyForms, LoopyValue, Notation, Player, loopy_value,
    partisan_from_fn,
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{CAROUSEL, read};

fn form(text: &str) -> LoopyForm {
    text.parse::<LoopyExpression>().unwrap().form(&Budget::default()).unwrap()
}

#[test]
fn definitions_may_form_cycles() {
    for (text, plain) in [
        ("G := {0|G}; G", "over"),
        ("G := {H|}; H := {|G}; -H", "1 & 0"),
        ("G := {H + H|}; H := {0|pass}; G", "{over|}"),
        ("G := {0,{1|1,H}|0}; H := {*,{1*|1*,G}|*}; G", CAROUSEL),
        ("G := a{0|{a|H}}; H := {G|b{b|1}}; K := G; {K|}", "{a{0|{a|{a|b{b|1}}}}|}"),
        ("a := 5; a{0|a}", "over"),
    ] {
        assert_eq!(read(text), read(plain), "{text}");
        assert_eq!(loopy_value(&LoopyForms, &form(text)).unwrap(), read(plain), "{text}");
    }
    for text in
        ["G := G; G", "G := H; H := G; G", "G := -{G|}; G", "G := {G+1|}; G", "G := pass; {G|}"]
    {
        assert!(text.parse::<LoopyValue>().is_err(), "{text}");
        let expression = text.parse::<LoopyExpression>();
        assert!(expression.and_then(|written| written.form(&Budget::default())).is_err(), "{text}");
    }
}

#[test]
fn a_form_is_exact_unless_a_part_is_simplified() {
    let is_exact = |text: &str| text.parse::<LoopyExpression>().unwrap().has_exact_form();
    assert!(
        ["-{*2|*2,pass}", "{-1v*,+-1|2under,off}", "G := {G|0}; {G|G}"].into_iter().all(is_exact)
    );
    let simplified = ["{-{*2|*2}|pass}", "{*+*|on}", "{+-*|on}", "{nim(2)|on}", "G := *+*; {G|on}"];
    assert!(!simplified.into_iter().any(is_exact));
}

#[test]
fn large_values_print_in_proportion() {
    let subtraction = partisan_from_fn(|&heap: &u32, player| {
        let takes = if player == Player::Left { [1, 3] } else { [2, 3] };
        takes.into_iter().filter_map(move |taken| heap.checked_sub(taken))
    });
    let heap = loopy_value(&subtraction, &100).unwrap();
    let values = [
        &heap + &read("upon"),
        &heap + &read("1 & 0"),
        read(&format!("{CAROUSEL} + {CAROUSEL}")),
        heap,
    ];
    for value in values {
        for notation in [Notation::Ascii, Notation::Book] {
            let text = value.display(notation).to_string();
            assert!(text.len() < 50_000, "{} bytes", text.len());
            assert_eq!(read(&text), value);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(27), ..Default::default() })]

    #[test]
    fn tangled_forms_read_back(graph in vec([vec(0..18usize, 1..4), vec(0..18usize, 1..4)], 16)) {
        let game = partisan_from_fn(|&from: &usize, player: Player| {
            graph.get(from).map_or(Vec::new(), |moves| moves[player as usize].clone())
        });
        let tangle = LoopyForm::of_position(&game, &0, &Budget::default()).unwrap();
        let text = format!("{tangle:?}");
        prop_assert!(text.len() < 5000);
        if text.contains(":=") {
            prop_assert_eq!(form(&text).to_string(), text.clone());
        }
        let value = loopy_value(&game, &0).unwrap();
        prop_assert_eq!(&read(&text), &value);
        prop_assert!(value.to_string().len() < 20_000);
        prop_assert_eq!(read(&value.to_string()), value);
    }
}
