use std::{collections::HashSet, fmt::Debug};

use lastmove_core::{AsPartisan, Game, Indexed, Player, Turns, Verdict};
use lastmove_games::{grid::Square, oshi::StalemateRule, *};
use lastmove_graph::{Explorer, IndexedSolver, Label, Labelling, label, label_all};
use lastmove_repeat::{Limit, RepeatRule, Repeating};

fn labelled<G: Game>(
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
) -> Labelling<G::Position> {
    Explorer::new(game).label(starts).unwrap()
}

/// The positions, the arcs, and those won, lost and drawn.
fn counts<P>(labelling: &Labelling<P>) -> [usize; 5] {
    let [won, lost, drawn] = [Verdict::Win, Verdict::Loss, Verdict::Draw]
        .map(|verdict| labelling.count(verdict) as usize);
    [labelling.graph().position_count(), labelling.graph().arc_count(), won, lost, drawn]
}

fn start_label<G: Game>(game: G, start: G::Position) -> Label {
    label(&game, &start).unwrap().label(&start).unwrap()
}

fn after<G: Game<Position: Debug>>(
    game: &G,
    start: &G::Position,
    moves: &str,
) -> Option<G::Position> {
    moves.split(' ').try_fold(start.clone(), |position, name| {
        game.children(&position).find(|child| game.move_name(&position, child).unwrap() == name)
    })
}

#[test]
fn the_l_game() {
    let labelling = labelled(LGame, LGame.positions());
    assert_eq!(counts(&labelling), [18_368, 1_632_800, 8048, 232, 10_088]);
    assert_eq!(labelling.label(&LGame.start()), Some(Label::Drawn));
    let classes: HashSet<_> = LGame.positions().map(|board| LGame.representative(board)).collect();
    let with = |wanted: fn(Label) -> bool| {
        classes.iter().filter(|board| wanted(labelling.label(board).unwrap())).count()
    };
    assert_eq!(
        [
            with(|_| true),
            with(|label| label.plies() == Some(0)),
            with(|label| label.verdict() == Verdict::Loss)
        ],
        [2296, 15, 29]
    );
    assert_eq!(labelling.iter().filter_map(|(_, label)| label.plies()).max(), Some(9));
}

#[test]
fn three_mens_morris() {
    let start = ThreeMensMorris.start();
    let labelling = labelled(ThreeMensMorris, [start]);
    let [positions, _, won, lost, drawn] = counts(&labelling);
    assert_eq!([positions, won, lost, drawn], [3870, 2161, 773, 936]);
    let labels = ["b2", "a1", "b1"]
        .map(|name| labelling.label(&after(&ThreeMensMorris, &start, name).unwrap()).unwrap());
    assert_eq!(
        (labels[0], labels[1], labels[2].verdict()),
        (Label::Lost { plies: 8 }, Label::Drawn, Verdict::Win)
    );
}

#[test]
fn pong_hau_ki() {
    assert_eq!(counts(&labelled(PongHauKi, PongHauKi.positions())), [60, 84, 8, 4, 48]);
    assert_eq!(counts(&labelled(PongHauKi, [PongHauKi.start()]))[0], 56);
    assert_eq!(start_label(PongHauKi, "xoox.".parse().unwrap()), Label::Drawn);
}

/// Browne's results.
#[test]
fn the_variants_of_mu_torere() {
    use lastmove_games::mu_torere::Variant::{A, B, C, D, E};
    let labels = [A, B, C, D, E]
        .map(|variant| MuTorere::new().with_variant(variant))
        .map(|game| start_label(game, game.start()));
    assert_eq!(
        labels,
        [
            Label::Won { plies: 1 },
            Label::Lost { plies: 4 },
            Label::Drawn,
            Label::Drawn,
            Label::Drawn
        ]
    );
    assert_eq!(
        counts(&labelled(MuTorere::new().with_variant(A), MuTorere::new().positions())),
        [1260, 2240, 352, 160, 748]
    );
    let [positions, .., drawn] =
        counts(&labelled(MuTorere::new().with_variant(C), [MuTorere::new().start()]));
    assert_eq!(positions, drawn);
}

