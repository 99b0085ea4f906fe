//! The history heuristic: a move that has won in other positions is likely to win in this one.
//!
//! A game gives positions and not moves, so a move is known by what it changes. A position's [`Signature`] is the
//! exclusive-or of all that it hashes, and two signatures differ just in the squares that a move touches. That only
//! steers the search, so a position that hashes in some other way costs time and nothing else.

use std::hash::{Hash, Hasher};

const KEY_BITS: u32 = 12;
/// A move's counts are halved at so many offers, so that recent play counts for more.
const MOST_OFFERS: u16 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Signature(u64);

/// The same for a move wherever it is played.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveKey(u16);

impl MoveKey {
    pub(crate) const COUNT: usize = 1 << KEY_BITS;

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Signature {
    #[inline]
    pub(crate) fn of(position: &impl Hash) -> Self {
        let mut folder = Folder::default();
        position.hash(&mut folder);
        Self(folder.folded)
    }

    /// The move to `child`. `side` tells the two players' moves apart.
    #[inline]
    pub(crate) fn move_to(self, child: &impl Hash, side: bool) -> MoveKey {
        let mixed = (self.0 ^ Self::of(child).0).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        MoveKey((mixed >> (64 - KEY_BITS)) as u16 ^ u16::from(side))
    }
}

/// Words are laid on each other, so it makes no difference if a move swaps "mine" and "theirs". Smaller items each get a
/// place of their own.
#[derive(Default)]
struct Folder {
    folded: u64,
    items: u32,
    /// The last `usize`, which is the length of a list if its bytes come next.
    length: usize,
}

impl Folder {
    #[inline]
    fn item(&mut self, item: u64) {
        // Linear, so that a change to one item changes the result in the same way, whatever the others are.
        let turn = |factor: u32, offset: u32| {
            item.rotate_left(self.items.wrapping_mul(factor).wrapping_add(offset))
        };
        self.folded ^= turn(5, 0) ^ turn(23, 11) ^ turn(42, 29);
        self.items = self.items.wrapping_add(1);
    }
}

impl Hasher for Folder {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        // A list of two words is taken for the players' bitboards.
        if std::mem::take(&mut self.length) == 2 && bytes.len() > 2 {
            for (index, bytes) in
                bytes.chunks(bytes.len() / 2).flat_map(|it| it.chunks(8).enumerate())
            {
                self.folded ^= word(bytes).rotate_left(5 * (index % 64) as u32);
            }
        } else {
            bytes.chunks(8).for_each(|bytes| self.item(word(bytes)));
        }
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.length = number;
        self.item(number as u64);
    }

    #[inline]
    fn write_isize(&mut self, discriminant: isize) {
        self.item(discriminant as u64);
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.item(byte.into());
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.folded ^= word;
    }

    #[inline]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64 ^ ((word >> 64) as u64).rotate_left(5));
    }

    fn finish(&self) -> u64 {
        self.folded
    }
}

/// How often a move has been among those ranked, and how often it has won.
#[derive(Clone, Copy, Default)]
struct Record {
    offers: u16,
    wins: u16,
}

/// It is empty until it is [allocated](Self::allocated).
#[derive(Clone, Default)]
pub(super) struct History(Vec<Record>);

impl History {
    pub(super) fn allocated(mut self) -> Self {
        self.0.resize(MoveKey::COUNT, Record::default());
        self
    }

    /// Notes that a move is on offer. The result is 128 for each halving of its chance to win.
    #[inline]
    pub(super) fn offer(&mut self, key: MoveKey) -> u32 {
        let record = &mut self.0[key.index()];
        if record.offers == MOST_OFFERS {
            *record = Record { offers: record.offers / 2, wins: record.wins / 2 };
        }
        record.offers += 1;
        // The bits of a float are close to its logarithm.
        let logarithm = |count: u16| f32::from(count).to_bits() >> 16;
        logarithm(record.offers + 1).saturating_sub(logarithm(record.wins + 1))
    }

    #[inline]
    pub(super) fn reward(&mut self, key: MoveKey) {
        let record = &mut self.0[key.index()];
        record.wins = record.offers.min(record.wins + 1);
    }
}

#[test]
fn a_move_has_one_key_however_the_board_is_stored() {
    use lastmove_core::Verdict::{Draw, Loss, Win};

    fn key<P: Hash>(from: P, to: P) -> u16 {
        Signature::of(&from).move_to(&to, false).0
    }
    // The same stone on two boards, and then another stone.
    let keys = [
        [key((1u64, 2u64), (2, 9)), key((4u64, 16u64), (16, 12)), key((1u64, 2u64), (2, 5))],
        [key([1u32, 2], [2, 9]), key([4u32, 16], [16, 12]), key([1u32, 2], [2, 5])],
        [key("x....", "x..o."), key(".o..x", ".o.ox"), key("x....", "x.o..")],
        [
            key([Draw, Draw, Win], [Win, Draw, Win]),
            key([Draw, Loss, Draw], [Win, Loss, Draw]),
            key([Draw, Draw, Win], [Draw, Win, Win]),
        ],
    ];
    for [here, there, other] in keys {
        assert!(here == there && here != other);
    }
}
