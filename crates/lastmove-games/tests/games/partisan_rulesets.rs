use lastmove_core::{AnyPartisan, AnyPartisanPosition, Partisan, Player, partisan_from_fn};
use lastmove_games::{grid::Board, hackenbush::Picture, *};
use lastmove_partisan::{Value, value};
use proptest::{collection::vec, option, prelude::*, sample::select};

use crate::{Bare, boxable::BoxablePartisan};

fn value_of<G: BoxablePartisan>(game: G, position: G::Position) -> Value {
    value(&AnyPartisan, &AnyPartisanPosition::new(game, position)).unwrap()
}

fn hooks_keep_the_value<G: BoxablePartisan>(game: G, position: G::Position) {
    let position = AnyPartisanPosition::new(game, position);
    let negative = AnyPartisan.negative(&position).unwrap();
    let plain = value(&Bare(AnyPartisan), &position).unwrap();
    assert_eq!(value(&AnyPartisan, &position).unwrap(), plain);
    assert_eq!(value(&Bare(AnyPartisan), &negative).unwrap(), -plain);
}

/// The squares are drawn from `symbols`, in a rectangle of at most `area`.
fn boards(area: usize, symbols: &'static [char]) -> impl Strategy<Value = Board> {
    (1..4usize, vec(select(symbols), area)).prop_map(move |(rows, squares)| {
        let rows: Vec<String> = squares.chunks_exact(area / rows).map(String::from_iter).collect();
        rows.join("|").parse().unwrap()
    })
}

fn owners() -> impl Strategy<Value = Option<Player>> {
    option::weighted(0.7, select(&Player::BOTH[..]))
}

fn networks() -> impl Strategy<Value = Network> {
    let stones = vec(option::weighted(0.2, select(&Player::BOTH[..])), 7);
    (stones, vec(([0..7usize, 0..7usize], owners()), 0..10))
        .prop_map(|(owners, edges)| Network::new(owners, edges).unwrap())
}

/// Col or Snort as the rules are worded, with paint that stays on the graph.
fn painted_value(network: &Network, barred_by: fn(Player) -> Player) -> Value {
    let game = partisan_from_fn(|paint: &Vec<Option<Player>>, player| {
        let is_allowed = |&vertex: &usize| {
            paint[vertex].is_none()
                && network.neighbours(vertex).all(|near| paint[near] != Some(barred_by(player)))
        };
        (0..paint.len())
            .filter(is_allowed)
            .map(|vertex| [&paint[..vertex], &[Some(player)], &paint[vertex + 1..]].concat())
            .collect::<Vec<_>>()
    });
    value(&game, &network.owners().to_vec()).unwrap()
}

