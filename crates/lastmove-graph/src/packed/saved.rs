//! The labels of packed positions, read from their files as they are wanted.

use std::{fmt, io, path::Path, sync::OnceLock};

use lastmove_core::{
    Budget, FileError, Game, Verdict, internal::archive::unsuitable, solver::Meter,
};

use super::{
    audit::{Audit, refusal},
    file::{Identity, Phase, TableFile, Totals, is_for_rules, share_path, with_suffix},
    key::{Key, SHARDS, Width},
    rules::{Classes, Rules, fingerprint},
    shard::Shard,
    team::Member,
};
use crate::Label;

/// Labels that a [`PackedLabelling`](super::PackedLabelling) has saved, or that the processes of a cluster have.
///
/// Opening reads about a million labels, or a 256th of one file if that is more. A query reads the 256th that it needs,
/// and keeps it for later queries. So a few questions can be put to a table that is far larger than memory.
///
/// ```
/// use lastmove_graph::{Game, Label, PackedSolver, SavedPackedLabelling};
/// # struct Clock;
/// # impl Game for Clock {
/// #     type Position = u8;
/// #     fn children(&self, &hour: &u8) -> impl Iterator<Item = u8> {
/// #         [2, 5].map(|step| (hour + step) % 12).into_iter().filter(move |_| hour != 0)
/// #     }
/// #     fn packed(&self, &hour: &u8) -> Option<u128> { Some(hour.into()) }
/// #     fn unpacked(&self, number: u128) -> Option<u8> { number.try_into().ok() }
/// # }
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("clock.labels");
///
/// PackedSolver::new(Clock).label(&7)?.save(&path, "clock")?;
///
/// let saved = SavedPackedLabelling::open(Clock, &path, "clock")?;
/// assert_eq!(saved.label(&10)?, Some(Label::Won { plies: 1 }));
/// assert_eq!(saved.best_move(&10)?, Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedPackedLabelling<G> {
    classes: Classes<G>,
    totals: Totals,
    shares: Box<dyn Lookup>,
}

/// Opening reads shards until it has so many labels.
const READ_AT_ONCE: usize = 1 << 20;

trait Lookup: Send + Sync {
    /// Reads the first shards, and checks them together.
    fn check(&self, rules: &dyn Rules) -> Result<(), FileError>;

    fn label(&self, number: u128, rules: &dyn Rules) -> Result<Option<Label>, FileError>;
}

/// A process's file, with the shards that have been read from it.
struct OpenShare<K> {
    file: TableFile,
    shards: Vec<OnceLock<Shard<K>>>,
}

impl<K: Key> Lookup for Vec<OpenShare<K>> {
    fn check(&self, rules: &dyn Rules) -> Result<(), FileError> {
        let budget = Budget::unlimited();
        let meter = &mut Meter::new(&budget);
        let mut read = Vec::new();
        let mut count = 0;
        for (index, share) in
            (0..SHARDS).flat_map(|index| self.iter().map(move |share| (index, share)))
        {
            // A damaged shard fails only the queries that need it.
            if count < READ_AT_ONCE
                && let Ok((shard, _)) = share.file.shard(index, meter)
            {
                count += shard.key_count();
                read.push(share.shards[index].get_or_init(|| shard));
            }
        }
        audit(self, rules, &read, 1)
    }

    fn label(&self, number: u128, rules: &dyn Rules) -> Result<Option<Label>, FileError> {
        let Some(key) = K::of(number) else { return Ok(None) };
        let share = &self[key.owner(self.len())];
        let kept = &share.shards[key.shard()];
        if let Some(shard) = kept.get() {
            return Ok(shard.label_of(key));
        }
        let (shard, _) = share.file.shard(key.shard(), &mut Meter::new(&Budget::unlimited()))?;
        audit(self, rules, &[&shard], SHARDS as u64)?;
        Ok(kept.get_or_init(|| shard).label_of(key))
    }
}

fn audit<K: Key>(
    shares: &[OpenShare<K>],
    rules: &dyn Rules,
    shards: &[&Shard<K>],
    portions: u64,
) -> Result<(), FileError> {
    let shard_for = |key: K| shares[key.owner(shares.len())].shards[key.shard()].get();
    Audit { rules, horizon: u32::MAX, shard_for: &shard_for }.check(
        shards,
        portions,
        &mut Meter::new(&Budget::default()),
    )
}

fn lookup<K: Key>(files: Vec<TableFile>) -> Box<dyn Lookup> {
    let unread =
        |file| OpenShare::<K> { file, shards: (0..SHARDS).map(|_| OnceLock::new()).collect() };
    Box::new(Vec::from_iter(files.into_iter().map(unread)))
}

/// Says which share an error is about.
fn in_share(error: FileError, path: &Path) -> FileError {
    let share = path.display();
    match error {
        FileError::Io(error) => {
            io::Error::new(error.kind(), format!("the share {share}: {error}")).into()
        }
        error => unsuitable(format!("the share {share} does not belong: {error}")),
    }
}