#[test]
fn quixo_is_labelled_alike_by_index_by_symmetry_and_from_its_graph() {
    let game = Quixo::new(3).unwrap();
    let stored = labelled(&game, (0..game.index_count()).filter_map(|index| game.position(index)));
    let symmetric = IndexedSolver::new(&game).with_symmetry().label_all().unwrap();
    let indexed = label_all(&game).unwrap();
    assert_eq!(
        (counts(&stored)[0], stored.label(&game.start())),
        (19_683, Some(Label::Won { plies: 7 }))
    );
    assert!(
        stored.iter().all(|(position, label)| [indexed.label(position), symmetric.label(position)]
            == [Some(label); 2])
    );

    let large = Quixo::new(5).unwrap();
    let position = after(&large, &"xo.o.|.....|.....|.....|....x".parse().unwrap(), "a1-e1 e5-e1");
    assert_eq!(position, None, "the second player may not take the first's tile");
    let position =
        after(&large, &"xo.o.|.....|.....|.....|....x".parse().unwrap(), "a1-e1 a5-e5").unwrap();
    assert_eq!(position.to_string(), "o.o.x|.....|.....|.....|...xo");
    assert_eq!(large.index(&position).and_then(|index| large.position(index)), Some(position));
}

/// The fewest plies in which play can come back to a position.
fn shortest_loop(game: Oshi, start: &OshiPosition) -> Option<usize> {
    let graph = lastmove_graph::explore(&game, start).unwrap();
    let back_to = |position: &OshiPosition| {
        let mut reached = HashSet::from([position.clone()]);
        (1..=12).find(|_| {
            reached = reached.iter().flat_map(|position| graph.children(position)).collect();
            reached.contains(position)
        })
    };
    graph.positions().iter().filter_map(back_to).min()
}

#[test]
fn the_amended_rule_of_oshi_stops_the_push_back_but_not_every_loop() {
    let printed = Oshi::new(1, StalemateRule::Printed);
    let amended = Oshi::new(1, StalemateRule::Amended);
    let row = ".Aa.".parse().unwrap();
    let shoved = after(&printed, &row, "b1-c1 d1-c1").unwrap();
    assert_eq!(after(&printed, &shoved, "b1-c1 d1-c1"), Some(shoved));
    assert_eq!(after(&amended, &row, "b1-c1 d1-c1 b1-c1"), None);
    assert_eq!([printed, amended].map(|game| shortest_loop(game, &row)), [Some(2), None]);

    // Each tower can still walk round a square.
    let room = "A.|.a".parse().unwrap();
    let round = "a1-b1 b2-a2 b1-b2 a2-a1 b2-a2 a1-b1 a2-a1 b1-b2";
    let walked = after(&amended, &room, round).unwrap();
    assert_eq!(after(&amended, &walked, round), Some(walked));
    assert_eq!(shortest_loop(Oshi::new(1, StalemateRule::None), &room), Some(4));
    assert_eq!(shortest_loop(amended, &room), Some(8));
}

#[test]
fn oshi_pushes() {
    let game = Oshi::new(3, StalemateRule::None);
    let play = |board: &str, name| {
        after(&game, &board.parse().unwrap(), name).map(|position| format!("{position:?}"))
    };
    assert_eq!(play("Aaa.", "a1-b1"), None);
    assert_eq!(play("BaA.", "a1-b1-c1").unwrap(), "..Ba, 0-1, Right to move");
    assert_eq!(play("C.ac", "a1-b1-c1").unwrap(), "..Ca, 3-0, Right to move");
    assert_eq!(play("C.ac", "a1-b1-c1-d1"), None);
    assert_eq!(game.with_corners().children(&"B.|..".parse().unwrap()).count(), 4);
    assert_eq!(Oshi::default().children(&Oshi::default().start()).count(), 34);
}

