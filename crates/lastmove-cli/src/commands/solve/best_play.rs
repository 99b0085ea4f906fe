//! What `solve` adds for a scoring game.

use lastmove::catalogue::BestPlay;
use serde_json::{Value as Json, json};

use crate::io::output::Output;

pub(super) fn add_fields(fields: &mut Json, play: &BestPlay, output: Output) {
    let points = play.score().to_f64();
    // An outright result is infinite, and so becomes null.
    fields["score"] = if points.fract() == 0.0 { json!(points as i64) } else { json!(points) };
    fields["best_move"] = json!(play.best_move());
    fields["line"] = if output.is_json() {
        json!(play.turns())
    } else {
        play.turns().iter().map(|turn| turn.join(",")).collect()
    };
}
