//! The bundled rulesets. Each has a file in `rulesets/` with a function `ruleset`, and a line below.

use lastmove_impartial::heap::HeapRule;

use crate::{Position, Result, Ruleset, arguments::numbers};

macro_rules! bundle {
    ($($topic:literal { $($name:ident)* })*) => {
        $($(mod $name;)*)*

        pub(crate) fn bundled() -> Vec<Ruleset> {
            let rulesets = [$($(($topic, $name::ruleset())),*),*].into_iter().enumerate();
            let in_order = |(place, (topic, mut ruleset)): (usize, (_, Ruleset))| {
                ruleset.topic = Some((place, topic));
                ruleset
            };
            rulesets.map(in_order).collect()
        }
    };
}

// In the order of teaching, which is that of the page's gallery.
bundle! {
    "Heaps: the first impartial games" {
        nim
        subtraction
        kayles
        dawsons_kayles
        dawsons_chess
        octal
        grundys_game
        wythoff
        fibonacci_nim
        nimania
    }
    "Turning coins" {
        turning_turtles
        mock_turtles
        ruler
    }
    "Impartial games on boards and graphs" {
        cram
        chomp
        cookie_cutter
        node_kayles
        arc_kayles
        geography
        elkies_pawns
        impartial
    }
    "The first partisan games" {
        hackenbush
        cutcake
        maundy_cake
        ski_jumps
        domineering
        toads_and_frogs
        toppling_dominoes
        partisan_subtraction
    }
    "More partisan games" {
        col
        snort
        clobber
        amazons
        konane
        elephants_and_rhinos
        fission
        placement
        nogo
        graph_nogo
    }
    "Games won by a goal" {
        tic_tac_toe
        in_a_row
        connect_four
        hex
        rex
        adjacent_hex
        breakthrough
        atropos
        tsuro
        equations
    }
    "Games that loop" {
        pong_hau_ki
        mu_torere
        three_mens_morris
        l_game
        chase
        backsliding_toads_and_frogs
        fox_and_geese
        quixo
        dobutsu_shogi
        oshi
        constraint_logic
    }
    "Games won on points" {
        dots_and_boxes
        kalah
    }
    "Puzzles" {
        krypto
    }
}

/// Heaps under a rule that has a code. All such rules share the solvers that are compiled for codes.
fn coded(rule: impl HeapRule, heaps: &str) -> Result<Position> {
    let code = rule.code().expect("these rules have codes");
    Ok(Position::heaps(code.clone(), numbers(heaps)?)
        .saved_as::<Vec<u64>>(&format!("octal({code})")))
}
