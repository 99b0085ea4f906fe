//! `constraint_logic` in an expression.

use lastmove_core::Player;
use lastmove_games::{
    ConstraintLogic,
    constraint_logic::{Configuration, Gate, Weight},
    petgraph::graph::{DiGraph, EdgeIndex, NodeIndex},
};

use crate::{
    CatalogueError, Kind, Position, Result, Ruleset,
    arguments::{at, choice, each, number, vertex},
};

/// Listing the moves of one position can take time quadratic in this.
const MOST_VERTICES_OR_EDGES: usize = 4096;

pub(super) fn ruleset() -> Ruleset {
    let example = "constraint_logic(variable,2,2,0;L1>>0,R2>>0,L3>>1,R3>>2;2,3)";
    Ruleset::new(Kind::Loopy, example, |text| {
        let mut fields = text.split(';');
        let [Some(gates), Some(edges), Some(targets)] = [(); 3].map(|()| fields.next()) else {
            return Err(CatalogueError::other("give the vertices, the edges and the targets, with `;` between them"));
        };
        let (graph, owners) = graph(gates, edges)?;
        let targets = each("target", 1, targets, |text| edge_number(text, owners.len()))?;
        let options = Options::read(fields, owners.len())?;
        let mut game = game(&graph, &owners, &targets, &options)?;
        if options.is_bounded {
            game = game.bounded();
        }
        let start = game.start();
        let mut position = if options.is_bounded && !options.allows_passing {
            Position::boxed_in_turns(game.clone(), start)
        } else {
            Position::loopy(game.clone(), start)
        };
        if targets.len() == 1 {
            position = position.for_one_player();
        }
        let typed = Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
        Ok(position.with_diagram(game).saved_as::<Configuration>(&format!("constraint_logic({typed})")))
    })
    .with_rules(
        "Reverse an edge of your own, so that each vertex still has the weight that it needs \
         pointing into it. The first to reverse their target wins.",
    )
    .with_misere_rules("Reverse an edge of your own, so that each vertex still has the weight that it needs \
         pointing into it. The first to reverse their target loses.")
    .with_arguments("The vertices, the edges and the targets; then any of `;bounded`, `;passing` and `;started 0,1`")
    .with_complexity("EXPTIME-complete for two; PSPACE-complete if bounded, or for one (Hearn and Demaine)")
}

#[derive(Default)]
struct Options {
    is_bounded: bool,
    allows_passing: bool,
    /// Given only in the game with no players.
    started: Option<Vec<EdgeIndex>>,
}

impl Options {
    fn read<'t>(fields: impl Iterator<Item = &'t str>, edges: usize) -> Result<Self> {
        let mut options = Self::default();
        for field in fields.map(|field| field.trim().to_ascii_lowercase()) {
            match (&field[..], field.strip_prefix("started")) {
                ("bounded", _) => options.is_bounded = true,
                ("passing", _) => options.allows_passing = true,
                (_, Some(list)) => {
                    let started = each("started edge", 1, list, |text| edge_number(text, edges))?;
                    options.started.get_or_insert_default().extend(started);
                }
                _ => {
                    let fault =
                        format!("the option `{field}` is not `bounded`, `passing` or `started`");
                    return Err(CatalogueError::other(fault));
                }
            }
        }
        Ok(options)
    }
}

/// Whose each edge is.
type Owners = Vec<Option<Player>>;

fn graph(gates: &str, edges: &str) -> Result<(DiGraph<Gate, Weight>, Owners)> {
    if [gates, edges].iter().any(|list| list.split(',').nth(MOST_VERTICES_OR_EDGES).is_some()) {
        let fault =
            format!("there are at most {MOST_VERTICES_OR_EDGES} vertices, and as many edges");
        return Err(CatalogueError::other(fault));
    }
    let gates = each("vertex", 0, gates, gate)?;
    let edges = each("edge", 0, edges, |text| edge(text.trim(), gates.len()))?;
    let mut graph = DiGraph::new();
    gates.into_iter().for_each(|gate| _ = graph.add_node(gate));
    for edge in &edges {
        graph.add_edge(NodeIndex::new(edge.tail), NodeIndex::new(edge.head), edge.weight);
    }
    Ok((graph, edges.iter().map(|edge| edge.owner).collect()))
}

/// A gate's name, or the weight that a vertex needs.
fn gate(text: &str) -> Result<Gate> {
    if text.trim().starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return number(text).map(Gate::Needs);
    }
    let gates = [
        ("and", Gate::And),
        ("or", Gate::Or),
        ("fanout", Gate::Fanout),
        ("choice", Gate::Choice),
        ("variable", Gate::Variable),
        ("free", Gate::Free),
    ];
    choice(text, &gates)
}

struct Edge {
    owner: Option<Player>,
    tail: usize,
    head: usize,
    weight: Weight,
}

/// `0>1` has weight 1 and `0>>1` weight 2. An `L` or an `R` in front is its owner.
fn edge(text: &str, vertices: usize) -> Result<Edge> {
    let (owner, arc) = match (text.strip_prefix(['L', 'l']), text.strip_prefix(['R', 'r'])) {
        (Some(arc), _) => (Some(Player::Left), arc),
        (_, Some(arc)) => (Some(Player::Right), arc),
        _ => (None, text),
    };
    let fault =
        || CatalogueError::other(format!("`{text}` is not an edge such as `0>1` or `L0>>1`"));
    let (tail, head) = arc.split_once('>').ok_or_else(fault)?;
    let (weight, head) =
        head.strip_prefix('>').map_or((Weight::Red, head), |head| (Weight::Blue, head));
    Ok(Edge { owner, tail: vertex(tail, vertices)?, head: vertex(head, vertices)?, weight })
}

fn edge_number(text: &str, edges: usize) -> Result<EdgeIndex> {
    match number(text)? {
        edge if edge < edges => Ok(EdgeIndex::new(edge)),
        edge => Err(CatalogueError::other(format!(
            "there is no edge {edge} among {edges}, numbered from 0"
        ))),
    }
}

/// The number of targets, and the options, say how many play.
fn game(
    graph: &DiGraph<Gate, Weight>,
    owners: &[Option<Player>],
    targets: &[EdgeIndex],
    options: &Options,
) -> Result<ConstraintLogic> {
    let refuse = |fault: &str| Err(CatalogueError::other(fault));
    let is_for_two = targets.len() == 2;
    let misfit = owners.iter().position(|owner| owner.is_some() != is_for_two);
    match (targets, misfit, &options.started) {
        ([] | [_, _, _, ..], ..) => refuse("give one target, or Left's and then Right's"),
        ([_], Some(edge), _) => {
            at(format!("edge {edge}"), refuse("it has an owner, but there is only one target"))
        }
        (_, Some(edge), _) => {
            at(format!("edge {edge}"), refuse("with two targets, each edge begins with `L` or `R`"))
        }
        ([_], ..) if options.allows_passing => {
            refuse("`passing` is for two players, with a target each")
        }
        (&[target], _, Some(started)) => Ok(ConstraintLogic::zero_player(graph, started, target)?),
        (&[target], _, None) => Ok(ConstraintLogic::one_player(graph, target)?),
        (_, _, Some(_)) => {
            refuse("`started` is for the game with no players, which has one target")
        }
        (&[left, right], ..) => {
            let is_lefts = |edge: &EdgeIndex| owners[edge.index()] == Some(Player::Left);
            let white = Vec::from_iter(graph.edge_indices().filter(is_lefts));
            let game = ConstraintLogic::two_player(graph, &white, [left, right])?;
            Ok(if options.allows_passing { game.with_passing() } else { game })
        }
    }
}
