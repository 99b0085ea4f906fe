//! The shared part of a value that is not a number.
//!
//! Nodes are interned: each exists once, so values are equal exactly when their numbers and the
//! addresses of their nodes are. An *up-star* is a multiple of `^ = {0|*}` plus a nimber. Such games
//! are common and can have huge canonical forms, so their nodes are worked with by formula.

use std::{
    cell::Cell,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use lastmove_core::{
    BudgetError, Nimber, Player,
    internal::{Interner, charge, drop_children, release},
    solver::Meter,
};

use crate::{
    Dyadic, Value,
    form::{stops::Span, value::View},
    thermography::wall::Walls,
};

static NODES: Interner<Node> = Interner::new();

/// What a node costs with no options: itself, its counts, and its entry in the table.
pub(crate) const NODE_BYTES: usize = size_of::<Node>() + 64;

/// A canonical form, moved along the number line until its stops are centred on zero.
///
/// By the number translation theorem, `G + x` has the canonical options of `G`, each plus `x`. So
/// all translates of a game share one node, and adding a number is free.
pub(crate) struct Node {
    /// Never reused, so that a cache can name a node without keeping it alive. Zero is no node.
    pub(crate) id: u64,
    pub(crate) span: Span,
    /// The most moves before play reaches a number, saturating.
    pub(crate) height: u32,
    left_count: u32,
    /// Left's, then Right's, each in the order of [`View::storage_key`]. Ups and stars list theirs
    /// only on demand, since `*n` has `n` of them.
    options: OnceLock<Box<[Value]>>,
    pub(crate) up_star: Option<Box<UpStar>>,
    walls: OnceLock<Box<Walls>>,
    hash: u64,
}

/// A whole number of ups, negative for downs, plus a nimber.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct UpStar {
    pub(crate) ups: Dyadic,
    pub(crate) nimber: Nimber,
}

impl UpStar {
    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self { ups: &self.ups + &other.ups, nimber: self.nimber + other.nimber }
    }

    pub(crate) fn negated(&self) -> Self {
        Self { ups: -&self.ups, nimber: self.nimber }
    }

    pub(crate) fn is_at_least_zero(&self) -> bool {
        let needed = match self.nimber {
            Nimber::ZERO => 0,
            Nimber::STAR => 2,
            _ => 1,
        };
        self.ups >= Dyadic::from(needed)
    }

    pub(crate) fn option_count(&self, player: Player) -> u64 {
        if self.ups.is_zero() {
            return self.nimber.get();
        }
        1 + u64::from(self.nimber == Nimber::STAR && self.ups == one_up_for(player))
    }

    /// One of the canonical options, numbered from zero in printing order.
    pub(crate) fn option(&self, player: Player, index: u64) -> Self {
        if self.ups.is_zero() || (self.ups > Dyadic::ZERO) == (player == Player::Left) {
            return Self { ups: Dyadic::ZERO, nimber: Nimber::new(index) };
        }
        self.plus(&Self { ups: one_up_for(player), nimber: Nimber::STAR })
    }

    pub(crate) fn into_value(self) -> Value {
        const COMMON_UPS: i64 = 4;
        const COMMON_NIMBERS: u64 = 8;
        static COMMON: [[OnceLock<Value>; COMMON_NIMBERS as usize]; 2 * COMMON_UPS as usize + 1] =
            [const { [const { OnceLock::new() }; COMMON_NIMBERS as usize] };
                2 * COMMON_UPS as usize + 1];
        match (self.ups.to_i64(), self.nimber.get()) {
            (Some(0), 0) => Value::ZERO,
            (Some(ups), nimber)
                if ups.unsigned_abs() <= COMMON_UPS as u64 && nimber < COMMON_NIMBERS =>
            {
                let slot = &COMMON[(ups + COMMON_UPS) as usize][nimber as usize];
                slot.get_or_init(|| self.intern()).clone()
            }
            _ => self.intern(),
        }
    }

    fn intern(self) -> Value {
        let hash = NODES.hash(&self);
        let node = NODES.intern(
            hash,
            self,
            |node, up_star| node.up_star.as_deref() == Some(up_star),
            |up_star| Node::of_up_star(up_star, hash),
        );
        Value { number: Dyadic::ZERO, node: Some(node) }
    }
}

fn one_up_for(player: Player) -> Dyadic {
    Dyadic::from(if player == Player::Left { 1 } else { -1 })
}

