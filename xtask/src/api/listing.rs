//! One line for each promise that a crate makes.
//!
//! A line stands alone and the lines are sorted, so the order of the source does not matter. What
//! users cannot depend on is left out, such as the names of parameters.

use std::{
    collections::{BTreeSet, HashMap},
    fs, mem,
    path::Path,
};

use public_api::{PublicItem, tokens::Token};
use rustdoc_types::{Crate, GenericParamDefKind, Generics, Id, ItemEnum, Type, WherePredicate};

use super::at;

/// Whether these hold depends on the compiler's version and on private fields, and nothing is promised.
const UNPROMISED: [&str; 5] =
    ["Drop", "Freeze", "UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];

/// `public-api` reads only from a file, and `scratch` is used for that.
pub(super) fn lines(mut docs: Crate, scratch: &Path) -> Result<BTreeSet<String>, String> {
    for item in docs.index.values_mut() {
        match &mut item.inner {
            ItemEnum::Function(function) => {
                let parameters = function.sig.inputs.iter_mut();
                parameters.filter(|(name, _)| name != "self").for_each(|(name, _)| name.clear());
            }
            ItemEnum::Impl(block) => move_bounds_to_where_clause(&mut block.generics),
            _ => {}
        }
    }
    fs::write(scratch, serde_json::to_vec(&docs).map_err(at(scratch))?).map_err(at(scratch))?;
    let api = public_api::Builder::from_rustdoc_json(scratch).omit_blanket_impls(true).build();
    let api = api.map_err(at(scratch))?;

    let kind = |id: Id| docs.index.get(&id).map(|item| &item.inner);
    let impl_headers: HashMap<Id, String> = (api.items())
        .filter(|item| matches!(kind(item.id()), Some(ItemEnum::Impl(_))))
        .map(|item| (item.id(), with_sorted_bounds(&text(item))))
        .collect();
    let line = |item: &PublicItem| {
        let parent = item.parent_id();
        match (parent.and_then(kind), kind(item.id())?) {
            // An inherent block promises nothing but its members, and a missing trait nothing at all.
            (_, ItemEnum::Impl(block)) if block.trait_.is_none() || block.is_negative => None,
            (_, ItemEnum::Impl(_)) => Some(impl_headers[&item.id()].clone()).filter(|header| {
                !UNPROMISED.iter().any(|name| header.contains(&format!("{name} for")))
            }),
            // A trait's methods follow from its `impl` line.
            (Some(ItemEnum::Impl(block)), ItemEnum::Function(_)) if block.trait_.is_some() => None,
            (Some(ItemEnum::Impl(block)), _)
                if block.trait_.is_some() || !block.generics.params.is_empty() =>
            {
                Some(format!("{} // in {}", text(item), impl_headers[&parent?]))
            }
            (Some(ItemEnum::Trait(_)), ItemEnum::Function(method)) if !method.has_body => {
                Some(format!("{} // required", text(item)))
            }
            _ => Some(text(item)),
        }
    };
    Ok(api.items().filter_map(line).collect())
}

/// `public-api` leaves the colon out of `Trait<Name: Bound>`, so that two names run together.
fn text(item: &PublicItem) -> String {
    let mut text = String::new();
    let mut follows_name = false;
    for token in item.tokens() {
        let is_name = matches!(token, Token::Identifier(_));
        if is_name && follows_name {
            text.push_str(": ");
        }
        text.push_str(token.text());
        follows_name = is_name;
    }
    text
}

/// `impl<P: Clone>` means the same as `impl<P> … where P: Clone`, which is what a derive writes.
fn move_bounds_to_where_clause(generics: &mut Generics) {
    for parameter in &mut generics.params {
        if let GenericParamDefKind::Type { bounds, .. } = &mut parameter.kind
            && !bounds.is_empty()
        {
            generics.where_predicates.push(WherePredicate::BoundPredicate {
                type_: Type::Generic(parameter.name.clone()),
                bounds: mem::take(bounds),
                generic_params: Vec::new(),
            });
        }
    }
}

/// The compiler lists the bounds of an automatic `impl` in the order of the private fields.
fn with_sorted_bounds(header: &str) -> String {
    let Some((start, clause)) = header.split_once(" where ") else { return header.into() };
    let mut bounds = Vec::new();
    let mut unfinished = String::new();
    for piece in clause.split_inclusive(", ") {
        unfinished.push_str(piece);
        // A comma inside brackets does not end a bound. The head of an arrow is not a bracket.
        let opened = unfinished.matches(['<', '(', '[']).count();
        let closed = unfinished.matches(['>', ')', ']']).count() - unfinished.matches("->").count();
        if opened == closed {
            bounds.push(mem::take(&mut unfinished).trim_end_matches(", ").to_owned());
        }
    }
    bounds.sort();
    format!("{start} where {}", bounds.join(", "))
}

#[test]
fn bounds_are_sorted_whole() {
    assert_eq!(
        with_sorted_bounds("impl<P, F> T for S<P, F> where P: Eq, F: Fn(&P, u8) -> Pair<P, A>"),
        "impl<P, F> T for S<P, F> where F: Fn(&P, u8) -> Pair<P, A>, P: Eq"
    );
}
