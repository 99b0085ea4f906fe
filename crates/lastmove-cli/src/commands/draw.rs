//! The `draw` command.

use clap::{Args, Subcommand};
use lastmove::{
    AnyGame, AnyPartisan, Budget,
    catalogue::{AnyProblem, Form},
    draw,
    loopy::{LoopyForm, Side},
    search::VerdictSolver,
};

use crate::{
    io::{
        failure::{Answer, Failure},
        output::print_line,
        watchdog::watched,
    },
    options::{CATALOGUE, heaps::Heaps, source::Graph},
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
    /// A position, as SVG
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
    /// Left's and Right's moves in a loopy expression, as DOT
    Loopy {
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// Draw the onside of its value
        #[arg(long)]
        canonical: bool,
    },
}

impl DrawCommand {
    pub(crate) fn run(self, budget: &Budget) -> Answer {
        // Drawing checks no budget itself, so the watchdog holds it to the limits. It would not wait for
        // a heap's solver to save its checkpoint, so it leaves that solver alone.
        let picture = match self.picture {
            heap @ Picture::Heap(_) => heap.draw(budget),
            other => watched(|| other.draw(budget)),
        };
        print_line(picture?.trim_end())
    }
}

impl Picture {
    fn draw(self, budget: &Budget) -> Answer<String> {
        Ok(match self {
            Picture::Thermograph { expression } => {
                let value = CATALOGUE.read(&expression, budget)?.value(budget)?;
                draw::thermograph(&value.within(budget).thermograph()?)
            }
            Picture::Tree { expression, canonical } => {
                let problem = CATALOGUE.read(&expression, budget)?;
                let tree =
                    if canonical { problem.value(budget)?.into() } else { problem.tree(budget)? };
                draw::game_tree(&tree).map_err(Failure::bad_input)?
            }
            Picture::Board { position, winning_moves } => {
                let position = CATALOGUE.position(&position, budget)?;
                if winning_moves {
                    hex_with_winning_moves(position.form(), budget)?
                } else {
                    draw::diagram(&position.diagram().ok_or_else(|| {
                        Failure::bad_input("there is no picture of this ruleset's board")
                    })?)
                }
            }
            Picture::Heap(heaps) => {
                let values = heaps.ask(budget, |solver| heaps.values(solver))?;
                watched(|| draw::nim_sequence(&values))
            }
            Picture::Graph(graph) => graph.load(budget)?.dot(graph.extent(), budget)?,
            Picture::Loopy { expression, canonical } => {
                draw::loopy_graph(&match CATALOGUE.read_any(&expression, budget)? {
                    AnyProblem::Loopy(problem) if !canonical => {
                        LoopyForm::of_position(&AnyPartisan, &problem.start(budget)?, budget)?
                    }
                    problem => problem.loopy_value(budget)?.form(Side::On),
                })
            }
        })
    }
}

fn hex_with_winning_moves(form: &Form, budget: &Budget) -> Answer<String> {
    let fault = || Failure::bad_input("--winning-moves is for Hex boards");
    let Form::InTurns(start) = form else { return Err(fault()) };
    let board = start.downcast_ref().ok_or_else(fault)?;
    let winning =
        VerdictSolver::new(AnyGame).with_budget(budget.clone()).winning_moves_in_parallel(start)?;
    Ok(draw::hex(
        board,
        &Vec::from_iter(winning.iter().filter_map(|child| child.downcast_ref().cloned())),
    ))
}
