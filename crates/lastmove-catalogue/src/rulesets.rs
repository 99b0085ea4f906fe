//! The bundled rulesets. Each has a file in `rulesets/` with a function `ruleset`, and a line below.

use lastmove_impartial::heap::HeapRule;

use crate::{Position, Result, Ruleset, arguments::numbers};

macro_rules! bundle {
    ($($name:ident)*) => {
        $(mod $name;)*

        pub(crate) fn bundled() -> Vec<Ruleset> {
            vec![$($name::ruleset()),*]
        }
    };
}

bundle! {
    adjacent_hex
    amazons
    arc_kayles
    atropos
    backsliding_toads_and_frogs
    breakthrough
    chase
    chomp
    clobber
    col
    connect_four
    constraint_logic
    cookie_cutter
    cram
    cutcake
    dawsons_chess
    dawsons_kayles
    dobutsu_shogi
    domineering
    dots_and_boxes
    elephants_and_rhinos
    elkies_pawns
    equations
    fibonacci_nim
    fission
    fox_and_geese
    geography
    graph_nogo
    grundys_game
    hackenbush
    hex
    impartial
    in_a_row
    kalah
    kayles
    konane
    krypto
    l_game
    maundy_cake
    mock_turtles
    mu_torere
    nim
    nimania
    node_kayles
    nogo
    octal
    oshi
    partisan_subtraction
    placement
    pong_hau_ki
    quixo
    rex
    ruler
    ski_jumps
    snort
    subtraction
    three_mens_morris
    tic_tac_toe
    toads_and_frogs
    toppling_dominoes
    tsuro
    turning_turtles
    wythoff
}

/// Heaps under a rule that has a code. All such rules share the solvers that are compiled for codes.
fn coded(rule: impl HeapRule, heaps: &str) -> Result<Position> {
    let code = rule.code().expect("these rules have codes");
    Ok(Position::heaps(code.clone(), numbers(heaps)?)
        .saved_as::<Vec<u64>>(&format!("octal({code})")))
}
