//! Which finds a hunt keeps. The result never depends on the order in which they come.

use std::hash::Hash;

use hashbrown::{HashMap, hash_map::Entry};

use crate::Find;

/// Each batch has one of its own, whose finds go to that of the whole hunt when the batch is finished.
pub(crate) trait Keeper<M, A>: Send {
    /// Gives whether no later member can change the result.
    fn add(&mut self, find: Find<M, A>) -> bool;

    fn len(&self) -> usize;

    fn finds(&self) -> Vec<&Find<M, A>>;

    fn into_finds(self: Box<Self>) -> Vec<Find<M, A>>;
}

pub(crate) struct All<'a, M, A> {
    pub(crate) is_wanted: &'a (dyn Fn(&M, &A) -> bool + Sync),
    pub(crate) finds: Vec<Find<M, A>>,
}

impl<M: Send, A: Send> Keeper<M, A> for All<'_, M, A> {
    fn add(&mut self, find: Find<M, A>) -> bool {
        if (self.is_wanted)(&find.member, &find.answer) {
            self.finds.push(find);
        }
        false
    }

    fn len(&self) -> usize {
        self.finds.len()
    }

    fn finds(&self) -> Vec<&Find<M, A>> {
        self.finds.iter().collect()
    }

    fn into_finds(self: Box<Self>) -> Vec<Find<M, A>> {
        self.finds
    }
}

/// How good a member is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Rating<S> {
    Unwanted,
    Scores(S),
    Enough,
}

/// Keeps the first of the best.
pub(crate) struct Best<'a, M, A, S> {
    pub(crate) rate: &'a (dyn Fn(&M, &A) -> Rating<S> + Sync),
    pub(crate) best: Option<(Rating<S>, Find<M, A>)>,
}

impl<M: Send, A: Send, S: PartialOrd + Send> Keeper<M, A> for Best<'_, M, A, S> {
    fn add(&mut self, find: Find<M, A>) -> bool {
        let rating = (self.rate)(&find.member, &find.answer);
        let is_enough = rating == Rating::Enough;
        let is_better = match &self.best {
            Some((best, old)) => rating > *best || rating == *best && find.place < old.place,
            None => rating != Rating::Unwanted,
        };
        if is_better {
            self.best = Some((rating, find));
        }
        is_enough
    }

    fn len(&self) -> usize {
        self.best.iter().len()
    }

    fn finds(&self) -> Vec<&Find<M, A>> {
        self.best.iter().map(|(_, find)| find).collect()
    }

    fn into_finds(self: Box<Self>) -> Vec<Find<M, A>> {
        self.best.into_iter().map(|(_, find)| find).collect()
    }
}

/// Keeps the first member with each answer.
pub(crate) struct Tally<M, A>(pub(crate) HashMap<A, Find<M, A>>);

impl<M: Send, A: Clone + Eq + Hash + Send> Keeper<M, A> for Tally<M, A> {
    fn add(&mut self, find: Find<M, A>) -> bool {
        match self.0.entry(find.answer.clone()) {
            Entry::Vacant(room) => _ = room.insert(find),
            Entry::Occupied(kept) => {
                let kept = kept.into_mut();
                let count = kept.count.saturating_add(find.count);
                if find.place < kept.place {
                    *kept = find;
                }
                kept.count = count;
            }
        }
        false
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn finds(&self) -> Vec<&Find<M, A>> {
        self.0.values().collect()
    }

    fn into_finds(self: Box<Self>) -> Vec<Find<M, A>> {
        self.0.into_values().collect()
    }
}
