//! Every parser and loader, on good input with random damage. Each must refuse it, or give something
//! sound. Set `PROPTEST_CASES` for a longer run.

use std::{
    fmt::{Debug, Display},
    path::PathBuf,
    str::FromStr,
    time::Duration,
};

use lastmove::{
    games::{grid::*, *},
    graph::IndexedLabelling,
    impartial::heap::{HeapSolver, TakeAndBreak},
    partisan::Expression,
    prelude::*,
};
use lastmove_core::internal::archive::Format;
use proptest::{collection::vec, prelude::*, sample::Index};

const PIECES: [&str; 40] = [
    "",
    "0",
    "1",
    "9",
    "64",
    "4294967296",
    "18446744073709551615",
    "-",
    "+",
    "*",
    "^",
    "v",
    "|",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<",
    ",",
    ";",
    ".",
    "/",
    "x",
    "o",
    "#",
    "\"",
    "\\",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "é",
    "±",
    "->",
    "null",
    "\u{feff}",
    "=",
];

fn mangled(seeds: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edits = vec((any::<Index>(), 0..3usize, prop::sample::select(&PIECES[..])), 0..4);
    (prop::sample::select(seeds), edits).prop_map(|(seed, edits)| {
        let mut text: Vec<char> = seed.chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..(start + removed).min(text.len()), piece.chars());
        }
        String::from_iter(text)
    })
}

fn small_budget() -> Budget {
    Budget::default().with_steps(20_000).with_memory(64 << 20)
}

/// What parses must print, and read back as itself.
fn read_back<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(
    text: &str,
) -> Option<T> {
    let parsed: T =
        text.parse().inspect_err(|error| assert!(!format!("{error}").is_empty())).ok()?;
    assert_eq!(parsed.to_string().parse::<T>().unwrap(), parsed);
    Some(parsed)
}

fn plays<G: Game>(game: G, position: Option<G::Position>) {
    let Some(position) = position else { return };
    let (_, _) = (game.known_verdict(&position), game.representative(position.clone()));
    assert_eq!(
        game.candidates(&position).next().is_some(),
        game.children(&position).next().is_some()
    );
    game.children(&position).take(3).for_each(|child| drop(game.move_name(&position, &child)));
}

/// Changes some bytes of one section, and writes a checksum that fits.
fn forged<const N: usize>(
    format: Format,
    fixture: &str,
    edits: &[(Index, Index, Option<u8>)],
) -> PathBuf {
    let mut sections =
        format.load::<N>(&PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(fixture)).unwrap();
    for (section, place, byte) in edits {
        let section = section.get_mut(&mut sections);
        let place = place.index(section.len() + 1);
        match (byte, section.get_mut(place)) {
            (Some(byte), Some(old)) => *old = *byte,
            (Some(byte), None) => section.push(*byte),
            (None, _) => section.truncate(place),
        }
    }
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("forged-{fixture}"));
    format.save(&path, &sections.each_ref().map(Vec::as_slice)).unwrap();
    path
}

fn edits() -> impl Strategy<Value = Vec<(Index, Index, Option<u8>)>> {
    vec((any::<Index>(), any::<Index>(), prop::option::weighted(0.9, any::<u8>())), 1..4)
}

