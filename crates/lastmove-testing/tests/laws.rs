//! Each law, broken on purpose.

use lastmove_testing::*;

/// Take one or two counters. Each hook is right, but for the one that is `broken`, from a heap of 4 up.
struct TakeAway {
    broken: Option<Law>,
}

impl TakeAway {
    fn pick<T>(&self, law: Law, heap: u64, right: T, wrong: T) -> T {
        if self.broken == Some(law) && heap >= 4 { wrong } else { right }
    }

    fn moves(heap: u64) -> Vec<u64> {
        (heap.saturating_sub(2)..heap).collect()
    }
}

impl Game for TakeAway {
    type Position = u64;

    fn children(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        Self::moves(heap).into_iter()
    }

    fn parts(&self, heap: u64) -> impl Iterator<Item = u64> {
        self.pick(Law::Parts, heap, vec![heap % 3], vec![2, heap.saturating_sub(2)]).into_iter()
    }

    fn representative(&self, heap: u64) -> u64 {
        // The same nimber is not enough: misère play and distances need the same game.
        self.pick(Law::Representative, heap, heap, heap % 3)
    }

    fn known_nimber(&self, &heap: &u64) -> Option<Nimber> {
        Some(Nimber::new(self.pick(Law::KnownNimber, heap, heap % 3, heap % 2)))
    }

    fn known_misere_nimber(&self, &heap: &u64) -> Option<MisereNimber> {
        Some(MisereNimber::new(self.pick(
            Law::KnownMisereNimber,
            heap,
            [1, 0, 2][heap as usize % 3],
            heap % 3,
        )))
    }

    fn misere_candidates(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        // From 4 no move wins, so the slip is one that is no child.
        let wins = Self::moves(heap).into_iter().filter(|child| child % 3 == 1);
        wins.chain(self.pick(Law::MisereCandidates, heap, None, Some(1)))
    }

    fn known_verdict(&self, &heap: &u64) -> Option<Verdict> {
        self.pick(
            Law::KnownVerdict,
            heap,
            Some(Nimber::new(heap % 3).verdict()),
            Some(Verdict::Draw),
        )
    }

    fn children_differing_by(&self, &heap: &u64, difference: Nimber) -> impl Iterator<Item = u64> {
        let wanted = self.pick(
            Law::ChildrenDifferingBy,
            heap,
            (heap % 3) ^ difference.get(),
            difference.get(),
        );
        Self::moves(heap).into_iter().filter(move |child| child % 3 == wanted)
    }

    fn candidates(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        let best = Self::moves(heap).into_iter().min_by_key(|child| child % 3);
        self.pick(Law::Candidates, heap, best, heap.checked_sub(2)).into_iter()
    }

    fn move_name(&self, &heap: &u64, child: &u64) -> Option<String> {
        Some(self.pick(Law::MoveName, heap, heap - child, heap).to_string())
    }
}

impl Indexed for TakeAway {
    fn rules_name(&self) -> String {
        "take away".into()
    }

    fn index_count(&self) -> u64 {
        10
    }

    fn index(&self, &heap: &u64) -> Option<u64> {
        (heap < 10).then(|| self.pick(Law::Index, heap, heap, heap / 2))
    }

    fn position(&self, index: u64) -> Option<u64> {
        Some(index)
    }

    fn parents(&self, &heap: &u64) -> Option<impl Iterator<Item = u64>> {
        Some(heap + 1..=heap + self.pick(Law::Parents, heap, 2, 3))
    }
}

/// Left lowers a positive number by any amount and Right raises a negative one, so it is its own value.
struct Integers {
    broken: Option<Law>,
}

impl Integers {
    fn pick<T>(&self, law: Law, number: i64, right: T, wrong: T) -> T {
        if self.broken == Some(law) && number >= 4 { wrong } else { right }
    }
}

impl Partisan for Integers {
    type Position = i64;

    fn options(&self, &number: &i64, player: Player) -> impl Iterator<Item = i64> {
        if player == Player::Left { 0..number } else { number + 1..1 }
    }

    fn parts(&self, number: i64) -> impl Iterator<Item = i64> {
        [number / 2, self.pick(Law::Parts, number, number - number / 2, 1)].into_iter()
    }

    fn representative(&self, number: i64) -> i64 {
        self.pick(Law::Representative, number, number, -number)
    }

    fn negative(&self, &number: &i64) -> Option<i64> {
        Some(self.pick(Law::Negative, number, -number, number))
    }

    fn ordinal_parts(&self, &number: &i64) -> Option<[i64; 2]> {
        (number > 1).then(|| [1, self.pick(Law::OrdinalParts, number, number - 1, 0)])
    }

