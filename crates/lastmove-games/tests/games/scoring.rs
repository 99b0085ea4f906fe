//! Kalah and Dots and Boxes, and through them the adapters and the law checks of scoring games.

use lastmove_games::{DotsAndBoxes, DotsAndBoxesPosition, Kalah, KalahPosition};
use lastmove_search::{
    Alternating, AnyScoring, AnyScoringPosition, MarginBounds, Score, ScoringGame, ScoringMove,
    Standing, margin,
};
use lastmove_testing::{CheckError, Law, check_game, check_scoring};
use proptest::{collection::vec, prelude::*};

/// The laws are checked on boxed positions, so that the check is compiled once.
fn check(start: AnyScoringPosition) -> Result<usize, CheckError<AnyScoringPosition>> {
    check_scoring(&AnyScoring, [start])
}

/// A move of Kalah, made one seed at a time.
fn sown_by_hand(rules: Kalah, own: &[u8], other: &[u8], pit: usize) -> ScoringMove<KalahPosition> {
    let store = own.len();
    let mut ring = [own, &[0], other].concat();
    let mut place = pit;
    for _ in 0..std::mem::take(&mut ring[pit]) {
        place = (place + 1) % ring.len();
        ring[place] += 1;
    }
    if place < store && ring[place] == 1 && (rules == Kalah::IRVING || ring[2 * store - place] > 0)
    {
        ring[store] +=
            std::mem::take(&mut ring[place]) + std::mem::take(&mut ring[2 * store - place]);
    }
    let [own, other] = [&ring[..store], &ring[store + 1..]];
    if place == store {
        ScoringMove::with_extra_turn(KalahPosition::new(own, other).unwrap(), ring[store].into())
    } else {
        ScoringMove::new(KalahPosition::new(other, own).unwrap(), ring[store].into())
    }
}

proptest! {
    #[test]
    fn kalah_sows_as_by_hand(pits in vec((0..19u8, 0..19u8), 1..=7), is_irving: bool) {
        let rules = if is_irving { Kalah::IRVING } else { Kalah::STANDARD };
        let (own, other): (Vec<u8>, Vec<u8>) = pits.into_iter().unzip();
        let position = KalahPosition::new(&own, &other).unwrap();
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        let playable = (0..own.len()).rev().filter(|&pit| own[pit] > 0 && other.iter().any(|&seeds| seeds > 0));
        let by_hand: Vec<_> = playable.map(|pit| sown_by_hand(rules, &own, &other, pit)).collect();
        prop_assert_eq!(rules.scoring_moves(&position).collect::<Vec<_>>(), by_hand);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn endings_of_dots_and_boxes_obey_the_laws(
        size in prop::sample::select(vec![[3, 3], [2, 4], [4, 4], [7, 7], [1, 31], [31, 1]]),
        choices in vec(any::<prop::sample::Index>(), 112),
    ) {
        let mut position = DotsAndBoxesPosition::empty(size[0], size[1]).unwrap();
        for choice in choices {
            let moves: Vec<_> = DotsAndBoxes.scoring_moves(&position).collect();
            if moves.len() > 7 {
                position = *choice.get(&moves).child();
            }
        }
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        prop_assert!(check(AnyScoringPosition::new(DotsAndBoxes, position))? >= 1 << 7);
    }
}

#[test]
fn small_boards_obey_the_laws() {
    for (board, lines) in [("1x1", 4), ("1x3", 10), ("3x1", 10), ("2x2", 12)] {
        assert_eq!(
            check(AnyScoringPosition::new(DotsAndBoxes, board.parse().unwrap())),
            Ok(1 << lines)
        );
    }
    for rules in [Kalah::STANDARD, Kalah::IRVING] {
        assert!(
            check(AnyScoringPosition::new(rules, KalahPosition::start(3, 2).unwrap())).unwrap()
                > 100
        );
    }
    let start = Standing::new("1x2".parse().unwrap());
    assert!(check_game(&Alternating(DotsAndBoxes), [start]).unwrap() > 1 << 7);
}

/// Irving, Donkers and Uiterwijk, "Solving Kalah" (2000); and Berlekamp, "The Dots and Boxes Game".
#[test]
fn margins_are_the_published_ones() {
    for (pits, seeds, points) in [(4, 3, 8), (5, 3, 8), (6, 1, 2)] {
        let start = KalahPosition::start(pits, seeds).unwrap();
        assert_eq!(margin(&Kalah::IRVING, &start), Ok(Score::points(points)));
    }
    for (board, points) in [("1x1", -1), ("2x2", 2), ("2x3", -2), ("3x2", -2)] {
        assert_eq!(margin(&DotsAndBoxes, &board.parse().unwrap()), Ok(Score::points(points)));
    }
}

#[test]
fn impossible_boards_are_refused() {
    for text in ["", "/", "1/1,1", "256/0", "255/1", "1,1,1,1,1,1,1,1/1,1,1,1,1,1,1,1", "-1/1"] {
        assert!(text.parse::<KalahPosition>().is_err(), "{text}");
    }
    assert!(KalahPosition::start(usize::MAX, usize::MAX).is_err());
    for text in
        ["", "0x70", "3x0", "7x8", "1x32", "1x1;a1-b2", "1x1;a1-b1,b1-a1", "1x1;b1-c1", "1x1;,"]
    {
        assert!(text.parse::<DotsAndBoxesPosition>().is_err(), "{text}");
    }
}

/// Take one or two counters for a point each, with one law broken.
struct Breaks(Law);

impl ScoringGame for Breaks {
    type Position = i32;

    fn scoring_moves(&self, &heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
        (1..=heap.min(2)).map(move |taken| ScoringMove::new(heap - taken, taken))
    }

    fn margin_bounds(&self, &heap: &i32) -> MarginBounds {
        MarginBounds::new(
            Score::LOSS,
            Score::points(if self.0 == Law::MarginBounds { 1 } else { heap }),
        )
    }

    fn scoring_candidates(&self, heap: &i32) -> impl Iterator<Item = ScoringMove<i32>> {
        self.scoring_moves(heap).take(if self.0 == Law::ScoringCandidates { 1 } else { 2 })
    }

    fn scoring_representative(&self, heap: i32) -> i32 {
        if self.0 == Law::ScoringRepresentative { heap % 2 } else { heap }
    }

    fn scoring_move_name(&self, _: &i32, _: &ScoringMove<i32>) -> Option<String> {
        (self.0 == Law::ScoringMoveName).then(|| "take".into())
    }
}

#[test]
fn each_broken_law_is_found_at_its_smallest_position() {
    for law in [
        Law::MarginBounds,
        Law::ScoringCandidates,
        Law::ScoringRepresentative,
        Law::ScoringMoveName,
    ] {
        let Err(CheckError::Broken(violation)) = check(AnyScoringPosition::new(Breaks(law), 6))
        else {
            panic!("{law} passes");
        };
        assert_eq!(violation.law(), law);
        assert_eq!(violation.position().downcast_ref(), Some(&2));
    }
}