proptest! {
    #[test]
    fn expressions(text in mangled(&["{3||2|-1/2*}+^[2]", "-1/2^3*2 - +-{1,1*}", "cool(heat(*2,1),0.25)", "3Tiny(2)+v<3>", "atomic_weight({0|^*})", "reduced({1*|v})"])) {
        let Ok(expression) = text.parse::<Expression>() else { return Ok(()) };
        let budget = small_budget();
        if let Ok(value) = expression.evaluate(&budget) && value.within(&budget).birthday().is_ok_and(|day| day < Dyadic::from(12)) {
            prop_assert_eq!(value.to_string().parse::<Value>()?, value.clone());
            prop_assert_eq!(expression.tree(&budget).map(|tree| tree.value().clone()).unwrap_or(value.clone()), value);
        }
    }

    #[test]
    fn positions(text in mangled(&["3x3", "x.o|.x.|o..", "x.|..,o,a1", "xxxxoooo.,x,1", "xoox.,x", "TT.FF", "A.b|.Cc", "..#|..."])) {
        plays(Cram, read_back::<Region>(&text));
        plays(InARow::TIC_TAC_TOE, read_back::<Board>(&text));
        plays(Turns(NoGo), read_back::<Board>(&text).filter(|board| board.count(Cell::Empty) < 99).map(|board| (board, Player::Left)));
        plays(Turns(ToadsAndFrogs), read_back::<Strip>(&text).map(|strip| (strip, Player::Left)));
        plays(Hex, read_back(&text));
        plays(AdjacentHex, read_back(&text));
        plays(MuTorere::new(), read_back(&text));
        plays(PongHauKi, read_back(&text));
        plays(ThreeMensMorris, read_back(&text));
        plays(Quixo::new(3)?, read_back(&text));
        plays(Oshi::default(), text.parse().ok());
    }

    #[test]
    fn codes(text in mangled(&["0.77", "4.3F", "0.30[03]", "C.V"])) {
        if let Some(code) = read_back::<TakeAndBreak>(&text) {
            let _ = HeapSolver::new(code).with_budget(small_budget()).winning_move(&[u64::MAX, 70]);
        }
    }

    #[test]
    fn graph_files(text in mangled(&["from,to\na,b\n\"b c\",a\n", "digraph g { a -> {b c} [x=\"y\"]; subgraph { c -> <d> } /* e */ }", "0 1 {'w': 2}\n# c\n2\n"]), tail in vec(any::<u8>(), 0..2)) {
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), utf16] {
            if let Ok(game) = GraphGame::from_bytes(&[bytes, tail.clone()].concat()) {
                prop_assert!(game.positions().flat_map(|name| Vec::from_iter(game.children(&name))).all(|child| game.position(&child).is_some()));
            }
        }
    }

    #[test]
    fn labellings(edits in edits()) {
        let game = Quixo::new(2)?;
        lastmove::graph::label_all(&game)?.save(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("quixo2.labels"))?;
        if let Ok(labelling) = IndexedLabelling::load(&game, forged::<8>(Format { kind: "labelling", version: 1 }, "quixo2.labels", &edits)) {
            prop_assert_eq!(labelling.verdict(&game.start()), label(&game, &game.start())?.verdict(&game.start()));
        }
    }

    #[test]
    fn checkpoints(edits in edits()) {
        let open = |path| HeapSolver::new("0.6".parse::<TakeAndBreak>().unwrap()).with_budget(small_budget().with_steps(1 << 20)).with_checkpoint(path, Duration::MAX);
        open(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("officers.heap"))?.nimber(900)?;
        if let Ok(mut solver) = open(forged::<2>(Format { kind: "heap checkpoint", version: 1 }, "officers.heap", &edits)) {
            let _ = solver.winning_move(&[950, 600]);
        }
    }
}

#[cfg(feature = "serde")]
proptest! {
    #[test]
    fn stored_values(seed in prop::sample::select(&["{3||2|-1/2*}", "+-{1,^*2}", "Tiny(1/2)"][..]), edits in vec((any::<Index>(), prop::sample::select(&PIECES[..11])), 1..4)) {
        let mut text = serde_json::to_string(&seed.parse::<Value>()?)?;
        for (place, piece) in edits {
            let digits: Vec<_> = text.match_indices(|symbol: char| symbol.is_ascii_digit()).map(|(index, _)| index).collect();
            let index = *place.get(&digits);
            text.replace_range(index..=index, piece);
        }
        if let Ok(value) = serde_json::from_str::<Value>(&text) && value.within(&small_budget()).birthday().is_ok_and(|day| day < Dyadic::from(99)) {
            prop_assert_eq!(Value::new(value.options(Player::Left), value.options(Player::Right)), value);
        }
    }
}
