//! Boards that are the same game: mirror images, turns, and either outer side of a corner box.

use super::position::{DotsAndBoxesPosition, Lines, single_bits};

pub(super) fn least_image(position: DotsAndBoxesPosition) -> DotsAndBoxesPosition {
    let shape = Shape { rows: position.rows(), width: position.width() };
    let least_mirror_image = |lines: Lines| {
        let flipped = shape.upside_down(lines);
        let images = [lines, flipped, shape.half_turned(lines), shape.half_turned(flipped)];
        images
            .map(|image| shape.with_corners_across(image))
            .into_iter()
            .fold(Lines::ALL, Lines::min)
    };
    let mut least = least_mirror_image(position.drawn);
    if position.rows() == position.columns() {
        least = least.min(least_mirror_image(shape.transposed(position.drawn)));
    }
    position.with_only(least)
}

#[derive(Clone, Copy)]
struct Shape {
    /// The rows of boxes.
    rows: usize,
    /// The dots in a row.
    width: usize,
}

impl Shape {
    #[inline]
    fn upside_down(self, lines: Lines) -> Lines {
        let reversed = |bits: u64, rows: usize| {
            let row = |index: usize| bits >> (index * self.width) & ((1 << self.width) - 1);
            (0..rows).fold(0, |image, index| image << self.width | row(index))
        };
        Lines {
            across: reversed(lines.across, self.rows + 1),
            down: reversed(lines.down, self.rows),
        }
    }

    #[inline]
    fn half_turned(self, lines: Lines) -> Lines {
        let dots = (self.rows + 1) * self.width;
        Lines {
            across: lines.across.reverse_bits() >> (64 - (dots - 1)),
            down: lines.down.reverse_bits() >> (64 - (dots - self.width)),
        }
    }

    /// For a square board.
    #[inline]
    fn transposed(self, lines: Lines) -> Lines {
        let image = |bits: u64| {
            let row = |index: usize| bits >> (index * self.width) & ((1 << self.width) - 1);
            let as_column = |row: u64| -> u64 {
                single_bits(row).map(|dot| 1 << (dot.trailing_zeros() as usize * self.width)).sum()
            };
            (0..self.width).map(|index| as_column(row(index)) << index).sum()
        };
        Lines { across: image(lines.down), down: image(lines.across) }
    }

    /// Both outer sides of a corner box touch that box alone. Where just one is drawn, this makes it
    /// the one that runs across.
    #[inline]
    fn with_corners_across(self, mut lines: Lines) -> Lines {
        let bottom = self.rows * self.width;
        for (across_row, down_row) in [(0, 0), (bottom, bottom - self.width)] {
            for (across_column, down_column) in [(0, 0), (self.width - 2, self.width - 1)] {
                let across = across_row + across_column;
                let down = down_row + down_column;
                let is_moved = lines.down >> down & !(lines.across >> across) & 1;
                lines.across |= is_moved << across;
                lines.down ^= is_moved << down;
            }
        }
        lines
    }
}