/// The file at `path`, or if there is none then the first share of that name.
fn open_first(path: &Path) -> Result<TableFile, FileError> {
    let first = with_suffix(path, 0);
    let name = first.display();
    match TableFile::open_if_there(path)? {
        Some(file) if file.header.member.processes > 1 => Err(unsuitable(
            "this is one share of several; leave off its number to open them together",
        )),
        Some(_) if TableFile::open(&first).is_ok() => Err(unsuitable(format!(
            "{name} is there too, from a cluster; move one of the two labellings away"
        ))),
        Some(file) => Ok(file),
        None => TableFile::open_if_there(&first)
            .map_err(|error| in_share(error, &first))?
            .ok_or_else(|| {
                io::Error::new(
                    io::ErrorKind::NotFound,
                    format!("there is no such file, and no share {name}"),
                )
                .into()
            }),
    }
}

/// Checks that `first` is for these rules, and opens the other shares beside it.
fn open_all(
    first: TableFile,
    path: &Path,
    name: &str,
    rules: &dyn Rules,
) -> Result<(Totals, Box<dyn Lookup>), FileError> {
    let header = first.header.clone();
    let member = |process| Member { process, ..header.member };
    // The name comes first, so that a game is not asked to unpack another's number.
    header.check(name, header.identity, member(0))?;
    let fingerprint =
        fingerprint(rules, header.identity.start, &mut Meter::new(&Budget::default()))
            .map_err(refusal)?;
    header.check(name, Identity { fingerprint, ..header.identity }, member(0))?;
    let Phase::Finished(totals) = header.phase else {
        return Err(unsuitable("this is a checkpoint of unfinished work; resume from it first"));
    };
    let mut files = vec![first];
    for member in (1..header.member.processes).map(member) {
        let path = share_path(path, member);
        let file = TableFile::open(&path).and_then(|file| {
            file.header.check(name, header.identity, member)?;
            if (file.header.phase, file.header.width) != (header.phase, header.width) {
                return Err(unsuitable("it is unfinished, or has other totals"));
            }
            Ok(file)
        });
        files.push(file.map_err(|error| in_share(error, &path))?);
    }
    let shares =
        if header.width == Width::Narrow { lookup::<u64>(files) } else { lookup::<u128>(files) };
    shares.check(rules)?;
    Ok((totals, shares))
}

impl<G: Game + Sync> SavedPackedLabelling<G> {
    /// Opens the file at `path`. If there is none, it opens the shares that a cluster saved under that name, which are
    /// `path.0`, `path.1` and so on.
    ///
    /// # Errors
    /// If a file is missing, cut short or unfinished, or is for another game. The file must match the name of the
    /// `rules`, and a fingerprint of the moves in some fixed plays from the start. The labels that are read are checked
    /// too: every ending among them, and a sample of the rest against their children's. That can miss a change to a few
    /// positions of a large table.
    pub fn open(game: G, path: impl AsRef<Path>, rules: &str) -> Result<Self, FileError> {
        let first = open_first(path.as_ref())?;
        let classes = Classes { game, symmetry: first.header.identity.symmetry };
        let (totals, shares) = open_all(first, path.as_ref(), rules, &classes)?;
        Ok(Self { classes, totals, shares })
    }

    /// The game that was labelled.
    pub fn game(&self) -> &G {
        &self.classes.game
    }

    /// The label of `position` for the mover, or `None` if it was not reached.
    ///
    /// # Errors
    /// If the part of a file that holds it cannot be read, is damaged, or is not true of the rules.
    pub fn label(&self, position: &G::Position) -> Result<Option<Label>, FileError> {
        self.classes
            .queried(position)
            .map_or(Ok(None), |number| self.shares.label(number, &self.classes))
    }

    /// The result of `position` for the mover, or `None` if it was not reached.
    ///
    /// # Errors
    /// As for [`label`](Self::label).
    pub fn verdict(&self, position: &G::Position) -> Result<Option<Verdict>, FileError> {
        Ok(self.label(position)?.map(Label::verdict))
    }

    /// The child that wins soonest, keeps the draw, or loses latest. It is `None` if `position` has no children or was
    /// not reached.
    ///
    /// # Errors
    /// As for [`label`](Self::label).
    pub fn best_move(&self, position: &G::Position) -> Result<Option<G::Position>, FileError> {
        self.classes.best_move(position, |number| self.shares.label(number, &self.classes))
    }

    /// How many positions were stored.
    pub fn position_count(&self) -> u64 {
        self.totals.position_count()
    }

    /// How many of them have this result for the mover.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.totals.count(verdict)
    }

    /// The greatest distance of a won or lost position, if there is one.
    pub fn most_plies(&self) -> Option<u32> {
        self.totals.most_plies()
    }
}

impl SavedPackedLabelling<()> {
    pub(crate) fn is_saved_in(path: &Path, rules: &str) -> bool {
        is_for_rules(path, rules)
    }
}

impl<G> fmt::Debug for SavedPackedLabelling<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedPackedLabelling")
            .field("symmetry", &self.classes.symmetry)
            .field("totals", &self.totals)
            .finish_non_exhaustive()
    }
}
