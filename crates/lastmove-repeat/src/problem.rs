//! A game, a rule and a history, reduced to numbers. Every method of solving works on this form.
//!
//! - A *vertex* is a position, and an *arc* is a move. A position that is stored as the mover sees it
//!   has a vertex for each player who can have to move there.
//! - A *class* is a set of vertices whose arrivals count together, because the rule gives them one
//!   key.
//! - The *room* of a class is how many more arrivals it takes before the rule acts.
//! - The *guard* of an arc is the class that it enters, unless the move or its target is exempt.
//!   The rule acts on a move exactly when its guard has no room.
//!
//! Each guarded move uses up room, so every play ends unless the unguarded arcs form a cycle. If
//! they do, or the rule forgets old arrivals, the history is built into the vertices instead.

use std::hash::Hash;

use fixedbitset::FixedBitSet;
use lastmove_core::{
    BudgetError, Game, Score, Scored, Verdict, from_fn,
    internal::{Table, estimated_bytes},
    solver::{MemoTable, Meter},
};
use lastmove_graph::{
    Label, PositionGraph,
    internal::{Digraph, Vertex, arcs, explore_metered, retrograde},
};

use crate::{Limit, RepeatRule, Repeating, Seat, movers::Movers, rule::Action};

/// The number of a key: positions of one class count their arrivals together.
pub(crate) type Class = u32;

/// Play starts at vertex 0.
pub(crate) const START: Vertex = 0;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) graph: Digraph,
    /// The index of each vertex's position in the position graph.
    pub(crate) positions: Vec<Vertex>,
    /// The mover's score at each vertex without children.
    pub(crate) endings: Vec<Score>,
    pub(crate) classes: Vec<Option<Class>>,
    pub(crate) exempt_arcs: FixedBitSet,
    /// How many more arrivals each class takes freely, with the start counted.
    pub(crate) rooms: Vec<u32>,
    pub(crate) action: Action,
    pub(crate) limit: Limit,
}

/// The moves among vertices, and for each vertex its position's index in `graph` and the seat that it counts for.
fn with_movers(
    graph: &Digraph,
    movers: Movers,
    meter: &mut Meter<'_>,
) -> Result<(Digraph, Vec<(Vertex, Seat)>), BudgetError> {
    if movers == Movers::Alike {
        return Ok((graph.clone(), graph.vertices().map(|index| (index, Seat::First)).collect()));
    }
    let game = from_fn(|&(index, seat): &(Vertex, Seat)| {
        graph.children(index).iter().map(move |&child| (child, seat.other()))
    });
    let doubled = explore_metered(&game, [(START, Seat::First)], meter)?;
    Ok((arcs(&doubled).clone(), doubled.positions().to_vec()))
}

impl Problem {
    pub(crate) fn new<P, K: Eq + Hash>(
        graph: &PositionGraph<P>,
        ending: impl Fn(&P) -> Score,
        rule: &RepeatRule<P, K>,
        earlier: &[P],
        movers: Movers,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let (digraph, vertices) = with_movers(arcs(graph), movers, meter)?;
        meter.allocate(56 * vertices.len() as u64 + 16 * digraph.arc_count() as u64)?;
        let position = |vertex: Vertex| &graph.positions()[vertices[vertex as usize].0 as usize];
        let mut numbers = MemoTable::default();
        let mut classes = Vec::with_capacity(vertices.len());
        for (vertex, &(_, seat)) in digraph.vertices().zip(&vertices) {
            meter.step()?;
            let Some(key) = rule.key(position(vertex)) else {
                classes.push(None);
                continue;
            };
            let key = (key, seat);
            let class = numbers.get(&key).copied().unwrap_or(numbers.len() as Class);
            let owned = meter.hold(estimated_bytes(&key))?;
            numbers.insert_owning(key, class, owned, meter)?;
            classes.push(Some(class));
        }
        let mut endings = vec![Score::ZERO; vertices.len()];
        for vertex in digraph.vertices().filter(|&vertex| digraph.children(vertex).is_empty()) {
            meter.poll()?;
            endings[vertex as usize] = ending(position(vertex));
        }
        let mut exempt_arcs = FixedBitSet::with_capacity(digraph.arc_count());
        for (arc, (from, to)) in digraph.arcs().enumerate() {
            meter.poll()?;
            exempt_arcs.set(arc, rule.exempts_move(position(from), position(to)));
        }
        let mut problem = Self {
            graph: digraph,
            positions: vertices.iter().map(|&(index, _)| index).collect(),
            endings,
            classes,
            exempt_arcs,
            rooms: vec![rule.limit.room(); numbers.len()],
            action: rule.action,
            limit: rule.limit,
        };
        let history = movers
            .seated(earlier)
            .map(|(position, seat)| numbers.get(&(rule.key(position)?, seat)).copied());
        let history: Vec<_> = history.chain([problem.classes[START as usize]]).collect();
        // A window that is too short to hold the limit's arrivals never acts.
        if rule.window.is_some_and(|window| window < rule.limit.room() as usize - 1) {
            problem.classes.fill(None);
            return Ok(problem);
        }
        if rule.window.is_some() || !problem.free_arcs(meter)?.is_acyclic(meter)? {
            return problem.unfolded(rule.window, &history, meter);
        }
        for &class in history.iter().flatten() {
            problem.rooms[class as usize] = problem.rooms[class as usize].saturating_sub(1);
        }
        Ok(problem)
    }

