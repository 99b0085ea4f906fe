//! Conjectured periods and sweeps, on a host's own games.

use lastmove::{
    CancelToken, Spent, conjecture_period, from_splits,
    impartial::GrundySolver,
    partisan::ValueSolver,
    partisan_from_splits,
    prelude::*,
    sweep::{Axis, Family, Format, Sweep, SweepError},
};
use proptest::{collection::vec, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pattern {
    preperiod: usize,
    length: usize,
    saltus: i64,
}

/// Tries every preperiod and length, by the definition.
fn slow_conjecture(terms: &[i64]) -> Option<Pattern> {
    let count = terms.len();
    let best = |may_rise: bool| {
        let pairs =
            (1..count).flat_map(|length| (0..count - length).map(move |from| (from, length)));
        let holding = pairs.filter_map(|(preperiod, length)| {
            let saltus = if may_rise { terms[preperiod + length] - terms[preperiod] } else { 0 };
            let confirmed = count - preperiod - length - usize::from(may_rise);
            let holds = (preperiod..count - length).all(|n| terms[n + length] == terms[n] + saltus);
            (holds && confirmed >= length.max(2) && 4 * confirmed >= count).then_some(Pattern {
                preperiod,
                length,
                saltus,
            })
        });
        holding.min_by_key(|pattern| (pattern.preperiod + pattern.length, pattern.length))
    };
    let plain = best(false);
    let is_earlier =
        |rising: &Pattern| plain.is_none_or(|plain| rising.preperiod < plain.preperiod);
    best(true).filter(|rising| rising.saltus != 0 && is_earlier(rising)).or(plain)
}

proptest! {
    #[test]
    fn a_conjecture_is_the_one_by_definition(
        mut terms in vec(0..3i64, 0..6),
        round in vec(0..3i64, 1..6),
        saltus in -1..3i64,
        count in 0..25usize,
    ) {
        terms.extend((0..count).map(|n| round[n % round.len()] + saltus * (n / round.len()) as i64));
        let found = conjecture_period(&terms, &Budget::default())?.map(|period| Pattern {
            preperiod: period.preperiod(),
            length: period.length(),
            saltus: period.saltus().map_or(0, |&saltus| saltus as i64),
        });
        prop_assert_eq!(found, slow_conjecture(&terms));
    }
}

#[test]
fn a_conjecture_takes_linear_steps_and_obeys_its_budget() {
    // Every length matches almost to the front, which is the worst case for trying each in turn.
    let terms = Vec::from_iter((0..100_000).map(|n| i64::from(n == 0)));
    let within = |steps| conjecture_period(&terms, &Budget::default().with_steps(steps));
    assert_eq!(within(400_000).unwrap().unwrap().terms_confirmed(), 99_998);
    assert_eq!(within(1000).unwrap_err().spent(), Spent::Steps(1000));
}

#[test]
fn values_rise_by_a_value_and_outcomes_only_repeat() {
    let read =
        |text: &str| Vec::from_iter(text.split(' ').map(|term| term.parse::<Value>().unwrap()));
    let budget = Budget::default();
    let rising = conjecture_period(&read("+-1 0 * ^ ^* ^^ ^^* ^3"), &budget).unwrap().unwrap();
    assert_eq!((rising.preperiod(), rising.length(), rising.saltus()), (1, 2, Some(&Value::up())));

    let stars = read("0 * 0 * 0 *");
    let plain = conjecture_period(&stars, &budget).unwrap().unwrap();
    assert_eq!((plain.length(), plain.saltus()), (2, None));
    let outcomes = Vec::from_iter(stars.iter().map(Value::outcome));
    assert_eq!(conjecture_period(&outcomes, &budget).unwrap().unwrap().length(), 2);
    assert_eq!(conjecture_period(&outcomes[..3], &budget), Ok(None));
}

#[test]
fn games_that_split_are_swept_with_one_table() {
    let kayles = from_splits(|&pins: &u32| {
        let rests = (1..=2).filter_map(move |taken| pins.checked_sub(taken));
        rests.flat_map(|rest| (0..=rest / 2).map(move |left| [left, rest - left]))
    });
    // Only a solver that keeps its table has enough positions for each cell but 400.
    let mut solver = GrundySolver::new(kayles).with_budget(Budget::default().with_positions(5));
    let pins = Axis::new("pins", (0..=11).chain([400, 12]));
    let sweep = Sweep::over(pins, |&pins| Ok(solver.grundy(&vec![pins])?.get())).unwrap();
    assert!(sweep.cells().iter().flatten().eq(&[0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]));
    assert!(sweep.display(Format::Text).to_string().contains("400   ? (positions)\n"));

    let cutcake = partisan_from_splits(|&(m, n): &(u32, u32), player| match player {
        Player::Left => Vec::from_iter((1..n).map(|cut| [(m, cut), (m, n - cut)])),
        Player::Right => Vec::from_iter((1..m).map(|cut| [(cut, n), (m - cut, n)])),
    });
    let mut solver = ValueSolver::new(cutcake);
    let cell = |&m: &u32, &n: &u32| Ok(solver.value(&vec![(m, n)])?);
    let sweep = Sweep::over_grid(Axis::new("m", 1..=2), Axis::new("n", 1..=6), cell).unwrap();
    let json = sweep.with_conjectures(&Budget::default()).display(Format::Json).to_string();
    assert_eq!(json, include_str!("../fixtures/sweep-v1.json"));
}

#[test]
fn cancelling_stops_a_sweep_and_keeps_its_cells() {
    let token = CancelToken::new();
    let budget = Budget::default().with_cancel_token(token.clone());
    let mut calls = 0;
    let sweep = Sweep::over(Axis::new("n", 0..5), |&n| {
        calls += 1;
        if n == 2 {
            token.cancel();
        }
        Ok(conjecture_period(&[true; 9], &budget)?.is_some())
    });
    assert_eq!(sweep.unwrap().cells().iter().filter(|cell| cell.is_ok()).count(), 2);
    assert_eq!(calls, 3);
}

#[test]
fn labels_stay_text_in_every_format() {
    let labels = ["-1/2", "=1+\"1\"", "007", "a|*b*\n<i>", "[50%_\\"];
    let sweep = Sweep::over(Axis::new("n", labels), |_| Ok("+-1")).unwrap();
    let written = |format| sweep.display(format).to_string();
    let first_fields = [
        r#""=""-1/2""","=""+-1""""#,
        r#""=""=1+""""1""""""","#,
        r#""=""007""","#,
        r#""=""a|*b*""&CHAR(10)&""<i>""","#,
    ];
    for (line, start) in written(Format::Csv).lines().skip(1).zip(first_fields) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(written(Format::Markdown).contains(r"| a\|\*b\*&#10;\<i\> | +-1 |"));
    assert!(written(Format::Latex).contains(r"{[}50\%\_\textbackslash{} & +{-}1 \\"));
    let json: serde_json::Value = serde_json::from_str(&written(Format::Json)).unwrap();
    assert_eq!(json["rows"]["labels"], serde_json::json!(labels));
}

#[test]
fn a_bad_family_is_refused() {
    let fault = |text: &str| {
        let sweep = text.parse::<Family>()?.sweep(|text| Ok(text.parse::<Value>()?));
        sweep.map(drop)
    };
    assert!(matches!(fault("{1|2}"), Err(SweepError::RangeCount { found: 0, .. })));
    assert!(matches!(fault("{1..2}{1..2}{1..2}"), Err(SweepError::RangeCount { found: 3, .. })));
    assert!(matches!(fault("{2..1}"), Err(SweepError::BadRange { .. })));
    assert!(matches!(fault("{0..1000}+{0..1000}"), Err(SweepError::TooManyCells)));
    for unevenly_padded in ["{06..007}", "{6..07}"] {
        assert!(matches!(fault(unevenly_padded), Err(SweepError::BadRange { .. })));
    }
    for subtracting in ["*{-2..2}", "^{-2..2}", "v{-2..2}", "1{-2..2}", "{1..2}{-1..1}"] {
        assert!(matches!(fault(subtracting), Err(SweepError::MisplacedSign { .. })));
    }
}

fn values_of(family: &str) -> Sweep<Value> {
    family.parse::<Family>().unwrap().sweep(|text| Ok(text.parse()?)).unwrap()
}

#[test]
fn a_range_stands_for_a_number() {
    let cases = [
        ("1+{-2..1}", "-1 0 1 2"),
        ("1-{-1..1}", "2 1 0"),
        ("{-1..0}+{-1..0}", "-2 -1 -1 0"),
        ("{{-1..0}|-2}", "{-1|-2} {0|-2}"),
        ("+-{-1..1}", "0 * +-1"),
        ("-{-1..1}^", "1^ ^ -1^"),
        ("3 + -{-1..0}^", "4^ 3^"),
        ("3-{-1..0}^", "4v 3v"),
        ("{-1..1}/2", "-1/2 0 1/2"),
    ];
    for (family, values) in cases {
        let expected = Vec::from_iter(values.split(' ').map(|value| Ok(value.parse().unwrap())));
        assert_eq!(values_of(family).cells(), expected, "{family}");
    }
    let family: Family = "0.{08..10}".parse().unwrap();
    let members = family.sweep(|text| Ok(text.to_owned())).unwrap();
    assert_eq!(
        members.display(Format::Text).to_string(),
        "n   value\n08  0.08\n09  0.09\n10  0.10\n"
    );
}

#[test]
fn a_bad_cell_is_marked_and_the_rest_are_kept() {
    assert!(values_of("1/{1..2}").check().is_ok());
    let sweep = values_of("1/{2..4}");
    assert_eq!(sweep.display(Format::Text).to_string(), "n  value\n2  1/2\n3  ? (error)\n4  1/4\n");
    assert!(sweep.check().unwrap_err().to_string().starts_with("at n = 3: "));
    let json = sweep.display(Format::Json).to_string();
    let cell = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["cells"][1];
    assert!(cell["result"].is_null() && cell["spent"].is_null());
    assert!(cell["error"].as_str().unwrap().contains("power of two"));
}
