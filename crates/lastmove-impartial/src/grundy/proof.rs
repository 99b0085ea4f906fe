//! Proves a nimber without finding those of all the children.
//!
//! The mex rule can be put as a yes-or-no question:
//!
//! ```text
//! a part has the nimber n  if  no child has n,  and for each m < n some child has m
//! ```
//!
//! Say that a nimber is *reached* if some child has it. One child is enough to show that, so the others
//! need no search. This is the saving, and it is greatest when cheap children are tried first.
//!
//! A child may have several parts. Those whose nimbers are known are *settled*, and the rest are *open*.
//! To ask whether the child has `n`, the nimbers of all its open parts but the largest are found in
//! full. That leaves one question: whether the largest has the nim sum of `n` and all the others.
//!
//! The answer "no" does not give a part's nimber, so the table also keeps the nimbers ruled out.

use std::ops::Range;

use lastmove_core::{
    BudgetError, Game, Nimber,
    internal::{Team, laws::claimed},
    solver::{Fault, Held, Meter, SearchResult, Trail, owned_bytes},
};
use smallvec::SmallVec;

use super::{entry::TableEntry, gauge, parallel::Colleagues, search::NimberSearch};

/// Children are counted no further than this, where they stand in for a size.
const MOST_COUNTED: usize = 1 << 10;

/// A result is shown to other threads if it took the children of so many parts.
const WORK_WORTH_SHARING: u64 = 2;

fn count_moves<G: Game>(
    game: &G,
    part: &G::Position,
    meter: &mut Meter<'_>,
) -> Result<u32, BudgetError> {
    Ok(meter.count(game.children(part).take(MOST_COUNTED))? as u32)
}

/// A part whose nimber was not known when its position was split.
pub(super) struct OpenPart<P> {
    position: P,
    /// Zero until its child is [weighed](NimberSearch::weigh).
    size: u32,
    /// As of the look-up that found it open. The table may have learnt more since.
    entry: TableEntry,
    _owned: Held,
}

/// A position that has been split into parts.
#[derive(Clone)]
pub(super) struct OpenChild {
    /// The sum of the parts whose nimbers are known.
    settled: Nimber,
    /// Where the other parts are on the stack of parts. Once it is weighed, the largest is last.
    parts: Range<u32>,
    /// A guess at the work of searching it, from the size of its largest open part.
    cost: u64,
}

impl OpenChild {
    /// The cheapest first. Ties keep the game's own order, in which the parts were stacked.
    fn sort(children: &mut [Self]) {
        children.sort_unstable_by_key(|child| (child.cost, child.parts.start));
    }
}

/// A part whose children are listed.
struct Expanded {
    /// Where the children with open parts are on the stack of children.
    children: Range<usize>,
    /// The nimbers of the other children. Those that the part's entry rules out may be missing.
    reached: SmallVec<[Nimber; 16]>,
}

