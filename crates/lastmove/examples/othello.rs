//! Othello, written with sets of squares: solved on 4×4, and played on 8×8 within a time limit.

use std::time::Duration;

use lastmove::{
    Alternating, Standing,
    boards::grid::{Adjacency, Board, Cell, Direction, Region, Square, Symmetry},
    prelude::*,
};

/// The board is as the mover sees it, so their discs are always Left's.
const OWN: Cell = Cell::Piece(Player::Left);
const OTHERS: Cell = Cell::Piece(Player::Right);
const DIRECTIONS: &[Direction] = Adjacency::SidesAndCorners.directions();

struct Othello;

fn start(side: usize) -> Result<Board, lastmove::SetupError> {
    let middle = side / 2 - 1..=side / 2;
    Board::from_fn(side, side, |square| match (square.row(), square.column()) {
        (row, column) if !middle.contains(&row) || !middle.contains(&column) => Cell::Empty,
        (row, column) if row == column => OTHERS,
        _ => OWN,
    })
}

/// The unbroken rows of `discs` that lead away from `squares`.
fn runs(squares: &Region, discs: &Region, direction: Direction) -> Region {
    let mut tips = squares.shifted(direction) & discs;
    let mut runs = tips.clone();
    while !tips.is_empty() {
        tips = tips.shifted(direction) & discs;
        runs = runs | &tips;
    }
    runs
}

/// The empty squares from which a disc of the mover's would turn some of the opponent's.
fn legal_squares(board: &Board) -> Region {
    let [own, others, empty] = [OWN, OTHERS, Cell::Empty].map(|cell| board.region(cell));
    let ends =
        |legal, &direction: &Direction| legal | runs(&own, &others, direction).shifted(direction);
    DIRECTIONS.iter().fold(own.with_bits(0), ends) & empty
}

fn after_disc(board: &Board, square: Square) -> Board {
    let [own, others] = [OWN, OTHERS].map(|cell| board.region(cell));
    let placed = board.clone().with(square, OWN);
    let disc = placed.region(OWN) - &own;
    DIRECTIONS.iter().fold(placed, |board, &direction| {
        let run = runs(&disc, &others, direction);
        if (run.shifted(direction) & &own).is_empty() { board } else { board.with_all(&run, OWN) }
    })
}

impl ScoringGame for Othello {
    type Position = Board;

    fn scoring_moves(&self, board: &Board) -> impl Iterator<Item = ScoringMove<Board>> {
        let legal = legal_squares(board);
        let must_pass = legal.is_empty() && !legal_squares(&board.colours_swapped()).is_empty();
        let boards = legal.into_squares().map(|square| after_disc(board, square));
        boards
            .chain(must_pass.then(|| board.clone()))
            .map(|it| ScoringMove::new(it.colours_swapped(), 0))
    }

    /// The difference in discs. Squares that are left empty count for nobody.
    fn final_margin(&self, board: &Board) -> Score {
        Score::points(board.count(OWN) as i32 - board.count(OTHERS) as i32)
    }

    fn scoring_representative(&self, board: Board) -> Board {
        board.least_image(Symmetry::MirrorsAndTurns)
    }

    fn scoring_move_name(&self, board: &Board, play: &ScoringMove<Board>) -> Option<String> {
        let name = board.region(Cell::Empty).name_of_removal(&play.child().region(Cell::Empty));
        Some(if name.is_empty() { "pass".into() } else { name })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let small = margin(&Othello, &start(4)?)?;
    println!("On 4x4 the first player's margin is {small}.");
    assert_eq!(small, Score::points(-8));

    let game = Alternating(Othello);
    let mut opponent =
        Opponent::new(&game).with_budget(Budget::default().with_time(Duration::from_millis(50)));
    let mut standing = Standing::new(start(8)?);
    while let Some(choice) = opponent.choose(&standing)? {
        let name = game.move_name(&standing, choice.child()).unwrap_or_default();
        println!(
            "{name}: {}",
            choice.verdict().map_or("a guess".into(), |it| format!("a proved {it}"))
        );
        standing = choice.into_child();
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
