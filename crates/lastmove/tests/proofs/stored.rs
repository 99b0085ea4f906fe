//! Files of certificates.

use std::{fs, path::Path};

use lastmove::{
    ExtraTurns, FileError, Spent,
    prelude::*,
    proof::{Answer, Certificate, Form, Hook},
};

fn take_away() -> SumOf<impl Game<Position = u8>> {
    SumOf(from_fn(|&heap: &u8| heap.saturating_sub(3)..heap))
}

/// Left takes one counter, and Right takes two.
fn unequal() -> impl Partisan<Position = u8> {
    partisan_from_fn(|&heap: &u8, player| heap.checked_sub(1 + player as u8))
}

fn with_extra_turns() -> impl ScoringGame<Position = u8> {
    ExtraTurns::new(take_away().0, |_, &child| child % 5 == 2)
}

fn load<P: std::hash::Hash + Eq + serde::Serialize + serde::de::DeserializeOwned, A: Answer>(
    folder: &Path,
    name: &str,
) -> Certificate<P, A> {
    Certificate::load(folder.join(format!("{name}-v1.certificate")), &Budget::default()).unwrap()
}

#[test]
fn every_kind_reads_back_and_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(format!("{name}-v1.certificate"));
    VerdictSolver::new(Misere(take_away()))
        .certify(&vec![4, 5])
        .unwrap()
        .save(path("verdict"))
        .unwrap();
    GrundySolver::new(take_away())
        .certify_relying_on(&vec![9, 6], &[Hook::Parts])
        .unwrap()
        .save(path("nimber"))
        .unwrap();
    OutcomeSolver::new(unequal()).certify(&8).unwrap().save(path("outcome")).unwrap();
    ValueSolver::new(unequal()).certify(&2).unwrap().save(path("value")).unwrap();
    MarginSolver::new(with_extra_turns()).certify(&9).unwrap().save(path("margin")).unwrap();

    let budget = &Budget::default();
    for folder in [folder.path(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")] {
        let misere = Misere(take_away());
        assert_eq!(
            load::<_, Verdict>(folder, "verdict").verify(&misere, budget).ok(),
            verdict(&misere, &vec![4, 5]).ok()
        );
        let nimber = load::<Vec<u8>, Nimber>(folder, "nimber");
        assert_eq!((nimber.start(), nimber.relies_on()), (&vec![9, 6], &[Hook::Parts][..]));
        assert_eq!(nimber.verify(&take_away(), budget), Ok(Nimber::new(3)));
        assert_eq!(
            load::<_, Outcome>(folder, "outcome").verify(&unequal(), budget).ok(),
            outcome(&unequal(), &8).ok()
        );
        let form = load::<_, Form>(folder, "value").verify(&unequal(), budget).unwrap();
        assert_eq!(value(&form, &form.root()).unwrap().to_string(), "{1|0}");
        assert_eq!(
            load::<_, Score>(folder, "margin").verify(&with_extra_turns(), budget),
            Ok(Score::WIN)
        );
    }
}

#[test]
fn a_wrong_or_damaged_file_is_refused_and_spared() {
    let folder = tempfile::tempdir().unwrap();
    let (path, budget) = (&folder.path().join("file"), &Budget::default());
    let certificate = OutcomeSolver::new(unequal()).certify(&8).unwrap();
    fs::write(path, "mine").unwrap();
    assert!(matches!(certificate.save(path), Err(FileError::OtherKind { .. })));
    assert!(matches!(
        Certificate::<u8, Outcome>::load(path, budget),
        Err(FileError::OtherKind { .. })
    ));
    assert_eq!(fs::read(path).unwrap(), b"mine");

    fs::remove_file(path).unwrap();
    (0..2).for_each(|_| certificate.save(path).unwrap());
    let error = Certificate::<u8, Nimber>::load(path, budget).unwrap_err();
    assert_eq!(error.to_string(), "this is a certificate of an outcome, and not of a nimber");
    assert!(matches!(
        Certificate::<(u8, u8), Outcome>::load(path, budget),
        Err(FileError::OtherGame { .. })
    ));
    let whole = fs::read(path).unwrap();
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        for damaged in [&whole[..place], &flipped] {
            fs::write(path, damaged).unwrap();
            assert!(Certificate::<u8, Outcome>::load(path, budget).is_err());
        }
    }
}

#[test]
fn a_small_file_cannot_outgrow_the_budget() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("file");
    let stuck = from_fn(|_: &Vec<u8>| None);
    VerdictSolver::new(stuck).certify(&vec![0; 4 << 20]).unwrap().save(path).unwrap();
    assert!(path.metadata().unwrap().len() < 1 << 16);
    let loaded =
        Certificate::<Vec<u8>, Verdict>::load(path, &Budget::default().with_memory(1 << 20));
    assert!(
        matches!(loaded, Err(FileError::Budget(error)) if error.spent() == Spent::Memory(1 << 20))
    );
}