impl Node {
    /// The node with these canonical options, which are centred and in storage order already.
    pub(crate) fn with_options(span: Span, lefts: &[View<'_>], rights: &[View<'_>]) -> Arc<Self> {
        let all = || lefts.iter().chain(rights);
        let hash = all().fold(lefts.len() as u64, |hash, option| {
            NODES.hash((hash.wrapping_add(option.id()), option.number.bits()))
        });
        NODES.intern(
            hash,
            span,
            // The options decide the span, so it need not be compared.
            |node, _| {
                node.up_star.is_none()
                    && node.left_count as usize == lefts.len()
                    && node.options.get().is_some_and(|options| {
                        options.len() == lefts.len() + rights.len()
                            && options.iter().zip(all()).all(|(option, view)| view.is(option))
                    })
            },
            |span| {
                Self::charged(Self {
                    id: fresh_id(),
                    span,
                    height: all().map(View::height).max().unwrap_or(0).saturating_add(1),
                    left_count: lefts.len() as u32,
                    options: all().map(View::to_value).collect::<Box<[_]>>().into(),
                    up_star: None,
                    walls: OnceLock::new(),
                    hash,
                })
            },
        )
    }

    fn of_up_star(up_star: UpStar, hash: u64) -> Self {
        Self::charged(Self {
            id: fresh_id(),
            span: Span {
                spread: Dyadic::ZERO,
                at_most_left_stop: up_star.negated().is_at_least_zero(),
                at_least_right_stop: up_star.is_at_least_zero(),
            },
            height: (up_star.ups.abs() + Dyadic::from(up_star.nimber.get() | 1))
                .to_i64()
                .and_then(|height| height.try_into().ok())
                .unwrap_or(u32::MAX),
            left_count: up_star.option_count(Player::Left).try_into().unwrap_or(u32::MAX),
            options: OnceLock::new(),
            up_star: Some(Box::new(up_star)),
            walls: OnceLock::new(),
            hash,
        })
    }

    /// Counts a new node's memory, which its drop releases.
    #[inline]
    fn charged(self) -> Self {
        charge(self.bytes());
        self
    }

    /// One player's options, unless this is an up-star that has not listed them yet.
    #[inline]
    pub(crate) fn listed_options(&self, player: Player) -> Option<&[Value]> {
        let (lefts, rights) = self.options.get()?.split_at(self.left_count as usize);
        Some(if player == Player::Left { lefts } else { rights })
    }

    pub(crate) fn list_options(
        &self,
        up_star: &UpStar,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let count = Player::BOTH.map(|player| up_star.option_count(player) as usize).iter().sum();
        let mut options = Vec::with_capacity(count);
        for player in Player::BOTH {
            for index in 0..up_star.option_count(player) {
                meter.poll()?;
                options.push(up_star.option(player, index).into_value());
            }
        }
        self.options.get_or_init(|| {
            charge(size_of_val(&options[..]));
            options.into()
        });
        Ok(())
    }

    /// The walls of the thermograph, if they have been kept.
    #[inline]
    pub(crate) fn walls(&self) -> Option<&Walls> {
        self.walls.get().map(|walls| &**walls)
    }

    pub(crate) fn keep_walls(&self, walls: Walls) -> &Walls {
        self.walls.get_or_init(|| {
            charge(walls.bytes());
            Box::new(walls)
        })
    }

    /// The memory that is counted for the node. Each piece is charged when it is made.
    pub(crate) fn bytes(&self) -> usize {
        NODE_BYTES
            + self.options.get().map_or(0, |options| size_of_val(&**options))
            + self.up_star.as_deref().map_or(0, size_of_val)
            + self.walls().map_or(0, Walls::bytes)
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        release(self.bytes());
        NODES.forget(self.hash, self);
        drop_children(self.options.take());
    }
}

/// Takes ids in blocks, so that threads do not fight over the counter.
pub(crate) fn fresh_id() -> u64 {
    const BLOCK: u64 = 1 << 12;
    static NEXT_BLOCK: AtomicU64 = AtomicU64::new(BLOCK);
    thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });
    let id = match NEXT.get() {
        used_up if used_up % BLOCK == 0 => NEXT_BLOCK.fetch_add(BLOCK, Ordering::Relaxed),
        id => id,
    };
    NEXT.set(id + 1);
    id
}
