//! Checks saved labels against the rules as they are now.
//!
//! A file's fingerprint covers only some plays from the start. This covers the shards that have been read: every
//! ending, and a sample of the other labels, each against those of its children that are at hand.

use std::cmp::Reverse;

use lastmove_core::{
    FileError, Verdict,
    internal::{
        archive::other_game,
        saved::{Sampler, changed_rules},
    },
    solver::Meter,
};

use super::{
    LabelError,
    key::Key,
    rules::{Packing, Rules},
    shard::Shard,
};
use crate::Label;

/// About how many steps a check spends on listing moves, besides checking every ending.
const STEPS: u64 = 1 << 21;

pub(super) struct Audit<'a, K> {
    pub(super) rules: &'a dyn Rules,
    /// Labels of this distance or more are yet to be found, and such positions stand as drawn.
    pub(super) horizon: u32,
    /// The shard that would have a key, if it is at hand.
    pub(super) shard_for: &'a dyn Fn(K) -> Option<&'a Shard<K>>,
}

/// If the game fails on a number from a file, the file is for another game.
pub(super) fn refusal(error: LabelError) -> FileError {
    match error {
        LabelError::Budget(spent) => spent.into(),
        error => other_game(error.to_string()),
    }
}

/// Orders labels by how the mover likes them.
fn preference(label: Label) -> (Verdict, Reverse<u32>, u32) {
    match label {
        Label::Won { plies } => (Verdict::Win, Reverse(plies), 0),
        Label::Drawn => (Verdict::Draw, Reverse(0), 0),
        Label::Lost { plies } => (Verdict::Loss, Reverse(0), plies),
    }
}

impl<K: Key> Audit<'_, K> {
    /// The check takes about `STEPS / portions` steps.
    pub(super) fn check(
        &self,
        shards: &[&Shard<K>],
        portions: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        let count = shards.iter().map(|shard| shard.key_count()).sum();
        let mut sampler = Sampler::new(count, STEPS / portions);
        let mut children = Vec::new();
        for (shard, place) in
            shards.iter().flat_map(|shard| shard.places().map(move |place| (shard, place)))
        {
            let (number, label) = (shard.key(place).number(), shard.label(place));
            if !sampler.takes_next() && label.plies() != Some(0) {
                continue;
            }
            meter.step()?;
            self.rules.children(number, Packing::Checked, &mut children, meter).map_err(refusal)?;
            if !children.is_empty() {
                sampler.spend(children.len() as u64);
            }
            if !self.follows(number, label, &children)? {
                return Err(changed_rules(format_args!("the label of number {number}")));
            }
        }
        Ok(())
    }

    fn follows(&self, number: u128, label: Label, children: &[u128]) -> Result<bool, FileError> {
        let mut best = None;
        let mut is_complete = true;
        for &child in children {
            let Some(key) = K::of(child) else { return Ok(false) };
            match (self.shard_for)(key).map(|shard| shard.label_of(key)) {
                Some(Some(reply)) => {
                    best = best
                        .into_iter()
                        .chain([reply.for_parent()])
                        .max_by_key(|&it| preference(it))
                }
                Some(None) => return Ok(false),
                None => is_complete = false,
            }
        }
        if children.is_empty() {
            best = self.rules.ending(number).map_err(refusal)?.map(|ending| match ending {
                Verdict::Win => Label::Won { plies: 0 },
                Verdict::Draw => Label::Drawn,
                Verdict::Loss => Label::Lost { plies: 0 },
            });
        }
        let is_open = |label: Label| label.plies().is_some_and(|plies| plies >= self.horizon);
        let best = best.map(|best| if is_open(best) { Label::Drawn } else { best });
        Ok(if is_complete {
            best == Some(label)
        } else {
            label.plies() != Some(0)
                && best.is_none_or(|best| preference(best) <= preference(label))
        })
    }
}
