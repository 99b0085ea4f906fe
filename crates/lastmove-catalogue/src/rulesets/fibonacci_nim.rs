//! `fibonacci_nim` in an expression.

use lastmove_games::{FibonacciNim, FibonacciNimPosition};

use crate::{CatalogueError, Kind, Position, Ruleset, arguments::numbers};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "fibonacci_nim(13,4)", |text| {
        let start = match numbers(text)?[..] {
            [heap] => FibonacciNimPosition::new(heap),
            [_, 0] => {
                let fault = "the last amount taken is 0; before the first move, leave it out";
                return Err(CatalogueError::other(fault));
            }
            [heap, last_taken] => FibonacciNimPosition::after(heap, last_taken),
            _ => return Err(CatalogueError::other("give the heap, and the last amount taken")),
        };
        Ok(Position::boxed_impartial(FibonacciNim, start)
            .with_diagram(FibonacciNim)
            .saved_as::<FibonacciNimPosition>("fibonacci_nim"))
    })
    .with_rules(
        "Take from one counter up to twice as many as were last taken. The first move may take \
         anything but the whole heap.",
    )
    .with_arguments("The heap, and the last amount taken if play has begun")
}
