//! Grids and Hex boards.

use lastmove_core::Player;
use lastmove_games::{
    HexPosition,
    grid::{Board, Cell, Region, Square},
};

use crate::canvas::{Anchor, Canvas, INK, PAPER, Point, colour};

const STEP: f64 = 36.0;
const BLOCKED: &str = "#666";
const EMPTY: &str = "#f4ecd8";
const MARKED: &str = "#9fdc9f";

/// A board as SVG, with Left's pieces blue and Right's red, and the names of its rows and columns.
///
/// ```
/// let picture = lastmove_draw::board(&"x.#|oo.".parse()?);
/// assert_eq!(picture.matches("<circle").count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn board(board: &Board) -> String {
    grid(board.rows(), board.columns(), |square| board.cell(square))
}

/// A region as SVG, with its blocked squares dark.
///
/// ```
/// let picture = lastmove_draw::region(&"2x3".parse()?);
/// assert_eq!(picture.matches("<polygon").count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn region(region: &Region) -> String {
    grid(region.rows(), region.columns(), |square| {
        if region.contains(square) { Cell::Empty } else { Cell::Blocked }
    })
}

fn squares(rows: usize, columns: usize) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Square::new(row, column)))
}

/// Draws the piece on a square, and the name of its row or column if it is the first of one.
fn furnish(canvas: &mut Canvas, square: Square, cell: Cell, (x, y): Point, slant: f64) {
    if let Cell::Piece(player) = cell {
        canvas.dot((x, y), 0.36 * STEP, colour(player));
    }
    if square.row() == 0 {
        canvas.text(
            (x - slant, y - 0.95 * STEP),
            Anchor::Middle,
            square.to_string().trim_end_matches('1'),
        );
    }
    if square.column() == 0 {
        canvas.text((x - 0.8 * STEP, y), Anchor::End, &(square.row() + 1).to_string());
    }
}

fn grid(rows: usize, columns: usize, cell: impl Fn(Square) -> Cell) -> String {
    let mut canvas = Canvas::new((columns as f64 + 1.7) * STEP, (rows as f64 + 1.4) * STEP);
    for square in squares(rows, columns) {
        let (x, y) = ((square.column() as f64 + 1.7) * STEP, (square.row() as f64 + 1.4) * STEP);
        let fill = if cell(square) == Cell::Blocked { BLOCKED } else { EMPTY };
        canvas.rectangle(
            (x - STEP / 2.0, y - STEP / 2.0),
            (x + STEP / 2.0, y + STEP / 2.0),
            fill,
            INK,
        );
        furnish(&mut canvas, square, cell(square), (x, y), 0.0);
    }
    canvas.finish()
}

/// A Hex board as SVG, with each side in its owner's colour. The cell of each move that leads to one
/// of `children` is green, so the winning moves make a map.
///
/// ```
/// use lastmove_games::HexPosition;
///
/// let start = HexPosition::empty(2, 3)?;
/// let marked = lastmove_draw::hex(&start, &["x..|...".parse()?]);
/// assert_ne!(marked, lastmove_draw::hex(&start, &[]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hex(position: &HexPosition, children: &[HexPosition]) -> String {
    let board = position.board();
    let radius = STEP / 3f64.sqrt();
    let rows = board.rows();
    let columns = board.columns();
    let after: Vec<Board> = children.iter().map(HexPosition::board).collect();
    let mut canvas = Canvas::new(
        (columns as f64 + rows as f64 / 2.0 + 1.4) * STEP,
        1.5 * radius * rows as f64 + 1.6 * STEP,
    );
    let mut sides = Vec::new();
    for square in squares(rows, columns) {
        let row = square.row();
        let column = square.column();
        let (x, y) = (
            (column as f64 + row as f64 / 2.0 + 1.7) * STEP,
            1.5 * radius * row as f64 + 1.4 * STEP,
        );
        // Clockwise from the top.
        let corner = |index: u8| (f64::from(index) * 60.0).to_radians().sin_cos();
        let corners = [0, 1, 2, 3, 4, 5]
            .map(corner)
            .map(|(across, up)| (x + radius * across, y - radius * up));
        let is_marked = after.iter().any(|child| child.cell(square) != board.cell(square));
        canvas.polygon(&corners, if is_marked { MARKED } else { PAPER }, INK);
        furnish(&mut canvas, square, board.cell(square), (x, y), STEP / 2.0);
        let borders = [
            (row == 0, Player::Left, [5, 0, 1]),
            (row + 1 == rows, Player::Left, [2, 3, 4]),
            (column == 0, Player::Right, [3, 4, 5]),
            (column + 1 == columns, Player::Right, [0, 1, 2]),
        ];
        sides.extend(
            borders
                .into_iter()
                .filter(|border| border.0)
                .map(|(_, player, indices)| (player, indices.map(|index| corners[index]))),
        );
    }
    sides.into_iter().for_each(|(player, points)| canvas.line(&points, colour(player), 4.0));
    canvas.finish()
}
