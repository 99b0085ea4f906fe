//! The canonical forms that are not Nim heaps. They are interned, so equal ones share a node.

use std::{
    hash::{DefaultHasher, Hasher},
    sync::Arc,
};

use lastmove_core::{
    Nimber,
    internal::{Interner, drop_children},
    solver::Held,
};

use super::{Genus, MisereValue};

pub(super) struct Node {
    /// In the order of [`MisereValue::rank`], so that the last has the latest birthday.
    pub(super) options: Vec<MisereValue>,
    pub(super) birthday: u64,
    pub(super) genus: Genus,
    pub(super) is_tame: bool,
    pub(super) is_generally_tame: bool,
    /// A hash of the structure, the same in every run.
    pub(super) digest: u64,
    /// What the interner files it under.
    hash: u64,
    _held: Held,
}

static NODES: Interner<Node> = Interner::new();

fn is_generally_tame(genus: &Genus, options: &[MisereValue]) -> bool {
    let measures: [fn(&Genus) -> Nimber; 2] = [Genus::nimber, |genus| genus.misere_value_at(0)];
    let (tame, wild): (Vec<_>, Vec<_>) =
        options.iter().partition(|option| option.is_generally_tame());
    genus.is_like_nim()
        && measures.into_iter().all(|measure| {
            let reverts = |reply: MisereValue| {
                reply.is_generally_tame() && measure(&reply.genus()) == measure(genus)
            };
            Nimber::mex(tame.iter().map(|option| measure(&option.genus()))) == measure(genus)
                && wild.iter().all(|option| option.options().any(reverts))
        })
}

impl Node {
    /// `options` are sorted, distinct and in canonical form, and there is at least one.
    pub(super) fn intern(options: Vec<MisereValue>) -> Arc<Self> {
        let hash = NODES.hash(&options);
        NODES.intern(
            hash,
            options,
            |node, options| node.options == *options,
            |options| Self::new(options, hash),
        )
    }

    fn new(options: Vec<MisereValue>, hash: u64) -> Self {
        let genus =
            Genus::from_options(&options.iter().map(MisereValue::genus).collect::<Vec<_>>());
        let mut hasher = DefaultHasher::new();
        options.iter().for_each(|option| option.fingerprint().add_to(&mut hasher));
        Self {
            birthday: options.last().map_or(0, |last| last.birthday().saturating_add(1)),
            is_tame: genus.is_like_nim() && options.iter().all(MisereValue::is_tame),
            is_generally_tame: is_generally_tame(&genus, &options),
            digest: hasher.finish(),
            hash,
            // The second `Self` allows for the reference counts and the interner's entry.
            _held: Held::new(2 * size_of::<Self>() + options.capacity() * size_of::<MisereValue>()),
            genus,
            options,
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        NODES.forget(self.hash, self);
        drop_children(std::mem::take(&mut self.options));
    }
}
