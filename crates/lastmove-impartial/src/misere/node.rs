//! The canonical forms that are not Nim heaps, each of which exists once.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak},
};

use lastmove_core::{
    Nimber,
    internal::{Held, Table, deepen},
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
    _held: Held,
}

/// By the addresses of the options, which cannot be reused while the node lives.
type Interned = Table<Vec<(bool, u64)>, Weak<Node>>;

fn interned() -> MutexGuard<'static, Interned> {
    static NODES: LazyLock<Mutex<Interned>> = LazyLock::new(Mutex::default);
    NODES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn key(options: &[MisereValue]) -> Vec<(bool, u64)> {
    options.iter().map(MisereValue::identity).collect()
}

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
        let (key, mut nodes) = (key(&options), interned());
        if let Some(node) = nodes.get(&key).and_then(Weak::upgrade) {
            return node;
        }
        let genus =
            Genus::from_options(&options.iter().map(MisereValue::genus).collect::<Vec<_>>());
        let mut hasher = DefaultHasher::new();
        options.iter().for_each(|option| option.rank().1.hash(&mut hasher));
        let node = Arc::new(Self {
            birthday: options.last().map_or(0, |last| last.birthday().saturating_add(1)),
            is_tame: genus.is_like_nim() && options.iter().all(MisereValue::is_tame),
            is_generally_tame: is_generally_tame(&genus, &options),
            digest: hasher.finish(),
            // The options are held twice, once as the key, and the table is half empty at worst.
            _held: Held::new(
                2 * size_of::<Self>() + 2 * options.capacity() * size_of::<MisereValue>(),
            ),
            genus,
            options,
        });
        nodes.insert(key, Arc::downgrade(&node));
        node
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let (key, mut nodes) = (key(&self.options), interned());
        // Another thread may have made the same form anew since the last handle to this one went.
        if nodes.get(&key).is_some_and(|node| node.strong_count() == 0) {
            nodes.remove(&key);
        }
        drop(nodes);
        deepen(|| self.options.clear());
    }
}
