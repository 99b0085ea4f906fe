//! The file to which `value` and `solve` write a proof.

use std::path::{PathBuf, absolute};

use clap::Args;
use lastmove::{
    Budget,
    catalogue::{
        CatalogueError,
        internal::{Asked, Proof},
    },
    proof::Hook,
};

use super::table::TableFile;
use crate::io::{
    failure::{Answer, Failure},
    stopping::saving_to,
    target,
};

#[derive(Args)]
pub(crate) struct CertificateTarget {
    /// Also write a proof of the value, or of who wins and by how much, for `verify` to check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Let that proof rely on neither symmetry nor parts. It can be far larger
    #[arg(long, requires = "certificate")]
    moves_only: bool,
    /// Replace that file even if it is not a proof of the same answer
    #[arg(long, requires = "certificate")]
    overwrite: bool,
}

impl CertificateTarget {
    /// The hooks that the proof may rely on, if one is wanted. It fails now if the file cannot take it.
    pub(crate) fn hooks(
        &self,
        expression: &str,
        asked: Asked,
        table: &TableFile,
        budget: &Budget,
    ) -> Answer<Option<&'static [Hook]>> {
        let Some(path) = &self.certificate else { return Ok(None) };
        if expression == "-" {
            return Err(Failure::bad_input("--certificate takes one expression, not a list"));
        }
        if table.path().is_some_and(|table| absolute(table).ok() == absolute(path).ok()) {
            return Err(Failure::bad_input("--certificate and --table need a file each"));
        }
        let is_same = |old: Proof| old.expression == expression && old.asked == asked;
        target::check(path, "a proof of the same answer", || {
            self.overwrite || Proof::read(path, budget).is_ok_and(is_same)
        })?;
        Ok(Some(if self.moves_only { &[] } else { &[Hook::Representative, Hook::Parts] }))
    }

    /// The file comes first, since a reader that closes the pipe ends the command. The answer is printed even if there is no proof
    /// or the file fails, and then it is that failure which sets the status.
    pub(crate) fn write_and_print(
        &self,
        proof: Option<Result<Proof, CatalogueError>>,
        print: impl FnOnce() -> Answer,
    ) -> Answer {
        let written = self.certificate.as_ref().zip(proof).map_or(Ok(()), |(path, proof)| {
            let proof =
                proof.map_err(|error| Failure::from(error).at("no certificate was made"))?;
            saving_to(path, || proof.write(path)).map_err(|error| Failure::not_written(path, error))
        });
        written.and(print())
    }
}
