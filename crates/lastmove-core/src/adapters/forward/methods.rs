//! The methods of the game traits, as the macros know them.
//!
//! A new hook needs a row in each macro here. Until it has them, clippy rejects the trait's `impl` for a reference.

/// Gives a request of `__write_methods!` each method of a trait: its signature, and `=` its default if it has one.
#[doc(hidden)]
#[macro_export]
macro_rules! __with_methods {
    (Game $request:tt) => {
        $crate::__write_methods!($request
            { fn children(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> }
            { fn ending(&self, position: &Self::Position) -> $crate::Verdict = $crate::Verdict::Loss }
            { fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position>
                = ::core::iter::once(position) }
            { fn representative(&self, position: Self::Position) -> Self::Position = position }
            { fn move_name(&self, position: &Self::Position, child: &Self::Position) -> Option<String>
                = None }
            { fn candidates(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>
                = $crate::Game::children(self, position) }
            { fn size(&self, position: &Self::Position) -> Option<u32> = None }
            { fn known_nimber(&self, position: &Self::Position) -> Option<$crate::Nimber> = None }
            { fn known_verdict(&self, position: &Self::Position) -> Option<$crate::Verdict> = None }
            { fn has_tested_hooks(&self, position: &Self::Position) -> bool = false }
            { fn is_relative_to_mover(&self, position: &Self::Position) -> bool = false }
            { fn moves_to(&self, position: &Self::Position, numbering: &$crate::Numbering, child: &Self::Position)
                -> Vec<$crate::NamedMove> = Vec::from_iter(
                    $crate::Game::move_name(self, position, child)
                        .map(|name| $crate::NamedMove::new(name, numbering.clone())),
                ) }
            { fn owned_bytes(&self, position: &Self::Position) -> Option<usize> = None }
            { fn packed(&self, position: &Self::Position) -> Option<u128> = None }
            { fn unpacked(&self, number: u128) -> Option<Self::Position> = None }
            { fn possible_parents(&self, child: &Self::Position)
                -> Option<impl Iterator<Item = Self::Position>> = None::<::core::iter::Empty<_>> }
            { fn children_differing_by(&self, position: &Self::Position, difference: $crate::Nimber)
                -> impl Iterator<Item = Self::Position> = $crate::Game::children(self, position) }
            { fn known_misere_nimber(&self, position: &Self::Position) -> Option<$crate::MisereNimber>
                = None }
            { fn misere_candidates(&self, position: &Self::Position)
                -> impl Iterator<Item = Self::Position> = $crate::Game::children(self, position) }
        );
    };
    (Partisan $request:tt) => {
        $crate::__write_methods!($request
            { fn options(&self, position: &Self::Position, player: $crate::Player)
                -> impl Iterator<Item = Self::Position> }
            { fn ending(&self, position: &Self::Position, mover: $crate::Player) -> $crate::Verdict
                = $crate::Verdict::Loss }
            { fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position>
                = ::core::iter::once(position) }
            { fn representative(&self, position: Self::Position) -> Self::Position = position }
            { fn negative(&self, position: &Self::Position) -> Option<Self::Position> = None }
            { fn move_name(&self, position: &Self::Position, player: $crate::Player, option: &Self::Position)
                -> Option<String> = None }
            { fn candidates(&self, position: &Self::Position, player: $crate::Player)
                -> impl Iterator<Item = Self::Position> = $crate::Partisan::options(self, position, player) }
            { fn size(&self, position: &Self::Position) -> Option<u32> = None }
            { fn known_nimber(&self, position: &Self::Position) -> Option<$crate::Nimber> = None }
            { fn ordinal_parts(&self, position: &Self::Position) -> Option<[Self::Position; 2]> = None }
            { fn bounds(&self, position: &Self::Position) -> $crate::Bounds = $crate::Bounds::NONE }
            { fn has_tested_hooks(&self, position: &Self::Position) -> bool = false }
            { fn moves_to(&self, position: &Self::Position, numbering: &$crate::Numbering,
                player: $crate::Player, option: &Self::Position)
                -> Vec<$crate::NamedMove> = Vec::from_iter(
                    $crate::Partisan::move_name(self, position, player, option)
                        .map(|name| $crate::NamedMove::new(name, numbering.clone())),
                ) }
            { fn owned_bytes(&self, position: &Self::Position) -> Option<usize> = None }
            { fn packed(&self, position: &Self::Position) -> Option<u128> = None }
            { fn unpacked(&self, number: u128) -> Option<Self::Position> = None }
            { fn whole_search(&self) -> Option<impl $crate::WholeSearch<Self::Position>>
                = None::<::core::convert::Infallible> }
        );
    };
    (ScoringGame $request:tt) => {
        $crate::__write_methods!($request
            { fn scoring_moves(&self, position: &Self::Position)
                -> impl Iterator<Item = $crate::ScoringMove<Self::Position>> }
            { fn final_margin(&self, position: &Self::Position) -> $crate::Score = $crate::Score::ZERO }
            { fn margin_bounds(&self, position: &Self::Position) -> $crate::MarginBounds
                = $crate::MarginBounds::UNKNOWN }
            { fn scoring_candidates(&self, position: &Self::Position)
                -> impl Iterator<Item = $crate::ScoringMove<Self::Position>> = $crate::ScoringGame::scoring_moves(self, position) }
            { fn scoring_representative(&self, position: Self::Position) -> Self::Position = position }
            { fn scoring_move_name(&self, position: &Self::Position, play: &$crate::ScoringMove<Self::Position>)
                -> Option<String> = None }
            { fn has_tested_scoring_hooks(&self, position: &Self::Position) -> bool = false }
            { fn scoring_owned_bytes(&self, position: &Self::Position) -> Option<usize> = None }
        );
    };
    (Indexed $request:tt) => {
        $crate::__write_methods!($request
            { fn rules_name(&self) -> String }
            { fn index_count(&self) -> u64 }
            { fn index(&self, position: &Self::Position) -> Option<u64> }
            { fn position(&self, index: u64) -> Option<Self::Position> }
            { fn parents(&self, position: &Self::Position) -> Option<impl Iterator<Item = Self::Position>>
                = None::<::core::iter::Empty<_>> }
        );
    };
}

/// Expands to the first block if the two names are the same method, and otherwise to the second. A macro can compare
/// a name only with one that it spells out.
#[doc(hidden)]
#[macro_export]
macro_rules! __same_method {
    (children children { $($yes:tt)* } $no:tt) => { $($yes)* };
    (ending ending { $($yes:tt)* } $no:tt) => { $($yes)* };
    (parts parts { $($yes:tt)* } $no:tt) => { $($yes)* };
    (representative representative { $($yes:tt)* } $no:tt) => { $($yes)* };
    (move_name move_name { $($yes:tt)* } $no:tt) => { $($yes)* };
    (candidates candidates { $($yes:tt)* } $no:tt) => { $($yes)* };
    (size size { $($yes:tt)* } $no:tt) => { $($yes)* };
    (known_nimber known_nimber { $($yes:tt)* } $no:tt) => { $($yes)* };
    (known_verdict known_verdict { $($yes:tt)* } $no:tt) => { $($yes)* };
    (has_tested_hooks has_tested_hooks { $($yes:tt)* } $no:tt) => { $($yes)* };
    (is_relative_to_mover is_relative_to_mover { $($yes:tt)* } $no:tt) => { $($yes)* };
    (moves_to moves_to { $($yes:tt)* } $no:tt) => { $($yes)* };
    (owned_bytes owned_bytes { $($yes:tt)* } $no:tt) => { $($yes)* };
    (packed packed { $($yes:tt)* } $no:tt) => { $($yes)* };
    (unpacked unpacked { $($yes:tt)* } $no:tt) => { $($yes)* };
    (possible_parents possible_parents { $($yes:tt)* } $no:tt) => { $($yes)* };
    (children_differing_by children_differing_by { $($yes:tt)* } $no:tt) => { $($yes)* };
    (known_misere_nimber known_misere_nimber { $($yes:tt)* } $no:tt) => { $($yes)* };
    (misere_candidates misere_candidates { $($yes:tt)* } $no:tt) => { $($yes)* };
    (options options { $($yes:tt)* } $no:tt) => { $($yes)* };
    (negative negative { $($yes:tt)* } $no:tt) => { $($yes)* };
    (ordinal_parts ordinal_parts { $($yes:tt)* } $no:tt) => { $($yes)* };
    (bounds bounds { $($yes:tt)* } $no:tt) => { $($yes)* };
    (whole_search whole_search { $($yes:tt)* } $no:tt) => { $($yes)* };
    (scoring_moves scoring_moves { $($yes:tt)* } $no:tt) => { $($yes)* };
    (final_margin final_margin { $($yes:tt)* } $no:tt) => { $($yes)* };
    (margin_bounds margin_bounds { $($yes:tt)* } $no:tt) => { $($yes)* };
    (scoring_candidates scoring_candidates { $($yes:tt)* } $no:tt) => { $($yes)* };
    (scoring_representative scoring_representative { $($yes:tt)* } $no:tt) => { $($yes)* };
    (scoring_move_name scoring_move_name { $($yes:tt)* } $no:tt) => { $($yes)* };
    (has_tested_scoring_hooks has_tested_scoring_hooks { $($yes:tt)* } $no:tt) => { $($yes)* };
    (scoring_owned_bytes scoring_owned_bytes { $($yes:tt)* } $no:tt) => { $($yes)* };
    (rules_name rules_name { $($yes:tt)* } $no:tt) => { $($yes)* };
    (index_count index_count { $($yes:tt)* } $no:tt) => { $($yes)* };
    (index index { $($yes:tt)* } $no:tt) => { $($yes)* };
    (position position { $($yes:tt)* } $no:tt) => { $($yes)* };
    (parents parents { $($yes:tt)* } $no:tt) => { $($yes)* };
    // The check of a name that the caller gave, which is compared with itself.
    ($name:ident $_:ident {} {}) => {
        ::core::compile_error!(::core::concat!("no game trait has a method `", ::core::stringify!($name), "`"));
    };
    ($one:ident $other:ident $yes:tt { $($no:tt)* }) => { $($no)* };
}