    fn known_nimber(&self, &number: &i64) -> Option<Nimber> {
        self.pick(Law::KnownNimber, number, number == 0, true).then_some(Nimber::ZERO)
    }

    fn bounds(&self, &number: &i64) -> Bounds {
        Bounds::at_least(number as f64)
            .and(Bounds::at_most(number as f64 - self.pick(Law::Bounds, number, 0.0, 0.25)))
    }

    fn candidates(&self, &number: &i64, player: Player) -> impl Iterator<Item = i64> {
        let best = self.options(&number, player).find(|option| option.abs_diff(number) == 1);
        self.pick(Law::Candidates, number, best, best.map(|_| 0)).into_iter()
    }

    fn move_name(&self, &number: &i64, _: Player, &option: &i64) -> Option<String> {
        Some(self.pick(Law::MoveName, number, option, 0).to_string())
    }
}

fn found<P: Copy + std::fmt::Debug>(result: Result<usize, CheckError<P>>) -> (Law, P) {
    let Err(CheckError::Broken(violation)) = result else {
        panic!("nothing was broken: {result:?}")
    };
    (violation.law(), *violation.position())
}

#[test]
fn each_broken_law_of_a_game_is_found_at_its_smallest_position() {
    assert_eq!(check_game(&TakeAway { broken: None }, [9]), Ok(10));
    use Law::*;
    for law in [
        Parts,
        Representative,
        KnownNimber,
        KnownMisereNimber,
        MisereCandidates,
        KnownVerdict,
        ChildrenDifferingBy,
        Candidates,
        MoveName,
    ] {
        assert_eq!(found(check_game(&TakeAway { broken: Some(law) }, [9])), (law, 4));
    }
    assert_eq!(check_indexed(&TakeAway { broken: None }), Ok(10));
    for law in [Index, Parents] {
        assert_eq!(found(check_indexed(&TakeAway { broken: Some(law) })), (law, 4));
    }
}

#[test]
fn each_broken_law_of_a_partisan_game_is_found_at_its_smallest_position() {
    assert_eq!(check_partisan(&Integers { broken: None }, [9]), Ok(19));
    use Law::*;
    for law in
        [Parts, Representative, Negative, OrdinalParts, KnownNimber, Bounds, Candidates, MoveName]
    {
        assert_eq!(found(check_partisan(&Integers { broken: Some(law) }, [9])), (law, 4));
    }
}

#[test]
fn symmetry_is_checked_in_a_game_that_loops() {
    /// A ring of six, with an exit at every `exits`-th place.
    struct Ring {
        exits: u8,
    }

    impl Game for Ring {
        type Position = Option<u8>;

        fn children(&self, place: &Option<u8>) -> impl Iterator<Item = Option<u8>> {
            place.iter().flat_map(|place| {
                [Some((place + 1) % 6), None].into_iter().take(if place % self.exits == 0 {
                    2
                } else {
                    1
                })
            })
        }

        fn representative(&self, place: Option<u8>) -> Option<u8> {
            place.map(|place| place % 3)
        }
    }

    assert_eq!(check_game(&Ring { exits: 3 }, [Some(0)]), Ok(7));
    assert_eq!(found(check_game(&Ring { exits: 6 }, [Some(0)])).0, Law::Representative);
}

#[test]
fn two_games_are_compared() {
    let take_away = TakeAway { broken: None };
    let nim = from_fn(|&heap: &u64| 0..heap);
    assert_eq!(check_same_nimbers(&take_away, [9], &nim, |heap| heap % 3), Ok(10));
    assert_eq!(
        found(check_same_nimbers(&take_away, [9], &nim, |heap| heap % 4)),
        (Law::Agreement, 3)
    );
    assert_eq!(check_reduction(&take_away, [9], &nim, |heap| heap % 3 * 5), Ok(10));
    assert_eq!(found(check_reduction(&take_away, [9], &nim, |heap| heap % 6)), (Law::Reduction, 3));

    let integers = Integers { broken: None };
    assert_eq!(check_same_values(&integers, [5], &Negated(&integers), |number| -number), Ok(6));
    assert_eq!(
        found(check_same_values(&integers, [5], &integers, |number| number % 3)),
        (Law::Agreement, 3)
    );
}

#[test]
fn a_check_that_cannot_be_made_says_so() {
    let checker = Checker::new().with_budget(Budget::default().with_positions(100));
    assert!(matches!(
        checker.check_game(&from_fn(|&n: &u64| [n + 1]), [0]),
        Err(CheckError::Budget(_))
    ));
    let ring = from_fn(|&n: &u8| [(n + 1) % 3]);
    assert!(matches!(
        check_same_nimbers(&ring, [0], &ring, |&n| n),
        Err(CheckError::NoAnswer { .. })
    ));
}

