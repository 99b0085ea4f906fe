use lastmove_games::{Domineering, grid::Region};

#[test]
fn a_region_arises_unless_its_border_cannot_be_covered() {
    let can_arise = |text: &str| Domineering::can_arise(&text.parse::<Region>().unwrap());
    assert!(can_arise("..|.#") && can_arise("....|.##.|...."));
    assert!(!can_arise("...|.#.|...") && !can_arise(".....|.###.|....."));
    assert!(!can_arise("##.#.##|#.....#|..#.#..|#..#..#|..#.#..|#.....#|##.#.##"));
}
