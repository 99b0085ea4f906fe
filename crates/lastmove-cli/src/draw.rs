//! The `draw` command.

use clap::{Args, Subcommand};
use lastmove::{
    AnyGame, AnyPosition, Budget, Player, draw,
    games::{HexPosition, MorrisPosition, QuixoPosition, grid::Board},
    search::VerdictSolver,
};

use crate::{
    explain::tree,
    failure::{Answer, Failure},
    graphs::Graph,
    heap::Heaps,
    output::print_line,
    position::Form,
    rulesets,
    value::evaluate,
};

#[derive(Args)]
#[command(after_help = "\
The picture goes to standard output.

Examples:
  lastmove draw thermograph 'domineering(2x8)' > thermograph.svg
  lastmove draw board 'hex(5x5)' --winning-moves > openings.svg
  lastmove draw graph pong_hau_ki | dot -Tsvg > graph.svg")]
pub(crate) struct DrawCommand {
    #[command(subcommand)]
    picture: Picture,
}

#[derive(Subcommand)]
enum Picture {
    /// The thermograph of an expression, as SVG
    Thermograph {
        #[arg(allow_hyphen_values = true)]
        expression: String,
    },
    /// The tree of a position, or of a game as it is written, as SVG
    Tree {
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// Draw the canonical form
        #[arg(long)]
        canonical: bool,
    },
    /// A position on a grid or a Hex board, as SVG
    Board {
        position: String,
        /// Mark the winning cells of a Hex board
        #[arg(long)]
        winning_moves: bool,
    },
    /// The nim values of a heap game, as SVG
    Heap(Heaps),
    /// A labelled position graph, as DOT
    Graph(Graph),
}

impl DrawCommand {
    pub(crate) fn run(self, budget: &Budget) -> Answer {
        let picture = match self.picture {
            Picture::Thermograph { expression } => {
                draw::thermograph(&evaluate(&expression, budget)?.within(budget).thermograph()?)
            }
            Picture::Tree { expression, canonical } => {
                let tree = if canonical {
                    evaluate(&expression, budget)?.into()
                } else {
                    tree(&expression, budget)?
                };
                draw::game_tree(&tree).map_err(Failure::bad_input)?
            }
            Picture::Board { position, winning_moves } => {
                board(rulesets::position(&position)?.form(), winning_moves, budget)?
            }
            Picture::Heap(heaps) => {
                draw::nim_sequence(&heaps.ask(budget, |solver| heaps.values(solver))?)
            }
            Picture::Graph(graph) => graph.load()?.dot(graph.extent(), budget)?,
        };
        print_line(picture.trim_end())
    }
}

fn board(form: &Form, marks_wins: bool, budget: &Budget) -> Answer<String> {
    let fault = |cause| Err(Failure::bad_input(cause));
    let picture = match form {
        Form::InTurns(start) if start.downcast_ref::<HexPosition>().is_some() => {
            return hex(start, marks_wins, budget);
        }
        _ if marks_wins => return fault("--winning-moves is for Hex boards"),
        Form::Partisan(start) => {
            start.downcast_ref().map(draw::board).or_else(|| start.downcast_ref().map(draw::region))
        }
        Form::Impartial(start) => start.downcast_ref().map(draw::region),
        Form::InTurns(start) | Form::Loopy(start) => (start.downcast_ref::<Board>().cloned())
            .or_else(|| start.downcast_ref().map(QuixoPosition::board))
            .or_else(|| start.downcast_ref().map(MorrisPosition::board))
            .or_else(|| start.downcast_ref::<(Board, Player)>().map(|(board, _)| board.clone()))
            .map(|board| draw::board(&board)),
    };
    picture.map_or_else(|| fault("there is no picture of this ruleset's board"), Ok)
}

fn hex(start: &AnyPosition, marks_wins: bool, budget: &Budget) -> Answer<String> {
    let mut solver = VerdictSolver::new(AnyGame).with_budget(budget.clone());
    let winning = if marks_wins { solver.winning_moves_in_parallel(start)? } else { Vec::new() };
    let boards: Vec<HexPosition> = [start]
        .into_iter()
        .chain(&winning)
        .filter_map(|position| position.downcast_ref().cloned())
        .collect();
    Ok(draw::hex(&boards[0], &boards[1..]))
}