#[test]
fn the_two_square_rule_bars_the_fourth_move_and_ends_a_chase() {
    let ruled = TwoSquareRule::new(Chase, 3);
    let start = ruled.start(("x.#.o|..#..".parse().unwrap(), Player::Left));
    let shuttled = after(&ruled, &start, "a1-b1 e1-d1 b1-a1 d1-d2 a1-b1 d2-e2").unwrap();
    assert_eq!(after(&ruled, &shuttled, "b1-a1"), None);
    assert!(after(&ruled, &shuttled, "b1-b2 e2-e1 b2-b1").is_some());

    // The prey dodges between two squares, and so is the first to be stopped.
    let cornered = ("o.x|...".parse().unwrap(), Player::Left);
    assert_eq!(start_label(Chase, cornered.clone()), Label::Drawn);
    assert_eq!(start_label(ruled, ruled.start(cornered)), Label::Won { plies: 7 });
}

#[test]
fn a_long_move_counts_each_boundary_that_it_crosses() {
    /// Each player has a scout on a line of their own, the mover's first.
    struct Scouts;

    impl Game for Scouts {
        type Position = [usize; 2];

        fn children(&self, &[own, other]: &[usize; 2]) -> impl Iterator<Item = [usize; 2]> {
            (0..5).filter(move |&to| to != own).map(move |to| [other, to])
        }

        fn move_name(&self, _: &[usize; 2], child: &[usize; 2]) -> Option<String> {
            Some(child[1].to_string())
        }
    }

    impl MovesPieces for Scouts {
        type Place = Square;

        fn path(&self, &[from, _]: &[usize; 2], &[_, to]: &[usize; 2]) -> Vec<Square> {
            (0..=from.abs_diff(to))
                .map(|step| Square::new(0, if from < to { from + step } else { from - step }))
                .collect()
        }
    }

    let ruled = TwoSquareRule::new(Scouts, 2);
    let position = after(&ruled, &ruled.start([0, 0]), "4 1 1 2").unwrap();
    assert_eq!(ruled.children(&position).map(|child| child.position()[1]).collect::<Vec<_>>(), [0]);
}

/// Along seeded plays, refusal allows just the moves that it does once each position names its mover.
fn repeats_as_with_colours<G: Game<Position: Debug + 'static>>(game: G, start: G::Position) {
    let plain = Repeating::new(&game, RepeatRule::refusal(Limit::TWO));
    let coloured = Repeating::new(Turns(AsPartisan(&game)), RepeatRule::refusal(Limit::TWO));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut plays = (plain.start(start.clone()), coloured.start((start.clone(), Player::Left)));
        for _ in 0..100 {
            let own = Vec::from_iter(plain.children(&plays.0));
            let wanted = Vec::from_iter(coloured.children(&plays.1));
            let positions = own.iter().map(|play| play.position());
            assert!(positions.eq(wanted.iter().map(|play| &play.position().0)), "{:?}", plays.1);
            let Some(next) = random.choice(Vec::from_iter(own.into_iter().zip(wanted))) else {
                break;
            };
            plays = next;
        }
    }
}

#[test]
fn a_repeat_rule_knows_whose_turn_it_is() {
    repeats_as_with_colours(Quixo::new(3).unwrap(), ".xo|...|...".parse().unwrap());
    repeats_as_with_colours(ThreeMensMorris, ThreeMensMorris.start());
    repeats_as_with_colours(LGame, "xx..|x..o|x..o|..oo".parse().unwrap());
    repeats_as_with_colours(DobutsuShogi::new(), "l..|...|...|..L".parse().unwrap());
    repeats_as_with_colours(MuTorere::new(), MuTorere::new().start());
    repeats_as_with_colours(PongHauKi, PongHauKi.start());
    repeats_as_with_colours(Chase, ("x..|..o".parse().unwrap(), Player::Left));
    repeats_as_with_colours(Oshi::new(1, StalemateRule::None), "A.|.a".parse().unwrap());
}
