//! A morning's research on a new game: write it, check its laws, sweep it, find the period, save the
//! table and resume.
//!
//! `cargo run -p lastmove --example research --features proptest,serde`

use lastmove::{
    conjecture_period,
    impartial::GrundySolver,
    prelude::*,
    sweep::{Axis, Format, Sweep},
    testing::check_game,
};

/// Lay a domino on two free cells of a strip. A position lists the lengths of the free runs.
struct StripCram;

impl Game for StripCram {
    type Position = Vec<u32>;

    fn children(&self, runs: &Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
        runs.iter().enumerate().flat_map(move |(index, &length)| {
            (0..length / 2).map(move |before| {
                [&runs[..index], &[before, length - before - 2], &runs[index + 1..]].concat()
            })
        })
    }

    /// A domino lies in one run, so each run is a game by itself.
    fn parts(&self, runs: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
        runs.into_iter().map(|length| vec![length])
    }
}

/// A saved table opens only under the same name. Change it whenever the rules change.
const RULES: &str = "strip cram";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Solvers check the hooks at a sample of positions. This checks all that a small start can reach.
    println!("The hooks hold at {} positions.\n", check_game(&StripCram, [vec![10]])?);

    // One solver serves the whole table.
    let mut solver = GrundySolver::new(StripCram);
    let table =
        Sweep::over(Axis::new("length", 0..=9), |&length| Ok(solver.grundy(&vec![length])?))?;
    println!("{}", table.display(Format::Markdown));
    table.check()?;

    let nimbers =
        (0..200).map(|length| solver.grundy(&vec![length])).collect::<Result<Vec<_>, _>>()?;
    let period = conjecture_period(&nimbers, &Budget::default())?.ok_or("no period shows yet")?;
    println!(
        "The nimbers seem to have period {} from length {}, on the evidence of {} terms.",
        period.length(),
        period.preperiod(),
        period.terms_confirmed()
    );

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("strip-cram.table");
    solver.save(&path, RULES)?;

    // Another day, with a budget that could never start from nothing, the conjecture is put to a test.
    let mut later = GrundySolver::new(StripCram);
    later.load(&path, RULES)?;
    let mut later = later.with_budget(Budget::default().with_positions(20));
    let nimber = later.grundy(&vec![210])?;
    assert_eq!(nimber, nimbers[210 - period.length()]);
    println!("A strip of 210 is {nimber}, as that predicts.");
    Ok(())
}

#[test]
fn the_conjecture_stands() {
    main().unwrap();
}
