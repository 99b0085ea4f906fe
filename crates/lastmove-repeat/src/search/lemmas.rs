//! Proved results, indexed by the part of the history that they depend on.

use lastmove_core::{BudgetError, internal::Meter};

use super::{
    History,
    premise::{Bound, Premise},
};
use crate::{
    duel::{Node, Settled},
    problem::Class,
};

/// A stored result: whenever its premise holds at its node, so does its conclusion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lemma(u32);

const NONE: u32 = u32::MAX;

/// Each node has a trie over the classes that its lemmas need used up. A history uses up few, so
/// a look-up enters few branches. It then checks the free classes of the lemmas that it meets.
#[derive(Debug)]
pub(super) struct Lemmas {
    /// The first are the roots, one for each node.
    branches: Vec<Branch>,
    records: Vec<Record>,
    bounds: Vec<Bound>,
    pending: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Branch {
    children: Vec<(Bound, u32)>,
    newest_record: u32,
}

const LEAF: Branch = Branch { children: Vec::new(), newest_record: NONE };

#[derive(Debug)]
struct Record {
    first_bound: usize,
    at_most_count: u32,
    at_least_count: u32,
    older_record: u32,
    conclusion: Settled,
}

impl Lemmas {
    pub(super) fn new(node_count: usize) -> Self {
        Self {
            branches: vec![LEAF; node_count],
            records: Vec::new(),
            bounds: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub(super) fn conclusion(&self, lemma: Lemma) -> Settled {
        self.records[lemma.0 as usize].conclusion
    }

    /// The upper bounds, and then the lower.
    #[inline]
    fn premise(&self, record: &Record) -> (&[Bound], &[Bound]) {
        let count = (record.at_most_count + record.at_least_count) as usize;
        self.bounds[record.first_bound..][..count].split_at(record.at_most_count as usize)
    }

    /// A lemma whose premise holds, and the steps that the look-up took.
    pub(super) fn find(&mut self, node: Node, history: &History) -> (Option<Lemma>, u64) {
        self.pending.clear();
        self.pending.push(node);
        let mut next = 0;
        while let Some(&branch) = self.pending.get(next) {
            next += 1;

            let branch = &self.branches[branch as usize];
            let mut index = branch.newest_record;
            while let Some(record) = self.records.get(index as usize) {
                if self
                    .premise(record)
                    .1
                    .iter()
                    .all(|bound| history.room(bound.class) >= bound.room)
                {
                    return (Some(Lemma(index)), next as u64);
                }
                index = record.older_record;
            }
            let entered =
                branch.children.iter().filter(|(bound, _)| history.room(bound.class) <= bound.room);
            self.pending.extend(entered.map(|&(_, child)| child));
        }
        (None, next as u64)
    }

    /// Adds what must hold before an arrival at `class`, for `lemma`'s premise to hold after it.
    pub(super) fn add_premise_before_arrival(
        &self,
        lemma: Lemma,
        class: Option<Class>,
        full_room: u32,
        premise: &mut Premise,
    ) {
        let before = |bound: &Bound| Bound {
            room: bound.room + u32::from(Some(bound.class) == class),
            ..*bound
        };
        let (at_most, at_least) = self.premise(&self.records[lemma.0 as usize]);
        premise.at_most.extend(at_most.iter().map(before).filter(|bound| bound.room < full_room));
        premise.at_least.extend(at_least.iter().map(before));
    }

    pub(super) fn insert(
        &mut self,
        node: Node,
        mut premise: Premise,
        conclusion: Settled,
        meter: &mut Meter<'_>,
    ) -> Result<Lemma, BudgetError> {
        meter.position()?;
        meter.steps((premise.at_most.len() + premise.at_least.len()) as u64 / 4)?;
        premise.tidy();
        let mut branch = node as usize;
        for &bound in &premise.at_most {
            branch = match self.branches[branch].children.iter().find(|child| child.0 == bound) {
                Some(&(_, child)) => child as usize,
                None => {
                    let child = meter.index(self.branches.len())?;
                    meter.push(&mut self.branches, LEAF)?;
                    self.branches[branch].children.push((bound, child));
                    child as usize
                }
            };
        }
        let record = Record {
            first_bound: self.bounds.len(),
            at_most_count: premise.at_most.len() as u32,
            at_least_count: premise.at_least.len() as u32,
            older_record: self.branches[branch].newest_record,
            conclusion,
        };
        for bound in premise.at_most.into_iter().chain(premise.at_least) {
            meter.push(&mut self.bounds, bound)?;
        }
        let index = meter.index(self.records.len())?;
        meter.push(&mut self.records, record)?;
        self.branches[branch].newest_record = index;
        Ok(Lemma(index))
    }
}
