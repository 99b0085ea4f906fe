//! Monte Carlo tree search that keeps proved results (Winands, Björnsson and Saito's *MCTS-Solver*).
//!
//! Each round goes down the tree by the child with the best upper confidence bound (UCT), adds the children of the leaf if it
//! has been reached before, and plays a [game out](super::playout). While a child has few playouts of its own, it borrows
//! from those in which its move was made at any time (*rapid action value estimation*, or RAVE).
//!
//! An ending or a known verdict is a proof, and proofs pass up by the rule of minimax. Positions are not merged, so a cycle is
//! only a long line.

use std::ops::Range;

use lastmove_core::{
    Game, Verdict,
    solver::{BudgetResult, Held, Meter, owned_bytes},
};

use super::{
    glance::MOST_MOVES,
    playout::{Playouts, Tally, points},
};
use crate::{
    order::{MoveKey, Signature},
    verdict::alpha_beta::{known_verdict, verdict_if_over},
};

/// The weight of the confidence bound.
const EXPLORATION: f32 = 0.1;
/// With so many playouts of its own, a child's own mean counts as much as the borrowed one.
const EQUAL_WEIGHT: f32 = 1000.0;
/// The tree has no more playouts than this, which keeps the sums exact.
const MOST_PLAYOUTS: u32 = 1 << 23;
/// It stops adding positions at this share of the memory budget, or at so many.
const SHARE_OF_MEMORY: u64 = 8;
const MOST_NODES: usize = 1 << 24;

/// How far to grow the tree.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    uses_hooks: bool,
    playouts: u32,
    steps: u64,
}

impl Plan {
    pub(super) fn bare(playouts: u32) -> Self {
        Self { uses_hooks: false, playouts, steps: u64::MAX }
    }

    pub(super) fn with_hooks(steps: u64) -> Self {
        Self { uses_hooks: true, playouts: u32::MAX, steps }
    }
}

#[derive(Clone)]
struct Node<P> {
    position: P,
    /// Tells the players apart.
    side: bool,
    /// The move that leads here.
    key: MoveKey,
    /// For the player who made that move: the playouts through here, and those of the parent in which it was made.
    own: Tally,
    borrowed: Tally,
    /// For the mover.
    proof: Option<Verdict>,
    /// It is empty until they are added.
    children: Range<usize>,
    /// Whether there are more than were added.
    has_more: bool,
}

impl<P> Node<P> {
    fn new(position: P, side: bool, key: MoveKey, proof: Option<Verdict>) -> Self {
        let (own, borrowed) = Default::default();
        Self { position, side, key, own, borrowed, proof, children: 0..0, has_more: false }
    }

    /// How good it seems to move here.
    fn mean(&self) -> f32 {
        if let Some(verdict) = self.proof {
            return points(verdict.for_opponent());
        }
        let trust = (EQUAL_WEIGHT / (3.0 * self.own.count as f32 + EQUAL_WEIGHT)).sqrt();
        trust * self.borrowed.mean() + (1.0 - trust) * self.own.mean()
    }
}

pub(super) struct Tree<P> {
    /// The root is first.
    nodes: Vec<Node<P>>,
    /// About the memory of the nodes.
    bytes: u64,
    playouts: Playouts,
}

impl<P: Clone + Eq + std::hash::Hash> Tree<P> {
    pub(super) fn new(seed: u64) -> Self {
        Self { nodes: Vec::new(), bytes: 0, playouts: Playouts::new(seed) }
    }