#[test]
fn compounds_variants_and_coins_keep_the_laws_and_name_their_moves() {
    use lastmove_impartial::{coins::*, compound::Compound};
    use lastmove_partisan::compound::*;

    let lawful = &TakeAway { broken: None };
    for compound in [Compound::conjunctive, Compound::continued_conjunctive, Compound::selective] {
        assert!(check_game(&compound(lawful), [vec![3, 1, 4]]).unwrap() > 3);
    }
    let name = Compound::selective(lawful).move_name(&vec![3, 1, 4], &vec![2, 1, 2]);
    assert_eq!(name.as_deref(), Some("1:1 & 3:2"));

    let both = AsPartisan(lawful);
    assert_eq!(check_partisan(&SelectiveSum(both, both), [(3, 4)]), Ok(20));
    assert!(check_partisan(&ConjunctiveSum(both, both), [(3, 4)]).unwrap() > 3);
    assert_eq!(check_partisan(&DicoticVariant(both), [6]), Ok(7));
    assert_eq!(check_game(&ImpartialVariant(both), [6]), Ok(7));
    let name = SelectiveSum(both, both).move_name(&(3, 4), Player::Left, &(3, 2));
    assert_eq!(name.as_deref(), Some("2:2"));
    assert_eq!(ImpartialVariant(both).move_name(&6, &5).as_deref(), Some("L:1"));

    let turtles = Tabulated::new(Turning::any(1..=2), 0..3, &Budget::default()).unwrap();
    assert!(check_game(&CoinGame(Product(&turtles, &turtles)), [[(1, 2)].into()]).unwrap() > 6);
}

#[test]
fn the_same_moves_are_the_same_in_any_order_and_any_notation() {
    use lastmove_testing::{Misere, check_same_moves, from_fn};

    let ring = from_fn(|&place: &u8| [(place + 1) % 4, (place + 2) % 4]);
    let in_words = from_fn(|word: &String| [2, 1, 1].map(|by| "o".repeat((word.len() + by) % 4)));
    assert_eq!(check_same_moves(&ring, [0], &in_words, |&place| "o".repeat(place.into())), Ok(4));

    let heap = from_fn(|&heap: &u8| 0..heap);
    let error = check_same_moves(&heap, [3], &Misere(&heap), |&heap| heap).unwrap_err();
    assert!(error.to_string().ends_with("at `0`: having no move is a win, and should be a loss"));

    let off_by_one = from_fn(|&heap: &u8| 1..=heap);
    let error = check_same_moves(&heap, [3], &off_by_one, |&heap| heap).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("`1`: the move to `0` is missing, and the move to `1` is extra")
    );
}

#[test]
fn a_parent_that_is_left_out_is_caught() {
    /// Take one or two counters.
    struct Forgetful;

    impl Game for Forgetful {
        type Position = u8;

        fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> {
            heap.saturating_sub(2)..heap
        }

        fn possible_parents(&self, &heap: &u8) -> Option<impl Iterator<Item = u8>> {
            Some([heap + 1, heap + 7].into_iter())
        }
    }

    let error = check_game(&Forgetful, [5]).unwrap_err().to_string();
    assert_eq!(error, "`possible_parents` is wrong at `2`: it is not given for its child 0");
}

#[test]
fn a_shared_number_and_a_lost_winning_move_are_caught() {
    use lastmove_core::WholeSearch;

    /// Take one or two counters.
    struct Careless;

    impl Game for Careless {
        type Position = u8;

        fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> {
            heap.saturating_sub(2)..heap
        }

        fn packed(&self, heap: &u8) -> Option<u128> {
            Some((heap % 4).into())
        }

        fn unpacked(&self, number: u128) -> Option<u8> {
            Some(number as u8)
        }
    }

    impl Partisan for Careless {
        type Position = u8;

        fn options(&self, heap: &u8, _: Player) -> impl Iterator<Item = u8> {
            self.children(heap)
        }

        fn whole_search(&self) -> Option<impl WholeSearch<u8>> {
            Some(Self)
        }
    }

    impl WholeSearch<u8> for Careless {
        fn number(&self, &heap: &u8, _: Player) -> Option<u128> {
            Some(heap.into())
        }

        fn position(&self, number: u128) -> Option<(u8, Player)> {
            Some((number as u8, Player::Left))
        }

        fn replies(&self, number: u128) -> impl Iterator<Item = u128> {
            number.checked_sub(1).into_iter()
        }
    }

    assert!(
        check_game(&Careless, [6]).unwrap_err().to_string().starts_with("`packed` is wrong at `4`")
    );
    assert!(
        check_partisan(&Careless, [6])
            .unwrap_err()
            .to_string()
            .starts_with("`whole_search` is wrong at `2`")
    );
}