    /// The class whose room decides whether the rule acts on this arc.
    #[inline]
    pub(crate) fn guard(&self, arc: usize) -> Option<Class> {
        self.classes[self.graph.target(arc) as usize].filter(|_| !self.exempt_arcs[arc])
    }

    /// The arcs on which the rule never acts. If they hold no cycle, every play ends.
    fn free_arcs(&self, meter: &mut Meter<'_>) -> Result<Digraph, BudgetError> {
        let free = self.graph.arcs().enumerate().filter(|&(arc, _)| self.guard(arc).is_none());
        Digraph::from_arcs(self.graph.vertex_count(), free.map(|(_, ends)| ends), meter)
    }

    /// Moves the history into the vertices, for a rule under which play may never end. Nothing is
    /// left to count, so labelling solves the result.
    fn unfolded(
        self,
        window: Option<usize>,
        history: &[Option<Class>],
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let classes = self.classes.clone();
        let exempt_positions = self.classes.clone();
        let exempt_arcs: Table<_, _> = self
            .graph
            .arcs()
            .enumerate()
            .filter(|&(index, _)| self.exempt_arcs[index])
            .map(|(_, arc)| (arc, ()))
            .collect();
        let mut rule = RepeatRule::draw(self.limit)
            .with_key(move |&vertex: &Vertex| classes[vertex as usize])
            .with_exempt_positions(move |&vertex| exempt_positions[vertex as usize].is_none())
            .with_exempt_moves(move |&from, &to| exempt_arcs.contains_key(&(from, to)));
        rule.action = self.action;
        rule.window = window;

        let game = Repeating::new(&self, rule);
        let start =
            game.resume_by_keys(history.iter().map(|class| (class.map(Some), Seat::First)), START);
        let plays = explore_metered(&game, [start], meter)?;
        Ok(Self {
            graph: arcs(&plays).clone(),
            positions: plays
                .positions()
                .iter()
                .map(|play| self.positions[*play.position() as usize])
                .collect(),
            endings: plays.positions().iter().map(|play| game.score(play)).collect(),
            classes: vec![None; plays.position_count()],
            exempt_arcs: FixedBitSet::with_capacity(plays.arc_count()),
            rooms: Vec::new(),
            action: self.action,
            limit: self.limit,
        })
    }

    /// Whether a line of play that repeats no vertex is sure never to meet the rule. Labels hold
    /// then, since a winner who hurries repeats nothing.
    pub(crate) fn spares_first_arrivals(&self) -> bool {
        let mut seen = FixedBitSet::with_capacity(self.rooms.len());
        self.graph.vertices().all(|vertex| {
            self.classes[vertex as usize].is_none_or(|class| {
                !seen.put(class as usize) && (vertex == START || self.rooms[class as usize] > 0)
            })
        })
    }

    /// Whether the result is that of labelling, with endless play a draw.
    pub(crate) fn is_solved_by_labels(&self) -> bool {
        self.classes.iter().all(Option::is_none)
            || self.action == Action::Draw && self.spares_first_arrivals()
    }

    /// Whether the rule counts each position by itself, with no exemption and no history.
    pub(crate) fn is_plain(&self) -> bool {
        self.rooms.len() == self.graph.vertex_count()
            && self.exempt_arcs.is_clear()
            && self
                .rooms
                .iter()
                .zip(self.graph.vertices())
                .all(|(&room, vertex)| room + u32::from(vertex == START) == self.limit.room())
    }

    /// The labels when only outright wins and losses count as decided.
    pub(crate) fn labels(&self, meter: &mut Meter<'_>) -> Result<Vec<Label>, BudgetError> {
        let ending = |vertex| match self.endings[vertex as usize] {
            Score::WIN => Verdict::Win,
            Score::LOSS => Verdict::Loss,
            _ => Verdict::Draw,
        };
        retrograde(&self.graph, ending, meter)
    }

    /// Stops counting where a vertex has one parent: it is never reached more often than that
    /// parent, so the rule cannot act on it. This contracts forced lines. The rule must be plain.
    pub(crate) fn forget_sole_children(
        &mut self,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let parents = self.graph.reversed(meter)?;
        for vertex in self
            .graph
            .vertices()
            .filter(|&vertex| vertex != START && parents.children(vertex).len() == 1)
        {
            self.classes[vertex as usize] = None;
        }
        Ok(())
    }
}

impl Game for Problem {
    type Position = Vertex;

    fn children(&self, &vertex: &Vertex) -> impl Iterator<Item = Vertex> {
        self.graph.children(vertex).iter().copied()
    }

    fn ending(&self, vertex: &Vertex) -> Verdict {
        self.score(vertex).verdict()
    }
}

impl Scored for Problem {
    fn score(&self, &vertex: &Vertex) -> Score {
        self.endings[vertex as usize]
    }
}
