//! A game of your own, in a browser: `cargo run -p lastmove-play --features web --example queens`.
//!
//! Players take turns to put a queen on a square that no queen attacks. Whoever cannot, loses.

use lastmove_core::Game;
use lastmove_games::{
    diagram::{Content, Diagram, Illustrated, Viewpoint},
    grid::Square,
};
use lastmove_play::{PlayError, Playable};

const SIDE: usize = 5;

struct Queens;

fn is_attacked(square: Square, queens: &[Square]) -> bool {
    queens.iter().any(|queen| {
        let down = queen.row().abs_diff(square.row());
        let across = queen.column().abs_diff(square.column());
        down == 0 || across == 0 || down == across
    })
}

impl Game for Queens {
    type Position = Vec<Square>;

    fn children(&self, queens: &Vec<Square>) -> impl Iterator<Item = Vec<Square>> {
        let squares = (0..SIDE * SIDE).map(|index| Square::new(index / SIDE, index % SIDE));
        squares.filter(|&square| !is_attacked(square, queens)).map(|square| {
            let mut child = [&queens[..], &[square]].concat();
            child.sort_unstable();
            child
        })
    }

    fn move_name(&self, queens: &Vec<Square>, child: &Vec<Square>) -> Option<String> {
        child.iter().find(|square| !queens.contains(square)).map(Square::to_string)
    }
}

impl Illustrated<Vec<Square>> for Queens {
    fn diagram(&self, queens: &Vec<Square>, _: &Viewpoint) -> Diagram {
        Diagram::grid(SIDE, SIDE, |square, place| match is_attacked(square, queens) {
            true if queens.contains(&square) => place.with_content(Content::Neutral).with_text('Q'),
            true => place.with_content(Content::Blocked),
            false => place,
        })
    }
}

fn main() -> Result<(), PlayError> {
    let queens = Playable::impartial(Queens, Vec::new());
    // With `--plain`, this is what a game looks like before it has a diagram.
    match std::env::args().nth(1).as_deref() {
        Some("--plain") => {
            queens.with_text(|queens| format!("<queens on {queens:?}>")).in_browser()
        }
        _ => queens.with_diagram(Queens).in_browser(),
    }
}
