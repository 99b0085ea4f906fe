//! Games as students first write them, for the tests of the page. Each is a ruleset, so one program has them all.

use std::hint::black_box;

use lastmove::{
    Budget, Error,
    catalogue::{Catalogue, Kind, Position, Ruleset, arguments},
    from_fn,
    play::Playable,
};

fn ruleset(example: &str, children: fn(u64) -> Vec<u64>) -> Ruleset {
    Ruleset::new(Kind::Impartial, example, move |text| {
        let game = from_fn(move |&heap: &u64| children(heap));
        Ok(Position::boxed_impartial(game, arguments::number(text)?))
    })
}

fn take_away(heap: u64) -> Vec<u64> {
    [1, 3, 4].into_iter().filter_map(|taken| heap.checked_sub(taken)).collect()
}

fn main() -> Result<(), Error> {
    let rulesets = [
        ruleset("take_away(10)", take_away),
        ruleset("panics(10)", |heap| {
            assert!(heap != 3, "three is <b>unlucky</b>");
            take_away(heap)
        }),
        ruleset("cycles(1)", |heap| vec![(heap + 1) % 3]),
        ruleset("grows(1)", |heap| vec![heap + 1]),
        ruleset("hangs(10)", |heap| {
            while black_box(heap) == 3 {}
            take_away(heap)
        }),
    ];
    let catalogue = rulesets.into_iter().fold(Catalogue::default(), Catalogue::with);
    let budget = Budget::default().with_memory(128 << 20);
    Ok(Playable::read(&catalogue, "take_away(10)", &budget)?.in_browser()?)
}
