//! The `verify` command.

use std::path::PathBuf;

use clap::Args;
use lastmove::Budget;

use crate::{
    io::{failure::Answer, output::Output},
    options::source::{CertificateFile, Source},
};

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove verify mu_torere --certificate proof.json")]
pub(crate) struct VerifyCommand {
    #[command(flatten)]
    source: Source,
    /// The file that `repeat --certificate` wrote
    #[arg(long, value_name = "FILE")]
    certificate: PathBuf,
}

impl VerifyCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let file = CertificateFile::read(&self.certificate)?;
        let game = self.source.load(budget)?;
        output.print(&game.noted(game.verify(file, budget)?, output))
    }
}
