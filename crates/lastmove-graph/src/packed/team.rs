//! The processes that share one labelling. One machine is a team of one.
//!
//! Each key has one *owner*, which alone stores it. The processes work in step, as in Valiant's bulk-synchronous model:
//! each works on its own keys for a while, and then all take part in an *exchange*, in which each sends one message to
//! every other. A process that fails says so in its next message, so all stop at the same exchange.

use lastmove_core::{
    BudgetError,
    solver::{Held, Meter},
};

use super::{Halt, key::Key, pace::Pace};

/// Which process this is, from 0, and of how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "it is not public API")]
pub struct Member {
    pub process: usize,
    pub processes: usize,
}

/// A [`Link`] has failed. It keeps the reason.
#[derive(Clone, Copy, Debug)]
pub struct LinkDown;

/// What carries messages between processes.
pub trait Link {
    /// This process.
    fn member(&self) -> Member;

    /// Sends a message to each process in order, this one included, and waits for one from each.
    ///
    /// A spent budget should not end the wait at once, since the others are told of it in the next exchange.
    ///
    /// # Errors
    /// If a process is lost.
    fn exchange(
        &mut self,
        outgoing: Vec<Vec<u8>>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Vec<u8>>, LinkDown>;
}

/// Whether a pass has more steps to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remaining {
    More,
    Nothing,
}

/// The last byte of a message says what it is.
mod kind {
    pub(super) const MORE_TO_COME: u8 = 0;
    pub(super) const LAST: u8 = 1;
    pub(super) const TOO_WIDE: u8 = 2;
    /// The rest is the text of an error.
    pub(super) const FAILED: u8 = 3;
}

/// Keys on their way to their owners, in a list for each.
pub(super) struct Parcels<K> {
    pub(super) lists: Vec<Vec<K>>,
    held: Held,
}

impl<K: Key> Parcels<K> {
    pub(super) fn new(member: Member) -> Self {
        Self { lists: vec![Vec::new(); member.processes], held: Held::NOTHING }
    }

    /// Counts the memory of `count` more keys. That allows for the spare room of a list, and for a few bytes beside
    /// each key.
    #[inline]
    pub(super) fn hold(&mut self, count: usize, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.held.absorb(meter.hold(2 * count * size_of::<K>())?);
        Ok(())
    }

    /// Adds a key to its owner's list, and gives the owner.
    #[inline]
    pub(super) fn push(&mut self, key: K) -> usize {
        let owner = key.owner(self.lists.len());
        self.lists[owner].push(key);
        owner
    }

    /// Removes this process's own keys, which need not travel.
    pub(super) fn take_own(&mut self, member: Member) -> Vec<K> {
        let own = std::mem::take(&mut self.lists[member.process]);
        self.held.reduce(2 * size_of_val(own.as_slice()));
        own
    }
}

/// A message is copied this many times at each end, by us and by the link.
const COPIES_IN_TRANSIT: usize = 3;

/// What a process receives in one step.
pub(super) struct Delivery<K> {
    /// From each process.
    pub(super) keys: Vec<Vec<K>>,
    /// Whether any process has more to come.
    pub(super) remaining: Remaining,
    _held: Held,
}

pub(super) struct Team<'a> {
    pub(super) member: Member,
    pub(super) pace: Pace,
    link: Option<&'a mut dyn Link>,
}

impl<'a> Team<'a> {
    pub(super) fn alone() -> Self {
        let member = Member { process: 0, processes: 1 };
        Self { member, pace: Pace::first(member), link: None }
    }

    pub(super) fn linked_by(link: &'a mut dyn Link) -> Self {
        Self { member: link.member(), pace: Pace::first(link.member()), link: Some(link) }
    }

    /// One exchange. It also says whether any process has more to come.
    fn exchange_of_kind(
        &mut self,
        mut outgoing: Vec<Vec<u8>>,
        kind: u8,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<Vec<u8>>, Remaining), Halt> {
        outgoing.iter_mut().for_each(|message| message.push(kind));
        let mut incoming = match &mut self.link {
            Some(link) => link.exchange(outgoing, meter).map_err(|LinkDown| Halt::LinkDown)?,
            None => outgoing,
        };
        let kinds = Vec::from_iter(
            incoming.iter_mut().map(|message| message.pop().unwrap_or(kind::FAILED)),
        );
        if let Some(process) = kinds.iter().position(|&kind| kind >= kind::FAILED) {
            return Err(Halt::Other {
                process,
                cause: String::from_utf8_lossy(&incoming[process]).into(),
            });
        }
        if kinds.contains(&kind::TOO_WIDE) {
            return Err(Halt::TooWide);
        }
        let has_more = kinds.contains(&kind::MORE_TO_COME);
        Ok((incoming, if has_more { Remaining::More } else { Remaining::Nothing }))
    }

