//! A region as rows and as columns, for quick bounds and for ranking moves.

use lastmove_core::{Bounds, Player, internal::set_bits};
use smallvec::SmallVec;

use super::strips::{Line, MOVE, Strips, WIDEST};
use crate::grid::{Region, Square};

pub(super) struct Lines {
    /// By the player who plays across them.
    lines: [[Line; WIDEST]; 2],
    counts: [usize; 2],
    strips: Strips,
}

/// The most dominoes that fit across the lines, plus the most that the opponent cannot spoil.
#[inline]
fn mobility(lines: &[Line]) -> i32 {
    // The low half has every square, and the high half those with no neighbour in their line.
    let mut unpaired = 0u32;
    let mut dominoes = 0;
    let mut pending = 0u64;
    for (index, &line) in lines.iter().enumerate() {
        let squares = u32::from(line) | u32::from(line & !(line << 1) & !(line >> 1)) << 16;
        let paired = unpaired & squares;
        unpaired = squares & !paired;
        // No square is paired in two lines running, so two lines share one count.
        pending |= u64::from(paired) << (index / 2 % 2 * 32);
        if index % 4 == 3 {
            dominoes += std::mem::take(&mut pending).count_ones();
        }
    }
    (dominoes + pending.count_ones()) as i32
}

impl Lines {
    /// `None` if the region is too large.
    pub(super) fn new(region: &Region) -> Option<Self> {
        let counts = [region.rows(), region.columns()];
        (counts[0].max(counts[1]) <= WIDEST).then(|| {
            let mut lines = Self { lines: [[0; WIDEST]; 2], counts, strips: Strips::shared() };
            region.squares().for_each(|square| lines.flip(square));
            lines
        })
    }

    #[inline]
    fn across(&self, player: Player) -> &[Line] {
        &self.lines[player as usize][..self.counts[player as usize]]
    }

    #[inline]
    fn flip(&mut self, square: Square) {
        self.lines[0][square.row()] ^= 1 << square.column();
        self.lines[1][square.column()] ^= 1 << square.row();
    }

    pub(super) fn bounds(&self) -> Bounds {
        let [left, right] = Player::BOTH.map(|player| self.strips.floor(self.across(player)));
        left.and(-right)
    }

    #[inline]
    fn prospects(&self, player: Player) -> i32 {
        self.strips.rough_mean(self.across(player)) + MOVE / 2 * mobility(self.across(player))
    }

    /// The squares of each of `player`'s dominoes, those that leave the best prospects first.
    pub(super) fn ranked_moves(mut self, player: Player) -> impl Iterator<Item = [Square; 2]> {
        let domino = move |line: u8, place: u8| {
            let line = usize::from(line);
            let place = usize::from(place);
            [line - 1, line].map(|line| {
                if player == Player::Left {
                    Square::new(line, place)
                } else {
                    Square::new(place, line)
                }
            })
        };
        let mut moves: SmallVec<[_; 32]> = SmallVec::new();
        for line in 1..self.across(player).len() {
            for place in
                set_bits((self.across(player)[line - 1] & self.across(player)[line]).into())
            {
                let squares = domino(line as u8, place as u8);
                squares.into_iter().for_each(|square| self.flip(square));
                moves.push((
                    self.prospects(player.opponent()) - self.prospects(player),
                    line as u8,
                    place as u8,
                ));
                squares.into_iter().for_each(|square| self.flip(square));
            }
        }
        moves.sort_unstable();
        moves.into_iter().map(move |(_, line, place)| domino(line, place))
    }
}
