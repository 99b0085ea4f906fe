use std::collections::HashSet;

use lastmove_boards::{
    Network,
    family::{Family, Graphs},
};
use lastmove_core::Player;
use proptest::{collection::vec, prelude::*, sample::select};

const OWNERS: &[Option<Player>] = &[None, None, None, Some(Player::Left), Some(Player::Right)];

/// They may have owners, loops and parallel edges.
fn graphs(most: usize) -> impl Strategy<Value = Network> {
    (1..=most).prop_flat_map(|count| {
        let edges = vec(([0..count, 0..count], select(OWNERS)), 0..=2 * count);
        (vec(select(OWNERS), count), edges)
            .prop_map(|(owners, edges)| Network::new(owners, edges).unwrap())
    })
}

fn simple_graphs(most: usize) -> impl Strategy<Value = Network> {
    graphs(most).prop_map(|graph| {
        let edges: HashSet<_> =
            graph.edges().iter().map(|edge| edge.ends()).filter(|[a, b]| a != b).collect();
        Network::new(vec![None; graph.owners().len()], edges.into_iter().map(|ends| (ends, None)))
            .unwrap()
    })
}

/// `order` has the old number of each new vertex.
fn renumbered(graph: &Network, order: &[usize]) -> Network {
    let number = |old| order.iter().position(|&it| it == old).unwrap();
    let edges = graph.edges().iter().map(|edge| (edge.ends().map(number), edge.owner()));
    Network::new(order.iter().map(|&old| graph.owners()[old]), edges).unwrap()
}

fn images(graph: &Network) -> Vec<Network> {
    let orders = (0..graph.owners().len()).fold(vec![Vec::new()], |orders, vertex| {
        let with_vertex = |order: Vec<usize>| {
            (0..=vertex).map(move |at| [&order[..at], &[vertex], &order[at..]].concat())
        };
        orders.into_iter().flat_map(with_vertex).collect()
    });
    orders.iter().map(|order| renumbered(graph, order)).collect()
}

proptest! {
    #[test]
    fn all_images_have_one_canonical_form_which_is_among_them(graph in prop_oneof![graphs(5), simple_graphs(5)]) {
        let (images, form) = (images(&graph), graph.clone().canonical());
        prop_assert!(images.contains(&form) && images.contains(&graph.clone().relabelled()));
        prop_assert_eq!(graph.automorphism_count(), Some(images.iter().filter(|it| **it == graph).count() as u128));
        prop_assert!(images.into_iter().all(|image| image.canonical() == form));
    }

    #[test]
    fn relabelling_keeps_the_class(graph in prop_oneof![graphs(20), simple_graphs(20)]) {
        prop_assert_eq!(graph.clone().relabelled().canonical(), graph.canonical());
    }

    #[test]
    fn components_are_those_that_flooding_finds(graph in prop_oneof![graphs(9), graphs(70)]) {
        let mut least = Vec::from_iter(0..graph.owners().len());
        for [a, b] in (0..least.len()).flat_map(|_| graph.edges()).map(|edge| edge.ends()) {
            (least[a], least[b]) = (least[a].min(least[b]), least[a].min(least[b]));
        }
        let roots = (0..least.len()).filter(|&vertex| least[vertex] == vertex);
        let expected = roots.map(|root| graph.filter_map(|vertex, owner| (least[vertex] == root).then_some(owner)));
        prop_assert!(graph.clone().into_components().eq(expected));
    }

    #[test]
    fn text_and_graph6_read_back(graph in graphs(9), simple in simple_graphs(70)) {
        prop_assert_eq!(graph.to_string().parse(), Ok(graph));
        prop_assert_eq!(Network::from_graph6(&simple.to_graph6().unwrap()), Ok(simple));
    }

    /// Refinement tells no two vertices of a regular graph apart.
    #[test]
    fn a_cubic_graph_has_one_form(skip in 1..4usize, order in Just(Vec::from_iter(0..14)).prop_shuffle()) {
        let graph = Network::petersen(7, skip).unwrap();
        let form = renumbered(&graph, &order).canonical();
        // P(7,2) and P(7,3) are isomorphic, and P(7,1) is the prism.
        prop_assert_eq!(form == Network::petersen(7, 2).unwrap().canonical(), skip > 1);
        prop_assert_eq!(form, graph.canonical());
    }
}

#[test]
fn the_graphs_on_seven_vertices_have_1044_forms() {
    let with_vertex = |graph: Network| {
        (0..64).map(move |near: usize| {
            let new = (0..6).filter(|vertex| near >> vertex & 1 == 1).map(|vertex| [vertex, 6]);
            let edges = graph.edges().iter().map(|edge| edge.ends()).chain(new);
            Network::new([None; 7], edges.map(|ends| (ends, None))).unwrap().canonical()
        })
    };
    assert_eq!(
        Graphs::All.members(6..=6).unwrap().flat_map(with_vertex).collect::<HashSet<_>>().len(),
        1044
    );
}

#[test]
fn the_example_of_mckays_description_of_graph6() {
    assert_eq!("g6 DQc".parse::<Network>(), "0-2,0-4,1-3,3-4".parse());
    assert_eq!("".parse(), Ok(Network::default()));
    assert!(
        ["g6 DQ", "g6 DQcc", "g6 &B?o", "0-99999999999", "2;0-2"]
            .iter()
            .all(|text| text.parse::<Network>().is_err())
    );
}
