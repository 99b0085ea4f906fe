//! Labelling and repeat rules.

mod measure;

use std::time::{Duration, Instant};

use criterion::Criterion;
use lastmove::{
    Score, from_fn,
    games::{Go, GoPosition, MuTorere, go::KoRule},
    graph::Explorer,
    prelude::*,
    repeat::{Census, RepeatSolver},
};
use measure::measure;

fn main() {
    // Too slow to repeat ten times, so this runs once, and only when it is asked for by name.
    if std::env::args().any(|argument| argument == "random-digraphs") {
        return [60, 80].into_iter().for_each(random_digraphs);
    }
    let criterion = &mut Criterion::default().configure_from_args();
    mu_torere(criterion);
    go(criterion);
    for (positions, drawn) in [(5, 4_017_565), (6, 5_542_596_726)] {
        measure(criterion, "census", &format!("{positions} positions"), || {
            let counts = Census::new(positions).run().unwrap();
            assert_eq!((counts.drawn(), counts.changed()), (drawn, 0));
            counts.won() + counts.lost() + counts.drawn()
        });
    }
    measure(criterion, "label-by-index", "quixo 4x4", || {
        let game = lastmove::games::Quixo::new(4).unwrap();
        assert_eq!(label_all(&game).unwrap().label(&game.start()), Some(Label::Won { plies: 21 }));
        game.index_count()
    });
    criterion.final_summary();
}

fn mu_torere(criterion: &mut Criterion) {
    let game = MuTorere::new();
    let labelling = || Explorer::new(game).label(game.positions()).unwrap();
    measure(criterion, "mu_torere", "label", || {
        let labelling = labelling();
        assert_eq!(labelling.count(Verdict::Draw), 892);
        labelling.graph().position_count() as u64
    });
    measure(criterion, "mu_torere", "certify the drawn starts", || {
        let (labelling, mut solver) =
            (labelling(), RepeatSolver::new(game, RepeatRule::refusal(Limit::TWO)));
        let drawn = labelling.iter().filter(|(_, label)| *label == Label::Drawn);
        let proved: Vec<_> = drawn
            .map(|(start, _)| {
                solver
                    .solve(start)
                    .unwrap()
                    .certificate()
                    .unwrap()
                    .verify(&game, &Budget::default())
                    .unwrap()
            })
            .collect();
        let wins = proved.iter().filter(|&&verdict| verdict == Verdict::Win).count();
        assert_eq!((wins, proved.len() - wins), (716, 176));
        proved.len() as u64
    });
}

fn go(criterion: &mut Criterion) {
    for (size, points) in [
        ("2x2", 1),
        ("1x5", 0),
        ("1x6", 1),
        ("1x7", 2),
        ("2x3", 0),
        ("1x8", 3),
        ("1x9", 0),
        ("2x4", 8),
        ("3x3", 9),
    ] {
        let start = GoPosition::new(size.parse().unwrap(), Player::Left).unwrap();
        measure(criterion, "go under all four superko rules", size, || {
            let mut states = 0;
            for go in [Go::new(), Go::new().with_suicide()] {
                for rule in [KoRule::PositionalSuperko, KoRule::SituationalSuperko] {
                    let solution =
                        RepeatSolver::new(go, rule.into()).solve_for_score(&start).unwrap();
                    assert_eq!(solution.score(), Score::points(points));
                    states += solution.states_stored();
                }
            }
            states
        });
    }
}

/// Refusal at limit 2 on nine digraphs in which each vertex has three random children.
fn random_digraphs(size: usize) {
    let budget = Budget::unlimited().with_memory(8 << 30).with_time(Duration::from_secs(65));
    let mut seconds: Vec<f64> = (0..9)
        .map(|seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let children: Vec<_> = (0..size)
                .map(|vertex| random.choose_multiple((0..size).filter(|&other| other != vertex), 3))
                .collect();
            let game = from_fn(|&vertex: &usize| children[vertex].clone());
            let started = Instant::now();
            let solution = RepeatSolver::new(game, RepeatRule::refusal(Limit::TWO))
                .with_budget(budget.clone())
                .solve(&0);
            let seconds = started.elapsed().as_secs_f64();
            match solution {
                Ok(found) => println!(
                    "{size} vertices, seed {seed}: {}, {} states, {seconds:.2} s",
                    found.verdict(),
                    found.states_stored()
                ),
                Err(error) => println!("{size} vertices, seed {seed}: {error}"),
            }
            seconds
        })
        .collect();
    seconds.sort_by(f64::total_cmp);
    println!("{size} vertices: median {:.2} s", seconds[seconds.len() / 2]);
}
