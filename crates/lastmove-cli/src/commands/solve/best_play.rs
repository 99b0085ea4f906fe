//! What `solve` adds for a scoring game.

use lastmove::catalogue::BestPlay;
use serde_json::{Value as Json, json};

use crate::io::output::{Output, points};

pub(super) fn add_fields(fields: &mut Json, play: &BestPlay, output: Output) {
    fields["score"] = points(play.score());
    fields["best_move"] = json!(play.best_move());
    fields["line"] = if output.is_json() {
        json!(play.turns())
    } else {
        play.turns().iter().map(|turn| turn.join(",")).collect()
    };
}
