//! Every hook arrives through a wrapper that forwards it, and one that is dropped is the trait's default.

use std::iter;

use crate::*;

/// Each method gives an answer that no default does. The answers obey no law.
struct Marked;

#[deny(clippy::missing_trait_methods)]
impl Game for Marked {
    type Position = u8;

    fn children(&self, _: &u8) -> impl Iterator<Item = u8> {
        iter::once(10)
    }
    fn ending(&self, _: &u8) -> Verdict {
        Verdict::Draw
    }
    fn parts(&self, _: u8) -> impl Iterator<Item = u8> {
        iter::once(11)
    }
    fn representative(&self, _: u8) -> u8 {
        12
    }
    fn move_name(&self, from: &u8, to: &u8) -> Option<String> {
        Some(format!("{from}-{to}"))
    }
    fn candidates(&self, _: &u8) -> impl Iterator<Item = u8> {
        iter::once(13)
    }
    fn size(&self, _: &u8) -> Option<u32> {
        Some(14)
    }
    fn known_nimber(&self, _: &u8) -> Option<Nimber> {
        Some(Nimber::STAR)
    }
    fn known_verdict(&self, _: &u8) -> Option<Verdict> {
        Some(Verdict::Win)
    }
    fn has_tested_hooks(&self, _: &u8) -> bool {
        true
    }
    fn is_relative_to_mover(&self, _: &u8) -> bool {
        true
    }
    fn moves_to(&self, from: &u8, numbering: &Numbering, to: &u8) -> Vec<NamedMove> {
        vec![NamedMove::new(format!("{from}>{to}"), numbering.clone())]
    }
    fn owned_bytes(&self, _: &u8) -> Option<usize> {
        Some(15)
    }
    fn packed(&self, _: &u8) -> Option<u128> {
        Some(16)
    }
    fn unpacked(&self, _: u128) -> Option<u8> {
        Some(17)
    }
    fn possible_parents(&self, _: &u8) -> Option<impl Iterator<Item = u8>> {
        Some(iter::once(18))
    }
    fn children_differing_by(&self, _: &u8, _: Nimber) -> impl Iterator<Item = u8> {
        iter::once(19)
    }
    fn known_misere_nimber(&self, _: &u8) -> Option<MisereNimber> {
        Some(MisereNimber::new(20))
    }
    fn misere_candidates(&self, _: &u8) -> impl Iterator<Item = u8> {
        iter::once(21)
    }
}

#[deny(clippy::missing_trait_methods)]
impl Partisan for Marked {
    type Position = u8;

    fn options(&self, _: &u8, player: Player) -> impl Iterator<Item = u8> {
        iter::once(20 + player as u8)
    }
    fn ending(&self, _: &u8, _: Player) -> Verdict {
        Verdict::Draw
    }
    fn parts(&self, _: u8) -> impl Iterator<Item = u8> {
        iter::once(22)
    }
    fn representative(&self, _: u8) -> u8 {
        23
    }
    fn ordinal_parts(&self, _: &u8) -> Option<[u8; 2]> {
        Some([40, 41])
    }
    fn negative(&self, _: &u8) -> Option<u8> {
        Some(24)
    }
    fn move_name(&self, from: &u8, player: Player, to: &u8) -> Option<String> {
        Some(format!("{player} {from}-{to}"))
    }
    fn candidates(&self, _: &u8, _: Player) -> impl Iterator<Item = u8> {
        iter::once(25)
    }
    fn size(&self, _: &u8) -> Option<u32> {
        Some(26)
    }
    fn known_nimber(&self, _: &u8) -> Option<Nimber> {
        Some(Nimber::ZERO)
    }
    fn bounds(&self, _: &u8) -> Bounds {
        Bounds::at_least(27.0)
    }
    fn has_tested_hooks(&self, _: &u8) -> bool {
        true
    }
    fn moves_to(&self, from: &u8, numbering: &Numbering, _: Player, to: &u8) -> Vec<NamedMove> {
        Game::moves_to(self, to, numbering, from)
    }
    fn owned_bytes(&self, _: &u8) -> Option<usize> {
        Some(28)
    }
    fn packed(&self, _: &u8) -> Option<u128> {
        Some(29)
    }
    fn unpacked(&self, _: u128) -> Option<u8> {
        Some(30)
    }
    fn whole_search(&self) -> Option<impl WholeSearch<u8>> {
        Some(Self)
    }
}

