//! A game and a repeat rule together, as a game that can be played.

use std::{
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher},
};

use lastmove_core::{
    Game, NamedMove, Numbering, Score, Scored, Verdict, drop_hooks, solver::owned_bytes,
};
use rpds::{HashTrieMapSync, QueueSync};

use crate::{RepeatRule, Seat, movers::Movers, rule::Action};

/// A game under a repeat rule. It is a [`Game`] whose positions carry their history.
///
/// A move is checked with one look-up in a hash trie, however long the history is. Use this type to
/// play; [`RepeatSolver`](crate::RepeatSolver) solves far faster than a search over it.
///
/// ```
/// use lastmove_repeat::{Game, Limit, RepeatRule, Repeating, from_fn};
///
/// let game = Repeating::new(from_fn(|&n: &u8| [1 - n]), RepeatRule::refusal(Limit::TWO));
/// let second = game.play(&game.start(0), 1).expect("1 is new");
/// assert_eq!(game.play(&second, 0), None);
/// assert_eq!(game.children(&second).count(), 0);
/// ```
pub struct Repeating<G: Game, K = <G as Game>::Position> {
    game: G,
    rule: RepeatRule<G::Position, K>,
}

/// A position of [`Repeating`]: where play stands, and what the rule remembers.
///
/// Two are equal when the rule cannot tell their histories apart. Clones share their history.
#[derive(Clone)]
pub struct Play<P, K: Eq + Hash = P> {
    position: P,
    /// The seat that the arrival at `position` counted for.
    seat: Seat,
    is_drawn: bool,
    /// A count for each seat. Without a window they stop at the limit, so that there are finitely many plays.
    arrivals: HashTrieMapSync<K, [u32; 2]>,
    /// The sum of a hash of each arrival, which no order of play changes.
    digest: u64,
    /// The keys in the window, oldest first; empty if the rule has none.
    recent: QueueSync<Option<(K, Seat)>>,
}

impl<P, K: Eq + Hash> Play<P, K> {
    /// The position of the underlying game.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// Whether the rule has just ended the game as a draw.
    pub fn is_drawn_by_rule(&self) -> bool {
        self.is_drawn
    }

    /// How many arrivals with this key the rule remembers. Without a window, it stops counting once the next
    /// arrival is the one that it acts on. In a game that is [stored as the mover sees
    /// it](Game::is_relative_to_mover), these are the arrivals at which the present mover was to move.
    pub fn arrivals(&self, key: &K) -> u32 {
        self.count(key, self.seat)
    }

    fn count(&self, key: &K, seat: Seat) -> u32 {
        self.arrivals.get(key).map_or(0, |counts| counts[seat as usize])
    }

    fn set_count(&mut self, key: K, seat: Seat, count: u32) {
        let mut counts = self.arrivals.get(&key).copied().unwrap_or_default();
        let before = std::mem::replace(&mut counts[seat as usize], count);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((&key, seat));
        let change = u64::from(count).wrapping_sub(before.into());
        self.digest = self.digest.wrapping_add(hash.wrapping_mul(change));
        if counts == [0; 2] {
            self.arrivals.remove_mut(&key);
        } else {
            self.arrivals.insert_mut(key, counts);
        }
    }
}

impl<G: Game, K: Clone + Eq + Hash> Repeating<G, K> {
    /// Puts `game` under `rule`. `game` may be a reference.
    pub fn new(game: G, rule: RepeatRule<G::Position, K>) -> Self {
        Self { game, rule }
    }

    /// The play that begins at `position`.
    pub fn start(&self, position: G::Position) -> Play<G::Position, K> {
        self.resume([], position)
    }

    /// The play that stands at `position` after the `earlier` ones, oldest first and one for each ply.
    /// They count as arrivals, and are not checked for legality.
    pub fn resume(
        &self,
        earlier: impl IntoIterator<Item = G::Position>,
        position: G::Position,
    ) -> Play<G::Position, K> {
        let movers = Movers::of(&self.game, &position);
        let keys = earlier.into_iter().map(|position| self.rule.key(&position));
        let keys = keys.chain([self.rule.key(&position)]);
        let seats = std::iter::successors(Some(Seat::First), |&seat| Some(movers.next(seat)));
        self.resume_by_keys(keys.zip(seats), position)
    }

    /// Each key comes with the seat that its arrival counts for. The last is that of `position`.
    pub(crate) fn resume_by_keys(
        &self,
        keys: impl Iterator<Item = (Option<K>, Seat)>,
        position: G::Position,
    ) -> Play<G::Position, K> {
        let arrivals = HashTrieMapSync::new_sync();
        let recent = QueueSync::new_sync();
        let mut play =
            Play { position, seat: Seat::First, is_drawn: false, arrivals, digest: 0, recent };
        for (key, seat) in keys {
            play.seat = seat;
            self.record(&mut play, key);
        }
        play
    }

    /// The play after a move to `child`, or `None` if that is not a move or is refused.
    pub fn play(
        &self,
        play: &Play<G::Position, K>,
        child: G::Position,
    ) -> Option<Play<G::Position, K>> {
        let is_move =
            !play.is_drawn && self.game.children(&play.position).any(|known| known == child);
        is_move.then(|| self.after(play, child))?
    }

