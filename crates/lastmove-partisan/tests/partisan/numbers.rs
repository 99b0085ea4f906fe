//! Numbers against wide fixed-point arithmetic, across the edge of the inline range.

use lastmove_partisan::{Dyadic, Player, Value};
use proptest::prelude::*;

const PLACES: u16 = 40;

fn dyadic(scaled: i128) -> Dyadic {
    Dyadic::from(scaled) * Dyadic::over_power_of_two(1, PLACES)
}

fn scaled() -> impl Strategy<Value = i128> {
    (-9..9i128, 0..90u32, -2..3i128, 0..45u32)
        .prop_map(|(high, shift, low, low_shift)| (high << shift) + (low << low_shift))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn arithmetic_is_exact(a in scaled(), b in scaled()) {
        prop_assert_eq!(dyadic(a) + dyadic(b), dyadic(a + b));
        prop_assert_eq!(dyadic(a) - dyadic(b), dyadic(a - b));
        prop_assert_eq!(-dyadic(a), dyadic(-a));
        prop_assert_eq!(dyadic(2 * a).half(), dyadic(a));
        prop_assert_eq!(dyadic(a).cmp(&dyadic(b)), a.cmp(&b));
        prop_assert_eq!(dyadic(a).floor(), Dyadic::from(a >> PLACES));
        prop_assert_eq!(dyadic(a).to_string().parse::<Dyadic>()?, dyadic(a));
        prop_assert!((dyadic(a).to_f64() * f64::from(PLACES).exp2() - a as f64).abs() <= (a as f64).abs() * 1e-15);
    }

    #[test]
    fn a_number_is_the_simplest_between_its_options(a in scaled(), b in scaled()) {
        prop_assume!(a != b);
        let low = Value::from(dyadic(a.min(b)));
let high = Value::from(dyadic(a.max(b)));
        let simplest = Value::new([low.clone()], [high.clone()]);
        let fits = |number: &Value| low < *number && *number < high;
        prop_assert!(fits(&simplest));
        prop_assert!(!Player::BOTH.into_iter().flat_map(|player| simplest.options(player)).any(|option| fits(&option)));
    }
}

#[test]
fn long_numbers_read_back() {
    let digits = String::from_iter(
        (0..20_001u32).map(|place| char::from(b'0' + ((place * place + 1) % 7) as u8)),
    );
    assert_eq!(digits.parse::<Dyadic>().unwrap().to_string(), digits);
}