impl<G: Game> NimberSearch<'_, G> {
    pub(super) fn has_nimber(
        &mut self,
        position: G::Position,
        nimber: Nimber,
    ) -> SearchResult<bool, G::Position> {
        let first_part = self.parts.len();
        let mut child = self.split(position)?;
        child.cost = self.weigh(child.parts.clone())?;
        let answer = self.child_has(&child, nimber, &Trail::START);
        self.parts.truncate(first_part);
        answer
    }

    pub(super) fn prove_nimber(
        &mut self,
        part: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Nimber, G::Position> {
        let nimber = self.prove(part, None, trail)?;
        Ok(nimber.expect("with no nimber to rule out, a proof goes on until it has the answer"))
    }

    /// Leaves the position's unsettled parts on the stack.
    #[inline(always)]
    fn split(&mut self, position: G::Position) -> SearchResult<OpenChild, G::Position> {
        let mut settled = Nimber::ZERO;
        let first = self.parts.len();
        for part in self.game.parts(position) {
            let position = self.game.representative(part);
            if let Some(nimber) = claimed(self.game.known_nimber(&position)) {
                settled += nimber;
                continue;
            }
            let entry = self.entry(&position);
            if let Some(nimber) = entry.nimber() {
                settled += nimber;
                continue;
            }
            let _owned = self.meter.hold(owned_bytes(self.game, &position))?;
            self.meter.push(&mut self.parts, OpenPart { position, size: 0, entry, _owned })?;
        }
        Ok(OpenChild { settled, parts: first as u32..self.meter.index(self.parts.len())?, cost: 0 })
    }

    /// Sorts the open parts of one child by size, and gives its cost. Most expansions end before they need this.
    #[inline]
    fn weigh(&mut self, parts: Range<u32>) -> SearchResult<u64, G::Position> {
        let parts = &mut self.parts[parts.start as usize..parts.end as usize];
        let mut cost = 0;
        for OpenPart { position, size, entry, .. } in &mut *parts {
            // A size may take a pass over a large board, and there is one for every child.
            self.meter.poll()?;
            let given = (!self.gauge.prefers_counting()).then(|| self.game.size(position));
            *size = given
                .flatten()
                .map_or_else(|| count_moves(self.game, position, &mut self.meter), Ok)?;
            // A part that has been searched before has many of its followers in the table, so it
            // counts as a little smaller.
            cost = cost.max(u64::from(*size) * if *entry == TableEntry::EMPTY { 16 } else { 15 });
        }
        parts.sort_unstable_by_key(|part| part.size);
        Ok(cost)
    }

    /// The part's nimber, or `None` on finding that it is not `asked`.
    fn prove(
        &mut self,
        part: G::Position,
        asked: Option<Nimber>,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<Option<Nimber>, G::Position> {
        if trail.needs_stages() {
            return Trail::in_stages(part, |part, trail| match trail.depth() {
                0 => self.prove(part, asked, trail),
                _ => self.of_new_part(part, trail).map(Some),
            });
        }
        if let Some(nimber) = self.copy_shared(&part)? {
            return Ok(Some(nimber));
        }
        let mut entry = self.entry(&part);
        let mut hash = 0;
        if let Some(colleagues) = self.colleagues {
            colleagues.team().check(&mut self.meter)?;
            hash = colleagues.hash(&part);
            entry = entry.and(colleagues.get(hash, &part));
            if entry.nimber().is_some() || asked.is_some_and(|it| entry.is(it).is_some()) {
                let owned = self.meter.hold(owned_bytes(self.game, &part))?;
                self.store(part, entry, owned)?;
                return Ok(entry.nimber());
            }
        }
        let owned = self.meter.position_owning(owned_bytes(self.game, &part))?;
        let before = self.expanded;
        self.expanded += 1;
        let first_child = self.children.len();
        let first_part = self.parts.len();
        let team = self.colleagues.map(Colleagues::team);
        let nimber = Team::claiming(team, hash, || {
            trail.descend(&part, |trail| {
                let Some(expanded) = self.expand(&part, asked, &mut entry)? else {
                    return Ok(None);
                };
                // A nimber is ruled out only when a child has it, so what an earlier visit ruled out
                // is reached. The two tests that need no search come first.
                let mut is_reached =
                    |search: &mut Self, nimber: Nimber| -> SearchResult<bool, G::Position> {
                        let is_reached = entry.is(nimber).is_some()
                            || expanded.reached.contains(&nimber)
                            || search.some_child_has(expanded.children.clone(), nimber, trail)?;
                        if is_reached {
                            entry = entry.ruling_out(nimber);
                        }
                        Ok(is_reached)
                    };
                // One child can rule out the nimber asked, so that is tried before the smaller ones.
                if let Some(asked) = asked
                    && is_reached(self, asked)?
                {
                    return Ok(None);
                }
                // The mex is the first nimber not reached. `asked` is known not to be, so the count
                // stops there without a second search. It may stop sooner, with another answer.
                let mut nimber = Nimber::ZERO;
                while Some(nimber) != asked && is_reached(self, nimber)? {
                    nimber = Nimber::new(nimber.get() + 1);
                }
                Ok(Some(nimber))
            })
        });
        // This part's children lie on top of both stacks, and are finished with.
        self.children.truncate(first_child);
        self.parts.truncate(first_part);
        let nimber = nimber?;
        let entry = nimber.map_or(entry, TableEntry::exactly);
        if let Some(colleagues) =
            self.colleagues.filter(|_| self.expanded - before >= WORK_WORTH_SHARING)
        {
            colleagues.put(hash, &part, entry, owned.bytes(), &mut self.meter)?;
        }
        self.store(part, entry, owned)?;
        Ok(nimber)
    }

    /// Lists the children, cheapest first, unless one is seen at once to have the nimber `asked`.
    fn expand(
        &mut self,
        part: &G::Position,
        asked: Option<Nimber>,
        entry: &mut TableEntry,
    ) -> SearchResult<Option<Expanded>, G::Position> {
        let first = self.children.len();
        let mut reached = SmallVec::new();
        for child in self.game.children(part) {
            self.meter.step()?;
            let child = self.split(child)?;
            if !child.parts.is_empty() {
                self.meter.push(&mut self.children, child)?;
                continue;
            }
            // Every part of this child is settled, so its nimber is known, and is not the mex.
            *entry = entry.ruling_out(child.settled);
            if Some(child.settled) == asked {
                return Ok(None);
            }
            // The entry has room only for small nimbers, so the list takes the rest. It also takes
            // the first, so that an empty list means that there was no such child.
            if reached.is_empty() || entry.is(child.settled).is_none() {
                reached.push(child.settled);
            }
        }
        if reached.is_empty() && self.children.len() == first {
            Fault::require_normal_play(part, self.game.ending(part))?;
        }

        if self.gauge.wants_sample() {
            self.gauge_sizes(first)?;
        }
        for index in first..self.children.len() {
            self.children[index].cost = self.weigh(self.children[index].parts.clone())?;
        }
        OpenChild::sort(&mut self.children[first..]);
        Ok(Some(Expanded { children: first..self.children.len(), reached }))
    }

    /// Measures both ways the largest parts of the children from `first` on.
    #[cold]
    fn gauge_sizes(&mut self, first: usize) -> Result<(), BudgetError> {
        let mut measures = Vec::new();
        for child in self.children[first..].iter().take(gauge::CHILDREN) {
            let parts = self.parts[child.parts.start as usize..child.parts.end as usize].iter();
            let sized =
                parts.filter_map(|part| Some((self.game.size(&part.position)?, &part.position)));
            if let Some((size, largest)) = sized.max_by_key(|&(size, _)| size) {
                measures.push([size, count_moves(self.game, largest, &mut self.meter)?]);
            }
        }
        self.gauge.add(&measures);
        Ok(())
    }

    fn some_child_has(
        &mut self,
        children: Range<usize>,
        nimber: Nimber,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<bool, G::Position> {
        let mut deferred = Vec::new();
        for index in children.clone() {
            self.meter.step()?;
            let child = self.children[index].clone();
            // The first is the likeliest to settle it, so it is never put off.
            if index != children.start && self.is_claimed(&child) {
                deferred.push(child);
            } else if self.child_has(&child, nimber, trail)? {
                return Ok(true);
            }
        }
        for child in deferred {
            if self.child_has(&child, nimber, trail)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether another thread is at work on the child's largest part.
    #[inline]
    fn is_claimed(&self, child: &OpenChild) -> bool {
        let largest = || &self.parts[child.parts.end as usize - 1].position;
        self.colleagues.is_some_and(|it| it.team().is_claimed(it.hash(largest())))
    }

    /// Whether the nimbers of the parts of `child` add up to `nimber`.
    fn child_has(
        &mut self,
        child: &OpenChild,
        nimber: Nimber,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<bool, G::Position> {
        // Each nimber is its own negative, so adding a part to `wanted` takes it out of the question.
        let mut wanted = nimber + child.settled;
        let mut smaller = child.parts.clone();
        let Some(largest) = smaller.next_back() else { return Ok(wanted == Nimber::ZERO) };
        for index in smaller {
            let part = &self.parts[index as usize].position;
            wanted += match self.entry(part).nimber() {
                Some(nimber) => nimber,
                None => self.of_new_part(part.clone(), trail)?,
            };
        }
        // The copy of the entry costs no look-up, but searches since the split may have added to the table.
        let OpenPart { position, entry, .. } = &self.parts[largest as usize];
        Ok(match entry.is(wanted).or_else(|| self.entry(position).is(wanted)) {
            Some(answer) => answer,
            None if self.is_for_proof(position) => {
                self.prove(position.clone(), Some(wanted), trail)? == Some(wanted)
            }
            None => self.of_new_part(position.clone(), trail)? == wanted,
        })
    }
}
