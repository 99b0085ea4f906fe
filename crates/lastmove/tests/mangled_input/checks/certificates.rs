//! Certificates that have been changed, compressed again and given a checksum that fits.
//!
//! Checking one must end with no panic, and any answer that it gives must be the true one.

use std::path::Path;

use lastmove::catalogue::{
    Question,
    internal::{Asked, Proof},
};
use lastmove::proof::Hook;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

use super::{Forgery, Kind, catalogue::CATALOGUE, edit, small_budget};

pub(super) const KINDS: &[Kind] = &[Kind {
    seeds: &[
        "0b4\x01", "1b2\0", "2b5~", "3b2\x02", "4b3\x01", "5b7\x03", "6b1\0", "7b6\x01", "8a3\x02",
        "9b8\0",
    ],
    check: certificate,
}];

/// The first byte chooses the problem. Between them they have every kind of answer and of claim.
fn certificate(bytes: &[u8]) {
    let problems = [
        ("domineering(2x3)", Asked::Value),
        ("cram(2x5)", Asked::Value),
        ("kayles(6)", Asked::Winner),
        ("hex(2x2)", Asked::Winner),
        ("tic_tac_toe(xo.|.x.|..o)", Asked::Winner),
        ("clobber(2x2)", Asked::Winner),
        ("domineering(2x2) - nogo(1x3) + 1/2", Asked::Winner),
        ("nim(2,3)", Asked::MisereWinner),
        ("kalah(2,1)", Asked::Winner),
        ("atropos(2)", Asked::Winner),
    ];
    let [choice, edits @ ..] = bytes else { return };
    let (text, asked) = problems[usize::from(*choice) % problems.len()];
    let (budget, hooks) = (&small_budget(), &[Hook::Representative, Hook::Parts]);
    let problem = &CATALOGUE.read(text, budget).unwrap();
    let prove = |asked| match asked {
        Asked::Value => Proof::of_value(problem, hooks, budget)?.1,
        Asked::Winner => Proof::of_winner(problem, Question::new(), hooks, budget)?.1,
        Asked::MisereWinner => {
            Proof::of_winner(problem, Question::new().with_misere_play(), hooks, budget)?.1
        }
    };
    let write = |path: &Path| prove(asked).unwrap().write(path).unwrap();
    let (format, forgery) = Forgery::written("certificate", write);
    let [note, deflated, _] = format.load(&forgery.0).unwrap();
    let mut sections = [decompress_to_vec(&deflated).unwrap(), note];
    edit(&mut sections, edits);
    format.save(&forgery.0, &[&sections[1], &compress_to_vec(&sections[0], 1), &[]]).unwrap();

    let Ok(forged) = Proof::read(&forgery.0, budget) else { return };
    let Ok(found) = forged.verify(problem, budget) else { return };
    let right = prove(forged.asked).unwrap().verify(problem, budget).unwrap();
    let [found, right] = [found, right].map(|it| (it.value, it.outcome, it.verdict, it.margin));
    assert_eq!(found, right);
}
