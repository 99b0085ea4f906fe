use lastmove_core::Shard;
use lastmove_games::{
    Domineering, domineering::HuntReport, domineering::RegionHunt, domineering::Wanted,
    grid::Region,
};
use lastmove_partisan::value;

fn hunt(squares: usize, wanted: &Wanted) -> HuntReport {
    RegionHunt::new(squares).unwrap().run(wanted).unwrap()
}

fn with_value(text: &str) -> Wanted {
    Wanted::Value(text.parse().unwrap())
}

#[test]
fn the_regions_are_the_free_polyominoes_of_oeis_a000105() {
    let mut total = 0;
    for (squares, count) in
        [0, 1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17_073].into_iter().enumerate()
    {
        total += count;
        assert_eq!(hunt(squares, &with_value("*4")).examined(), total);
    }
}

#[test]
fn shards_share_the_regions_out() {
    let shares = [1, 2, 3].map(|index| {
        RegionHunt::new(10)
            .unwrap()
            .with_shard(Shard::new(index, 3).unwrap())
            .run(&with_value("^"))
            .unwrap()
    });
    let whole = hunt(10, &with_value("^"));
    assert_eq!(shares.iter().map(HuntReport::examined).sum::<u64>(), whole.examined());
    assert_eq!(shares.iter().map(|share| share.finds().len()).sum::<usize>(), whole.finds().len());
}

#[test]
fn ruling_regions_out_early_misses_none() {
    let all = hunt(9, &Wanted::TemperatureAtLeast((-1).into()));
    assert_eq!(all.finds().len() as u64, all.examined());
    for text in ["0", "1/2", "*", "^", "{1|-1/2}"] {
        let wanted = text.parse().unwrap();
        let expected = all
            .finds()
            .iter()
            .filter(|find| *find.value() == wanted || -find.value() == wanted)
            .count();
        let found = hunt(9, &with_value(text));
        assert_eq!(found.finds().len(), expected, "{text}");
        assert!(
            found.finds().iter().all(|find| value(&Domineering, find.region()).unwrap() == wanted)
        );
    }
}

#[test]
fn the_smallest_star_two_and_star_three() {
    assert_eq!(hunt(11, &with_value("*2")).finds()[0].region().area(), 11);
    assert_eq!(hunt(14, &with_value("*3")).finds()[0].region().area(), 14);
}

#[test]
fn a_region_arises_unless_its_border_cannot_be_covered() {
    let can_arise = |text: &str| Domineering::can_arise(&text.parse::<Region>().unwrap());
    assert!(can_arise("..|.#") && can_arise("....|.##.|...."));
    assert!(!can_arise("...|.#.|...") && !can_arise(".....|.###.|....."));
    assert!(!can_arise("##.#.##|#.....#|..#.#..|#..#..#|..#.#..|#.....#|##.#.##"));
}