    /// Makes `position` the root. If it is within two plies of the old one, what is known below it is kept.
    pub(super) fn move_to(&mut self, position: &P) {
        let old = std::mem::take(&mut self.nodes);
        let children = old.first().map_or(0..0, |root| root.children.clone());
        let grandchildren = children.clone().flat_map(|child| old[child].children.clone());
        let mut near =
            (0..old.len().min(1)).chain(children).chain(grandchildren).map(|index| &old[index]);
        // A proof with no children came from a hook, and shows no move.
        let kept = near.find(|node| node.position == *position).map(|node| Node {
            proof: node.proof.filter(|_| !node.children.is_empty()),
            ..node.clone()
        });
        let side = old.first().is_some_and(|root| root.side);
        self.nodes.push(
            kept.unwrap_or_else(|| Node::new(position.clone(), side, MoveKey::default(), None)),
        );
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            let (first, children) = (self.nodes.len(), &old[node.children.clone()]);
            self.nodes[next].children = first..first + children.len();
            self.nodes.extend_from_slice(children);
            next += 1;
        }
        self.bytes = self.bytes / old.len().max(1) as u64 * self.nodes.len() as u64;
    }

    /// The result for the mover at the root, if it is proved.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.nodes[0].proof
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes[0].own.count >= MOST_PLAYOUTS
    }

    pub(super) fn shuffle(&mut self, children: &mut [P]) {
        self.playouts.random.shuffle(children);
    }

    /// The children of the root: those proved to win, then the open and drawn ones by their playouts, then the others.
    pub(super) fn children_by_merit(&self) -> impl Iterator<Item = &P> {
        let mut children = Vec::from_iter(&self.nodes[self.nodes[0].children.clone()]);
        let class = |node: &Node<P>| node.proof.unwrap_or(Verdict::Draw);
        children.sort_by(|a, b| {
            class(a)
                .cmp(&class(b))
                .then(b.own.count.cmp(&a.own.count))
                .then(b.mean().total_cmp(&a.mean()))
        });
        children.into_iter().map(|node| &node.position)
    }

    /// Does rounds until the root is proved or the plan is done. An error loses at most one round.
    pub(super) fn grow<G: Game<Position = P>>(
        &mut self,
        game: &G,
        plan: Plan,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        let last_step = meter.steps_taken().saturating_add(plan.steps);
        let mut path = Vec::new();
        let mut held = Held::NOTHING;
        meter.check()?;
        for _ in 0..plan.playouts {
            if self.verdict().is_some() || self.is_full() || meter.steps_taken() >= last_step {
                break;
            }
            self.playouts.begin();
            path.clear();
            let mut index = 0;
            loop {
                meter.step()?;
                path.push(index);
                let node = &self.nodes[index];
                let has_room = self.bytes < meter.memory_limit() / SHARE_OF_MEMORY
                    && self.nodes.len() < MOST_NODES;
                if node.proof.is_none()
                    && node.children.is_empty()
                    && (index == 0 || node.own.count > 0 && has_room)
                {
                    held.absorb(self.expand(game, index, plan, meter)?);
                }
                let Some(child) = self.select(index) else { break };
                self.playouts.make(self.nodes[child].key, self.nodes[index].side);
                index = child;
            }
            let Node { position, side, proof, .. } = &self.nodes[index];
            let result = match proof {
                Some(verdict) => points(*verdict),
                None => self.playouts.play_out(game, position, *side, meter)?,
            };
            self.playouts.end(result, *side);
            self.back_up(&path, result);
        }
        Ok(())
    }

    fn expand<G: Game<Position = P>>(
        &mut self,
        game: &G,
        index: usize,
        plan: Plan,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Held> {
        let Node { position, side, .. } = &self.nodes[index];
        let mut all: Box<dyn Iterator<Item = P>> = match plan.uses_hooks {
            true => Box::new(game.candidates(position)),
            false => Box::new(game.children(position)),
        };
        let signature = Signature::of(position);
        let (mut children, mut held) = (Vec::new(), meter.position_owning(0)?);
        for child in all.by_ref().take(MOST_MOVES) {
            meter.steps(2)?;
            // The list of nodes doubles.
            held.absorb(meter.hold(2 * size_of::<Node<P>>() + owned_bytes(game, &child))?);
            let proof = verdict_if_over(game, &child)
                .or_else(|| plan.uses_hooks.then(|| known_verdict(game, &child))?);
            let key = signature.move_to(&child, *side);
            children.push(Node::new(child, !side, key, proof));
        }
        let has_more = all.next().is_some();
        drop(all);
        let ended = children.is_empty().then(|| game.ending(position));
        // Ties go to the first, and should not always go to the top left corner.
        self.playouts.random.shuffle(&mut children);
        let first = self.nodes.len();
        self.nodes.extend(children);
        self.bytes += held.bytes() as u64;
        let children = first..self.nodes.len();
        let node = &mut self.nodes[index];
        (node.children, node.has_more) = (children, has_more);
        self.nodes[index].proof = ended.or_else(|| self.proof_by_children(index));
        Ok(held)
    }

    /// The child to go down to, unless this is a leaf or is proved.
    fn select(&self, index: usize) -> Option<usize> {
        let node = Some(&self.nodes[index]).filter(|node| node.proof.is_none())?;
        let doubt = EXPLORATION * ((node.own.count + 1) as f32).ln().sqrt();
        let bound = |child: &Node<P>| match child.proof {
            Some(Verdict::Win) => -1.0,
            Some(_) => child.mean(),
            None => child.mean() + doubt / ((child.own.count + 1) as f32).sqrt(),
        };
        let bounds = node.children.clone().map(|child| (bound(&self.nodes[child]), child));
        Some(bounds.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// `result` is for the mover at the end of `path`.
    fn back_up(&mut self, path: &[usize], mut result: f32) {
        for &index in path.iter().rev() {
            let children = self.nodes[index].children.clone();
            for child in self.nodes[children].iter_mut().filter(|it| self.playouts.was_made(it.key))
            {
                child.borrowed.add(result);
            }
            result = 1.0 - result;
            self.nodes[index].own.add(result);
            self.nodes[index].proof =
                self.nodes[index].proof.or_else(|| self.proof_by_children(index));
        }
    }

    fn proof_by_children(&self, index: usize) -> Option<Verdict> {
        let Node { children, has_more, .. } = &self.nodes[index];
        let results =
            self.nodes[children.clone()].iter().map(|child| child.proof.map(Verdict::for_opponent));
        let best = results.clone().max()??;
        (best == Verdict::Win || !has_more && results.clone().all(|it| it.is_some()))
            .then_some(best)
    }
}
