//! The page, and the two hosts that answer its questions: a server on loopback, and WebAssembly in a worker.
//!
//! The page keeps the game in its address, and sends all of it with each question. So a reload, a copied
//! address and a second tab need nothing of the host. `page/api.d.ts` describes the questions and answers.

mod exploring;
mod gallery;
mod pictures;
mod playing;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod server;
mod site;
mod sketch;
#[cfg(not(target_family = "wasm"))]
mod static_site;
mod table;
#[cfg(target_family = "wasm")]
mod worker;

use std::path::Path;

use crate::{PlayError, Playable};

impl<P> Playable<P> {
    /// Serves a page on which to play and explore the game, prints its address, and waits for Ctrl-C. It
    /// needs the `web` feature.
    ///
    /// ```no_run
    /// use lastmove_games::Domineering;
    /// use lastmove_play::Playable;
    ///
    /// Playable::partisan(Domineering, "4x4".parse()?).with_diagram(Domineering).in_browser()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Inside a [published](Self::publish) site, it gives the game to the page and returns.
    ///
    /// # Errors
    /// If no port is free, or the address cannot be printed.
    pub fn in_browser(self) -> Result<(), PlayError> {
        #[cfg(not(target_family = "wasm"))]
        return self.serve(0)?.announce_and_wait();
        #[cfg(target_family = "wasm")]
        {
            worker::install(self.plan);
            Ok(())
        }
    }

    /// Writes that page to `folder`, as files that work from any web host. It needs the `web` feature.
    ///
    /// ```no_run
    /// use lastmove_games::Domineering;
    /// use lastmove_play::Playable;
    ///
    /// Playable::partisan(Domineering, "4x4".parse()?).with_diagram(Domineering).publish("site")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Start the program with `cargo run`. It has Cargo build that same program for WebAssembly, with the package's default
    /// features. The page then runs its `main`, which must come to this call with no arguments, files or input.
    ///
    /// # Errors
    /// If Rust's target `wasm32-unknown-unknown` is not installed, the build fails, or the folder cannot be written. Or if it
    /// would replace a file that is not part of an earlier site.
    pub fn publish(self, folder: impl AsRef<Path>) -> Result<(), PlayError> {
        #[cfg(not(target_family = "wasm"))]
        return Ok(static_site::of_this_program(folder.as_ref())?);
        #[cfg(target_family = "wasm")]
        {
            let _ = folder;
            self.in_browser()
        }
    }
}
