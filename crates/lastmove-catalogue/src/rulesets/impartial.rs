//! `impartial` in an expression.

use crate::{CatalogueError, Kind, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(
        Kind::Impartial,
        "impartial(domineering(3x4))",
        |text, catalogue, budget| {
            let fault = || CatalogueError::other("give one partisan position");
            let (name, arguments) = name_and_arguments(text).ok_or_else(fault)?;
            let unknown = |cause| CatalogueError::other(format!("`{name}`: {cause}"));
            let ruleset = catalogue.find(name).map_err(unknown)?;
            let not_partisan = || CatalogueError::other(format!("`{name}` is not a partisan game"));
            // This ruleset is not partisan itself, so it is never read inside itself.
            if ruleset.kind() != Kind::Partisan {
                return Err(not_partisan());
            }
            ruleset.read(arguments, catalogue, budget)?.impartial_variant().ok_or_else(not_partisan)
        },
    )
    .with_rules("The partisan game, in which either player may make any move.")
    .with_arguments("A partisan position")
}

/// The two halves of `name(arguments)` or of a bare `name`, if that is all there is.
fn name_and_arguments(text: &str) -> Option<(&str, &str)> {
    let (name, arguments) = match text.split_once('(') {
        Some((name, rest)) => (name.trim(), rest.strip_suffix(')')?),
        None => (text, ""),
    };
    // The brackets of `a(1) + b(2)` close too soon.
    arguments.chars().try_fold(0usize, |depth, symbol| match symbol {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    })?;
    let is_name = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_name.then_some((name, arguments))
}
