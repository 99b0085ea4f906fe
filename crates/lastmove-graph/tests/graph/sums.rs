//! Generalised nim values and loopy outcomes, against labelling the product graph.

use lastmove_graph::*;
use proptest::{collection::vec, prelude::*};

fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    // Most arcs lead down, so that finite values and infinite ones both come up.
    vec(vec((0..100usize, prop::bool::weighted(0.75)), 0..5), 1..10).prop_map(|lists| {
        let target = |vertex: usize, &(pick, is_down): &(usize, bool)| {
            pick.checked_rem(if is_down { vertex } else { lists.len() })
        };
        lists
            .iter()
            .enumerate()
            .map(|(vertex, list)| list.iter().filter_map(|arc| target(vertex, arc)).collect())
            .collect()
    })
}

proptest! {
    #[test]
    fn sums_of_values_agree_with_the_product_graph(a in graphs(), b in graphs()) {
        let starts: Vec<_> = (0..a.len()).flat_map(|x| (0..b.len()).map(move |y| Pair::Both(x, y))).collect();
        let (a, b) = (from_fn(|&at: &usize| a[at].clone()), from_fn(|&at: &usize| b[at].clone()));
        let product = Explorer::new(Sum(a, b)).explore(starts)?;
        let values = product.loopy_nimbers(&Budget::default())?;
        for ((pair, label), value) in product.into_labelling().iter().zip(values) {
            let sum = loopy_grundy(&a, pair.first().unwrap())? + loopy_grundy(&b, pair.second().unwrap())?;
            prop_assert_eq!(sum.verdict(), label.verdict());
            prop_assert_eq!(sum, value);
        }
    }

    #[test]
    fn a_value_says_what_each_nim_heap_does(graph in graphs(), heap in 0..6u64) {
        let game = from_fn(|&at: &usize| graph[at].clone());
        let start = graph.len() - 1;
        let expected = (loopy_grundy(&game, &start)? + Nimber::new(heap).into()).verdict();
        let outcome = loopy_outcome(&AsPartisan(Sum(game, from_fn(|&heap: &u64| 0..heap))), &Pair::Both(start, heap))?;
        prop_assert_eq!(Player::BOTH.map(|mover| outcome.verdict(mover)), [expected; 2]);
    }
}

#[test]
fn a_graph_with_each_kind_of_value() {
    let children = |vertex: &char| {
        let lists = ["a", "ba", "cab", "ed", "dae", "fg", "gf", "hbf", "iaf", "jbi", "kki"];
        lists.into_iter().find_map(|list| list.strip_prefix(*vertex)).unwrap().chars()
    };
    let values =
        ('a'..='k').map(|vertex| loopy_grundy(&from_fn(children), &vertex).unwrap().to_string());
    assert_eq!(
        values.collect::<Vec<_>>().join(" "),
        "0 * *2 * 0 inf() inf() inf(1) inf(0) 0 inf()"
    );
    assert!(matches!(
        loopy_grundy(&Misere(from_fn(children)), &'c'),
        Err(SolveError::NotNormalPlay { position: 'a', .. })
    ));
}

#[test]
fn the_classic_loopy_partisan_games() {
    let game = partisan_from_fn(|&name: &&str, player| match (name, player) {
        ("dud", _) | ("on", Player::Left) | ("off" | "over", Player::Right) => Some(name),
        ("over", Player::Left) | ("-1", Player::Right) | ("*", _) => Some("0"),
        _ => None,
    });
    let outcome = |sum: &[&'static str]| loopy_outcome(&SumOf(game), &sum.to_vec()).unwrap();
    assert_eq!(outcome(&["on", "-1", "-1"]).as_outcome(), Some(Outcome::Left));
    assert_eq!(outcome(&["over", "*"]).as_outcome(), Some(Outcome::Left));
    assert_eq!(outcome(&["over", "-1"]).as_outcome(), Some(Outcome::Right));
    assert_eq!(outcome(&["on", "off"]), outcome(&["dud", "-1"]));
    assert_eq!(outcome(&["dud"]).verdict(Player::Right), Verdict::Draw);
}