    fn after(
        &self,
        play: &Play<G::Position, K>,
        child: G::Position,
    ) -> Option<Play<G::Position, K>> {
        let key = self.rule.key(&child);
        let seat = Movers::of(&self.game, &child).next(play.seat);
        let acts = key.as_ref().is_some_and(|key| play.count(key, seat) >= self.rule.limit.room())
            && !self.rule.exempts_move(&play.position, &child);
        if acts && self.rule.action == Action::Refuse {
            return None;
        }
        let arrivals = play.arrivals.clone();
        let recent = play.recent.clone();
        let mut next =
            Play { position: child, seat, is_drawn: acts, arrivals, digest: play.digest, recent };
        self.record(&mut next, key);
        Some(next)
    }

    fn record(&self, play: &mut Play<G::Position, K>, key: Option<K>) {
        let most = if self.rule.window.is_some() { u32::MAX } else { self.rule.limit.room() };
        if let Some(key) = key.clone() {
            let count = play.arrivals(&key).saturating_add(1).min(most);
            play.set_count(key, play.seat, count);
        }
        let Some(window) = self.rule.window else { return };
        play.recent.enqueue_mut(key.map(|key| (key, play.seat)));
        if play.recent.len() - 1 > window {
            if let Some((oldest, seat)) = play.recent.peek().cloned().flatten() {
                let count = play.count(&oldest, seat) - 1;
                play.set_count(oldest, seat, count);
            }
            play.recent.dequeue_mut();
        }
    }

    /// The result that the rule itself gives a play with no children, if it is what ended it.
    fn ruling(&self, play: &Play<G::Position, K>) -> Option<Verdict> {
        if play.is_drawn {
            return Some(Verdict::Draw);
        }
        self.game.children(&play.position).next().map(|_| Verdict::Loss)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, K: Clone + Eq + Hash> Game for Repeating<G, K> {
    type Position = Play<G::Position, K>;

    fn children(&self, play: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let children = self.game.children(&play.position).take_while(|_| !play.is_drawn);
        children.filter_map(|child| self.after(play, child))
    }

    fn ending(&self, play: &Self::Position) -> Verdict {
        self.ruling(play).unwrap_or_else(|| self.game.ending(&play.position))
    }

    fn move_name(&self, play: &Self::Position, child: &Self::Position) -> Option<String> {
        self.game.move_name(&play.position, &child.position)
    }

    fn moves_to(
        &self,
        play: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        self.game.moves_to(&play.position, numbering, &child.position)
    }

    /// A play shares its history with its parent, but for the path to one entry of the trie.
    fn owned_bytes(&self, play: &Self::Position) -> Option<usize> {
        const BRANCHES: usize = 64;
        const ENTRY_BYTES: usize = 160;
        let keys = play.arrivals.size().max(1);
        let path = (keys.ilog(BRANCHES) as usize + 1) * keys.min(BRANCHES) * size_of::<usize>();
        // The key in the history is taken to own as much as the position.
        Some(ENTRY_BYTES + path + 2 * owned_bytes(&self.game, &play.position))
    }

    fn has_tested_hooks(&self, play: &Self::Position) -> bool {
        self.game.has_tested_hooks(&play.position)
    }

    // The rule counts arrivals at whole positions, which ties the parts together.
    drop_hooks!(Game: parts);
    // A position and its mirror image are different arrivals.
    drop_hooks!(Game: representative);
    // The rule changes the moves, and so the nimbers and the winner.
    drop_hooks!(Game: known_nimber, children_differing_by, known_misere_nimber, misere_candidates, known_verdict);
    // The rule may bar every candidate, and leave a move that the game would have pruned.
    drop_hooks!(Game: candidates);
    // The work left depends on the history, which the game's size does not see.
    drop_hooks!(Game: size);
    // A position holds its whole history.
    drop_hooks!(Game: packed, unpacked, possible_parents);
    // The arrivals already tell the movers apart.
    drop_hooks!(Game: is_relative_to_mover);
}

#[deny(clippy::missing_trait_methods)]
impl<G: Scored, K: Clone + Eq + Hash> Scored for Repeating<G, K> {
    fn score(&self, play: &Self::Position) -> Score {
        self.ruling(play).map_or_else(|| self.game.score(&play.position), Score::from)
    }
}

impl<G: Game + Clone, K> Clone for Repeating<G, K> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), rule: self.rule.clone() }
    }
}

impl<G: Game + fmt::Debug, K> fmt::Debug for Repeating<G, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repeating").field("game", &self.game).field("rule", &self.rule).finish()
    }
}

impl<P: Eq, K: Eq + Hash> PartialEq for Play<P, K> {
    fn eq(&self, other: &Self) -> bool {
        (self.digest, self.seat, self.is_drawn, &self.position)
            == (other.digest, other.seat, other.is_drawn, &other.position)
            && self.recent == other.recent
            && self.arrivals == other.arrivals
    }
}

impl<P: Eq, K: Eq + Hash> Eq for Play<P, K> {}

impl<P: Hash, K: Eq + Hash> Hash for Play<P, K> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.position, self.digest, &self.recent).hash(hasher);
    }
}

impl<P: fmt::Debug, K: Eq + Hash> fmt::Debug for Play<P, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("position", &self.position)
            .field("is_drawn", &self.is_drawn)
            .finish_non_exhaustive()
    }
}