impl WholeSearch<u8> for Marked {
    fn number(&self, _: &u8, _: Player) -> Option<u128> {
        None
    }
    fn position(&self, _: u128) -> Option<(u8, Player)> {
        None
    }
    fn replies(&self, _: u128) -> impl Iterator<Item = u128> {
        iter::empty()
    }
}

#[deny(clippy::missing_trait_methods)]
impl ScoringGame for Marked {
    type Position = u8;

    fn scoring_moves(&self, _: &u8) -> impl Iterator<Item = ScoringMove<u8>> {
        iter::once(ScoringMove::new(30, 1))
    }
    fn final_margin(&self, _: &u8) -> Score {
        Score::WIN
    }
    fn margin_bounds(&self, _: &u8) -> MarginBounds {
        MarginBounds::exactly(Score::ZERO)
    }
    fn scoring_candidates(&self, _: &u8) -> impl Iterator<Item = ScoringMove<u8>> {
        iter::empty()
    }
    fn scoring_representative(&self, _: u8) -> u8 {
        31
    }
    fn scoring_move_name(&self, _: &u8, _: &ScoringMove<u8>) -> Option<String> {
        Some("take".into())
    }
    fn has_tested_scoring_hooks(&self, _: &u8) -> bool {
        true
    }
    fn scoring_owned_bytes(&self, _: &u8) -> Option<usize> {
        Some(32)
    }
}

#[deny(clippy::missing_trait_methods)]
impl Indexed for Marked {
    fn rules_name(&self) -> String {
        "marked".into()
    }
    fn index_count(&self) -> u64 {
        40
    }
    fn index(&self, _: &u8) -> Option<u64> {
        Some(41)
    }
    fn position(&self, _: u64) -> Option<u8> {
        Some(42)
    }
    fn parents(&self, _: &u8) -> Option<impl Iterator<Item = u8>> {
        Some(iter::once(43))
    }
}

/// Asks the same questions of each game, with one line of text for each answer.
macro_rules! answers {
    ($game:ident: $($trait:ident { $($method:ident($($argument:expr),*) $(.$then:ident($($with:expr)?))?,)+ })+) => {
        vec![$($(format!(
            "{}::{} {:?}",
            stringify!($trait),
            stringify!($method),
            $trait::$method($game $(, $argument)*) $(.$then($($with)?))?
        )),+),+]
    };
}

fn answers<G>(game: &G) -> Vec<String>
where
    G: Indexed<Position = u8> + Partisan<Position = u8> + ScoringGame<Position = u8>,
{
    let (numbering, right) = (Numbering::default(), Player::Right);
    answers!(game:
        Game {
            children(&1).last(), ending(&1), parts(1).last(), representative(1), move_name(&1, &2),
            candidates(&1).last(), size(&1), known_nimber(&1), known_verdict(&1), has_tested_hooks(&1),
            is_relative_to_mover(&1), moves_to(&1, &numbering, &2), owned_bytes(&1), packed(&1), unpacked(1),
            possible_parents(&1).map(Iterator::last), children_differing_by(&1, Nimber::STAR).last(),
            known_misere_nimber(&1), misere_candidates(&1).last(),
        }
        Partisan {
            options(&1, right).last(), ending(&1, right), parts(1).last(), representative(1), negative(&1), ordinal_parts(&1),
            move_name(&1, right, &2), candidates(&1, right).last(), size(&1), known_nimber(&1), bounds(&1),
            has_tested_hooks(&1), moves_to(&1, &numbering, right, &2), owned_bytes(&1), packed(&1), unpacked(1),
            whole_search().is_some(),
        }
        ScoringGame {
            scoring_moves(&1).last(), final_margin(&1), margin_bounds(&1), scoring_candidates(&1).last(),
            scoring_representative(1), scoring_move_name(&1, &ScoringMove::new(2, 0)),
            has_tested_scoring_hooks(&1), scoring_owned_bytes(&1),
        }
        Indexed {
            rules_name(), index_count(), index(&1), position(1), parents(&1).map(Iterator::last),
        }
    )
}

