//! The fields that describe a value, or a result, where play may not end.

use lastmove::{
    Player,
    loopy::{LoopyOutcome, LoopyValue, Notation},
};
use serde_json::{Value as Json, json};

use super::{failure::Answer, output::capped};

/// The fields of a value that is not short.
pub(crate) fn describe(value: &LoopyValue, notation: Notation) -> Answer<Json> {
    let [left, right] = Player::BOTH.map(|mover| value.outcome().verdict(mover));
    let text = capped(value.display(notation)).map_err(|failure| {
        failure.at(format_args!(
            "the value is a {left} for Left moving first, and a {right} for Right"
        ))
    })?;
    let stop = |first| value.stop(first).map(|stop| stop.to_string());
    let mut fields = json!({
        "value": text,
        "outcome": value.outcome().as_outcome().map(|outcome| outcome.to_string()),
        "left_stop": stop(Player::Left),
        "right_stop": stop(Player::Right),
        "mean": null, "temperature": null,
    });
    add_value_fields(&mut fields, value);
    Ok(fields)
}

/// The fields that short and loopy values share.
pub(crate) fn add_value_fields(fields: &mut Json, value: &LoopyValue) {
    fields["stopper"] = json!(value.is_stopper());
    fields["canonical"] = json!(value.has_canonical_form());
    add_results(fields, value.outcome());
}

pub(crate) fn add_results(fields: &mut Json, outcome: LoopyOutcome) {
    fields["outcome_left_first"] = json!(outcome.verdict(Player::Left).to_string());
    fields["outcome_right_first"] = json!(outcome.verdict(Player::Right).to_string());
}