    pub(super) fn exchange(
        &mut self,
        outgoing: Vec<Vec<u8>>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Vec<u8>>, Halt> {
        Ok(self.exchange_of_kind(outgoing, kind::LAST, meter)?.0)
    }

    /// Delivers the keys that a step has made from `positions` positions to their owners.
    pub(super) fn deliver<'p, K: Key>(
        &mut self,
        parcels: impl Iterator<Item = &'p Parcels<K>> + Clone,
        positions: usize,
        remaining: Remaining,
        meter: &mut Meter<'_>,
    ) -> Result<Delivery<K>, Halt> {
        let key_count = parcels.clone().flat_map(|parcels| &parcels.lists).map(Vec::len).sum();
        self.pace.adjust(positions, key_count, meter);
        let _sent = meter.hold(COPIES_IN_TRANSIT * key_count * size_of::<K>())?;
        let message_to = |process: usize| {
            let lists = parcels.clone().map(|parcels| &parcels.lists[process]);
            let mut bytes =
                Vec::with_capacity(lists.clone().map(Vec::len).sum::<usize>() * size_of::<K>() + 1);
            for &key in lists.flatten() {
                bytes.extend_from_slice(&key.into().to_le_bytes()[..size_of::<K>()]);
            }
            bytes
        };
        let key_in = |bytes: &[u8]| {
            let mut padded = [0; size_of::<u128>()];
            padded[..size_of::<K>()].copy_from_slice(bytes);
            K::from_low_bits(u128::from_le_bytes(padded))
        };
        let outgoing = (0..self.member.processes).map(message_to).collect();
        let kind = if remaining == Remaining::More { kind::MORE_TO_COME } else { kind::LAST };
        let (incoming, remaining) = self.exchange_of_kind(outgoing, kind, meter)?;
        let keys_in = |bytes: Vec<u8>| bytes.chunks_exact(size_of::<K>()).map(key_in).collect();
        let held = Held::new(COPIES_IN_TRANSIT * incoming.iter().map(Vec::len).sum::<usize>());
        Ok(Delivery { keys: incoming.into_iter().map(keys_in).collect(), remaining, _held: held })
    }

    /// Every process's `message`, in order.
    pub(super) fn gather_bytes(
        &mut self,
        message: &[u8],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Vec<u8>>, Halt> {
        self.exchange(vec![message.to_vec(); self.member.processes], meter)
    }

    /// Every process's `numbers`, in order.
    pub(super) fn gather<const N: usize>(
        &mut self,
        numbers: [u64; N],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<[u64; N]>, Halt> {
        let messages = self.gather_bytes(numbers.map(u64::to_le_bytes).as_flattened(), meter)?;
        let read = |(process, message): (usize, Vec<u8>)| {
            let words: [[u8; 8]; N] =
                message.as_chunks().0.try_into().map_err(|_| out_of_step(process))?;
            Ok(words.map(u64::from_le_bytes))
        };
        messages.into_iter().enumerate().map(read).collect()
    }

    /// The sum of each of `numbers` over all the processes.
    pub(super) fn sum<const N: usize>(
        &mut self,
        numbers: [u64; N],
        meter: &mut Meter<'_>,
    ) -> Result<[u64; N], Halt> {
        let all = self.gather(numbers, meter)?;
        Ok(std::array::from_fn(|index| {
            all.iter().fold(0u64, |sum, one| sum.wrapping_add(one[index]))
        }))
    }

    /// Fails unless every process has the same `value`, which is that of `what`.
    pub(super) fn agree_on(
        &mut self,
        what: &'static str,
        value: &[u8],
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        match self.gather_bytes(value, meter)?.iter().position(|other| other != value) {
            Some(process) => Err(Halt::Differs { process, what }),
            None => Ok(()),
        }
    }

    /// Tells the others why this process stops, if they do not know. It gives the reason to act on.
    pub(super) fn announce(&mut self, halt: Halt, meter: &mut Meter<'_>) -> Halt {
        let everyone = self.member.processes;
        match halt {
            Halt::Own(ref error) => {
                let _ = self.exchange_of_kind(
                    vec![error.to_string().into(); everyone],
                    kind::FAILED,
                    meter,
                );
                halt
            }
            // Another process may have failed outright in the same step.
            Halt::FoundTooWide => {
                let result =
                    self.exchange_of_kind(vec![Vec::new(); everyone], kind::TOO_WIDE, meter);
                result.err().unwrap_or(Halt::TooWide)
            }
            known => known,
        }
    }
}

/// A message is not of the form that this point of the work calls for.
pub(super) fn out_of_step(process: usize) -> Halt {
    Halt::Differs { process, what: "program" }
}