/// The methods at which `game` answers otherwise than [`Marked`].
fn changed<G>(game: &G) -> Vec<String>
where
    G: Indexed<Position = u8> + Partisan<Position = u8> + ScoringGame<Position = u8>,
{
    let differing =
        iter::zip(answers(game), answers(&Marked)).filter(|(own, marked)| own != marked);
    differing.map(|(own, _)| own.split(' ').next().unwrap().into()).collect()
}

/// Defines a wrapper of [`Marked`] with these items in its four `impl`s.
macro_rules! wrapper {
    ($name:ident { $($game:tt)* } { $($partisan:tt)* } { $($scoring:tt)* } { $($indexed:tt)* }) => {
        struct $name(Marked);

        impl Game for $name { type Position = u8; $($game)* }
        impl Partisan for $name { type Position = u8; $($partisan)* }
        impl ScoringGame for $name { type Position = u8; $($scoring)* }
        impl Indexed for $name { $($indexed)* }
    };
}

#[test]
fn every_hook_arrives() {
    wrapper!(Whole
        { forward_hooks!(Game, self => self.0); }
        { forward_hooks!(Partisan, self => self.0); }
        { forward_hooks!(ScoringGame, self => self.0); }
        { forward_hooks!(Indexed, self => self.0); }
    );
    assert_eq!(answers(&Whole(Marked)), answers(&Marked));
    assert_eq!(answers(&&Marked), answers(&Marked));
}

#[test]
fn an_exception_also_withholds_the_claim_that_hooks_are_tested() {
    wrapper!(Most
        { forward_hooks!(Game, self => self.0, except: size, parts); }
        { forward_hooks!(Partisan, self => self.0, except: bounds); }
        { forward_hooks!(ScoringGame, self => self.0, except: margin_bounds); }
        { forward_hooks!(Indexed, self => self.0, except: parents); }
    );
    let expected = "Game::parts Game::size Game::has_tested_hooks Partisan::bounds Partisan::has_tested_hooks \
        ScoringGame::margin_bounds ScoringGame::has_tested_scoring_hooks Indexed::parents";
    assert_eq!(changed(&Most(Marked)).join(" "), expected);
}

#[test]
fn a_dropped_hook_is_the_default() {
    wrapper!(Omitted
        { forward_hooks!(Game, self => self.0, only: children); }
        { forward_hooks!(Partisan, self => self.0, only: options); }
        { forward_hooks!(ScoringGame, self => self.0, only: scoring_moves); }
        { forward_hooks!(Indexed, self => self.0, only: rules_name, index_count, index, position); }
    );
    wrapper!(Dropped
        {
            forward_hooks!(Game, self => self.0, only: children);
            drop_hooks!(Game: ending, parts, representative, move_name, candidates, size, known_nimber, known_verdict,
                has_tested_hooks, is_relative_to_mover, moves_to, owned_bytes, packed, unpacked, possible_parents,
                children_differing_by, known_misere_nimber, misere_candidates);
        }
        {
            forward_hooks!(Partisan, self => self.0, only: options);
            drop_hooks!(Partisan: ending, parts, representative, negative, ordinal_parts, move_name, candidates, size, known_nimber,
                bounds, has_tested_hooks, moves_to, owned_bytes, packed, unpacked, whole_search);
        }
        {
            forward_hooks!(ScoringGame, self => self.0, only: scoring_moves);
            drop_hooks!(ScoringGame: final_margin, margin_bounds, scoring_candidates, scoring_representative,
                scoring_move_name, has_tested_scoring_hooks, scoring_owned_bytes);
        }
        {
            forward_hooks!(Indexed, self => self.0, only: rules_name, index_count, index, position);
            drop_hooks!(Indexed: parents);
        }
    );
    assert_eq!(answers(&Dropped(Marked)), answers(&Omitted(Marked)));
    // All but the seven required methods, so `Marked` does tell each hook from its default.
    assert_eq!(changed(&Omitted(Marked)).len(), answers(&Marked).len() - 7);
}