proptest! {
    #[test]
    fn amazons(board in boards(8, &['.', '.', '.', '#', 'x', 'o'])) {
        hooks_keep_the_value(Amazons, board);
    }

    #[test]
    fn clobber(board in boards(9, &['.', '#', 'x', 'x', 'x', 'o', 'o', 'o'])) {
        hooks_keep_the_value(Clobber, board);
    }

    #[test]
    fn konane(board in boards(21, &['.', '.', '.', '.', '#', 'x', 'x', 'x', 'o', 'o', 'o'])) {
        hooks_keep_the_value(Konane, board);
    }

    #[test]
    fn strips(cells in vec(owners(), 0..13)) {
        hooks_keep_the_value(ToadsAndFrogs, cells.iter().copied().collect());
        hooks_keep_the_value(TopplingDominoes, cells.into_iter().collect()); }

    #[test]
    fn short_and_long_strips_behave_as_lists(mut cells in vec(owners(), 28..37), start in 0..5usize, end in 0..40usize, owner in owners()) {
        let strip = Strip::from_iter(cells.clone());
        prop_assert_eq!(strip.slice(start..end), cells.iter().copied().take(end).skip(start).collect());
        prop_assert_eq!(strip.holds(end, owner), cells.get(end) == Some(&owner));
        let pattern = [owner, None, Some(Player::Left)];
        prop_assert!(strip.occurrences(pattern).eq((0..cells.len()).filter(|&start| cells[start..].starts_with(&pattern))));
        prop_assert!(strip.reversed().colours_swapped().cells().eq(cells.iter().rev().map(|cell| cell.map(Player::opponent))));
        cells.iter_mut().skip(end).take(1).for_each(|cell| *cell = owner);
        prop_assert_eq!(strip.with(end, owner).cells().collect::<Vec<_>>(), cells);
    }

    #[test]
    fn col_and_snort(network in networks()) {
        let col = value_of(Col, Col.start(&network));
        prop_assert!(col.is_number() || (&col + Value::star()).is_number());
        prop_assert_eq!(col, painted_value(&network, |player| player));
        prop_assert_eq!(value_of(Snort, Snort.start(&network)), painted_value(&network, Player::opponent));
    }

    #[test]
    fn hackenbush_by_the_colon_and_fusion_principles(
        links in prop::collection::vec((0..99usize, 0..3usize), 1..10),
        cycles in prop::collection::vec([0..10usize, 0..10], 0..3),
        is_green: bool,
    ) {
        let colour = |colour: usize| Player::BOTH.get(colour).copied().filter(|_| !is_green);
        let tree = links.iter().zip(1..).map(|(&(below, it), vertex)| ([below % vertex, vertex], colour(it)));
        let network = Network::new([None; 10], tree.chain(cycles.iter().map(|&ends| (ends, None))))?;
        let picture = Picture::new(&network, &[0])?;
        let plain = partisan_from_fn(|it: &Picture, player| Vec::from_iter(Hackenbush.options(it, player)));
        prop_assert_eq!(value_of(Hackenbush, picture.clone()), value(&plain, &picture).unwrap());
    }

    #[test]
    fn hackenbush(network in networks()) {
        let plain = partisan_from_fn(|edges: &Vec<Edge>, player| {
            let after_cut = |index| {
                let rest = [&edges[..index], &edges[index + 1..]].concat();
                let mut standing = vec![0, 1];
                while let Some(&[a, b]) = rest.iter().map(|edge| edge.ends()).find(|[a, b]| standing.contains(a) != standing.contains(b)).as_ref() {
                    standing.extend([a, b]);
                }
                rest.into_iter().filter(|edge| standing.contains(&edge.ends()[0])).collect()
            };
            (0..edges.len()).filter(|&index| edges[index].owner() != Some(player.opponent())).map(after_cut).collect::<Vec<_>>()
        });
        // A first cut of a spare edge on the ground lets all that is loose fall.
        let spare = Network::new([None], [([0, 0], None)])?;
        let standing = plain.options(&[spare.edges(), network.edges()].concat(), Player::Left).next().unwrap();
        let picture = Picture::new(&network, &[0, 1])?;
        prop_assert_eq!(value_of(Hackenbush, picture.clone()), value(&plain, &standing).unwrap());
        hooks_keep_the_value(Hackenbush, picture);
    }

    #[test]
    fn renumbered_graphs_are_relabelled_alike(network in networks(), order in Just((0..7).collect::<Vec<usize>>()).prop_shuffle()) {
        let owners = (0..7).map(|new| network.owners()[order.iter().position(|&image| image == new).unwrap()]);
        let renumbered = Network::new(owners, network.edges().iter().map(|edge| (edge.ends().map(|end| order[end]), edge.owner())))?;
        prop_assert_eq!(renumbered.relabelled(), network.relabelled());
    }
}

/// Winning Ways, and Siegel's Combinatorial Game Theory.
#[test]
fn published_values() {
    let path = |stones: &str| {
        let stones: Strip = stones.parse().unwrap();
        Network::new(stones.cells(), (1..stones.len()).map(|vertex| ([vertex - 1, vertex], None)))
            .unwrap()
    };
    let cases = [
        (value_of(Clobber, "xxo".parse().unwrap()), "^"),
        (value_of(Clobber, Board::chequered(1, 6).unwrap()), "0"),
        (value_of(Amazons, "x...".parse().unwrap()), "3"),
        (value_of(Amazons, "x.o".parse().unwrap()), "*"),
        (value_of(Konane, "xo.o.".parse().unwrap()), "1"),
        (value_of(ToadsAndFrogs, "T.TFF".parse().unwrap()), "^"),
        (value_of(ToadsAndFrogs, "TT.FF".parse().unwrap()), "*"),
        (value_of(TopplingDominoes, "LRLR".parse().unwrap()), "*2"),
        (value_of(TopplingDominoes, "LRL".parse().unwrap()), "1/2"),
        (value_of(Hackenbush, Picture::stalk(&"GGG".parse::<Strip>().unwrap()).unwrap()), "*3"),
        (value_of(Col, Col.start(&path("R.."))), "1/2"),
        (value_of(Snort, Snort.start(&path("L.."))), "{1|0}"),
        (value_of(PartisanSubtraction::new([1, 3], [2, 3]).unwrap(), 2), "{1|0}"),
    ];
    for (index, (value, expected)) in cases.into_iter().enumerate() {
        assert_eq!(value.to_string(), expected, "case {index}");
    }
}

#[test]
fn bad_positions_are_refused() {
    assert!(PartisanSubtraction::new([0], [1]).is_err());
    assert!(
        Network::new([None; 2], [([0, 2], None)]).unwrap_err().to_string().contains("vertex 2")
    );
    assert!(Network::new(std::iter::repeat(None), []).is_err());
    assert!("TT?F".parse::<Strip>().unwrap_err().to_string().contains("cell 3"));
}
