//! Files of certificates.
//!
//! A file is an [`archive`] of the kind `certificate`. Version 1 has a note, which only the catalogue writes; then a section for
//! each certificate, compressed by DEFLATE; and then an empty section. The library's `save` writes one certificate.
//!
//! A certificate is made of the numbers and byte strings of a [`Writer`]. A position is written by a [`Codec`].
//!
//! | Field | As |
//! |---|---|
//! | The kind of answer | 0 a verdict, 1 an outcome, 2 a nimber, 3 a value, 4 a margin, 5 a result under normal play |
//! | The hooks | 1 for `representative`, plus 2 for `parts` |
//! | The answer | A verdict: 0 loss, 1 draw, 2 win. An outcome: 0 Left, 1 Right, 2 next, 3 previous. Normal play: 0 loss, 1 win. A nimber: its heap. A margin: as [`score_as_number`] gives it. A value: how many positions, and for each, for Left and then Right, how many options and their places |
//! | The start | A position |
//! | Each claim, for a nimber or normal play | The part, and its nimber |
//! | Each claim, for any other answer | The position; 1 for a lower bound, plus 2 if Right is to move, plus 4 times the place in the value; the margin |

use std::{hash::Hash, io, path::Path};

use lastmove_core::{
    Budget, FileError, Nimber, Outcome, Player, Score, Spent, Verdict,
    internal::{
        archive::{Format, damaged, other_game, other_kind, unsuitable},
        estimated_bytes,
        saved::{Codec, Postcard, Reader, Writer},
        score_as_number, score_from_number,
    },
    solver::{Held, Meter},
};
use miniz_oxide::{
    deflate::compress_to_vec,
    inflate::{TINFLStatus, decompress_to_vec_with_limit},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Answer, Certificate, Form, Hook, NormalPlay,
    certificate::Claims,
    check::{bounds::Bound, rules::State},
    form::form,
};

const FORMAT: Format = Format { kind: "certificate", version: 1 };
/// Of DEFLATE's levels, from 1 to 10. A higher one takes longer than the proof.
const LEVEL: u8 = 3;
const HOOKS: [Hook; 2] = [Hook::Representative, Hook::Parts];
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
const OUTCOMES: [Outcome; 4] = [Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous];

impl<P: Eq + Hash + Serialize + DeserializeOwned, A: Answer> Certificate<P, A> {
    /// Writes it to a compressed file, which takes a few bytes for each claim. It needs the `serde` feature.
    ///
    /// ```
    /// use lastmove_proof::{Budget, Certificate, Verdict, from_fn};
    /// use lastmove_search::VerdictSolver;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("proof");
    /// let game = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
    /// VerdictSolver::new(game).certify(&100)?.save(&path)?;
    ///
    /// let budget = Budget::default();
    /// let certificate = Certificate::<u32, Verdict>::load(&path, &budget)?;
    /// assert_eq!((*certificate.start(), certificate.verify(&game, &budget)?), (100, Verdict::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or a position does not read back from postcard's format. A file of another kind is refused and
    /// left as it is.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let has_contents = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if has_contents && !CertificateFile::is_at(path) {
            return Err(other_kind(FORMAT.kind));
        }
        let stored = Stored::new(self, &Postcard, &mut Meter::new(&Budget::unlimited()))?;
        CertificateFile { note: Writer::default(), certificates: vec![stored] }.write(path)
    }

    /// Reads what [`save`](Self::save) wrote. That proves nothing yet: `verify` it.
    ///
    /// The checker lists the moves at every position in the file, so `P`'s `Deserialize` should refuse any that the rules cannot take.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or has another kind of answer or position; or if the budget runs out.
    pub fn load(path: impl AsRef<Path>, budget: &Budget) -> Result<Self, FileError> {
        let meter = &mut Meter::new(budget);
        match &CertificateFile::read(path.as_ref(), meter)?.certificates[..] {
            [only] => only.open(&Postcard, meter),
            all => Err(unsuitable(format!("the file has {} certificates, and not one", all.len()))),
        }
    }
}

/// The certificates of one file.
#[derive(Debug, Default)]
pub struct CertificateFile {
    pub note: Writer,
    pub certificates: Vec<Stored>,
}

impl CertificateFile {
    /// Whether the file begins as one of these does, in any version.
    pub fn is_at(path: &Path) -> bool {
        let opening = || FORMAT.load_until(path, |_| true);
        path.is_file()
            && matches!(
                opening(),
                Ok(_) | Err(FileError::Damaged { .. } | FileError::Version { .. })
            )
    }

    pub fn read(path: &Path, meter: &mut Meter<'_>) -> Result<Self, FileError> {
        // Only a regular file has a length that can be checked against the budget beforehand.
        let found = path.metadata()?;
        if !found.is_file() {
            return Err(io::Error::other("a certificate must be a regular file").into());
        }
        // A section of one byte takes nine in the file, and more in memory.
        let _file =
            meter.hold(found.len().saturating_mul(8).try_into().unwrap_or(isize::MAX as usize))?;
        let mut sections = FORMAT
            .load_until(path, |sections| matches!(sections, [_, .., last] if last.is_empty()))?;
        sections.pop();
        let mut sections = sections.into_iter();
        let note = sections.next().unwrap_or_default().into();
        let certificates =
            sections.map(|section| Stored::inflate(&section, meter)).collect::<Result<_, _>>()?;
        Ok(Self { note, certificates })
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let deflated = Vec::from_iter(
            self.certificates.iter().map(|it| compress_to_vec(it.bytes.as_ref(), LEVEL)),
        );
        let sections = [self.note.as_ref()].into_iter().chain(deflated.iter().map(Vec::as_slice));
        FORMAT.save(path, &Vec::from_iter(sections.chain([&[][..]])))
    }
}

/// The type of a certificate's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Verdict,
    Outcome,
    Nimber,
    Value,
    Margin,
    NormalPlay,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Verdict, Self::Outcome, Self::Nimber, Self::Value, Self::Margin, Self::NormalPlay];

    fn name(self) -> &'static str {
        ["a verdict", "an outcome", "a nimber", "a value", "a margin", "a result under normal play"]
            [self as usize]
    }
}

/// One certificate as bytes, whatever its types.
#[derive(Debug)]
pub struct Stored {
    bytes: Writer,
    _held: Held,
}

impl Stored {
    pub fn new<P, A: Answer>(
        certificate: &Certificate<P, A>,
        codec: &dyn Codec<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, FileError> {
        let Certificate { start, answer, hooks, claims } = certificate;
        let mut bytes = Writer::default();
        bytes.number(A::KIND as u64)?;
        bytes.number(hooks.iter().map(|&hook| 1 << hook as u64).sum())?;
        answer.write(&mut bytes)?;
        codec.encode(start, &mut bytes)?;
        for (part, nimber) in claims.nimbers() {
            meter.poll()?;
            codec.encode(part, &mut bytes)?;
            nimber.write(&mut bytes)?;
        }
        for (State { position, mover, subtracted }, bound) in claims.bounds() {
            meter.poll()?;
            codec.encode(position, &mut bytes)?;
            let (is_lower, margin) = match bound {
                Bound::AtLeast(least) => (1, least),
                Bound::AtMost(most) => (0, most),
            };
            bytes.number(is_lower + 2 * *mover as u64 + 4 * u64::from(*subtracted))?;
            margin.write(&mut bytes)?;
        }
        Ok(Self { _held: meter.hold(bytes.as_ref().len())?, bytes })
    }

    /// The room doubles until it is enough, and the budget is asked each time.
    fn inflate(section: &[u8], meter: &mut Meter<'_>) -> Result<Self, FileError> {
        let mut room = section.len().saturating_mul(16);
        loop {
            meter.require(room as u64)?;
            match decompress_to_vec_with_limit(section, room) {
                Ok(mut bytes) => {
                    bytes.shrink_to_fit();
                    return Ok(Self { _held: meter.hold(bytes.len())?, bytes: bytes.into() });
                }
                Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                    meter.check()?;
                    room = room.checked_mul(2).ok_or_else(|| meter.fail(Spent::Capacity))?;
                }
                Err(_) => return Err(damaged("a certificate cannot be decompressed")),
            }
        }
    }

    pub fn kind(&self) -> Result<Kind, FileError> {
        self.bytes.reader().one_of(&Kind::ALL).copied()
    }

    pub fn open<P: Hash, A: Answer>(
        &self,
        codec: &dyn Codec<P>,
        meter: &mut Meter<'_>,
    ) -> Result<Certificate<P, A>, FileError> {
        let reader = &mut self.bytes.reader();
        let kind = *reader.one_of(&Kind::ALL)?;
        if kind != A::KIND {
            return Err(unsuitable(format!(
                "this is a certificate of {}, and not of {}",
                kind.name(),
                A::KIND.name()
            )));
        }
        let hooks = reader.one_of(&[&HOOKS[..0], &HOOKS[..1], &HOOKS[1..], &HOOKS[..]])?.to_vec();
        let is_by_nimbers = matches!(kind, Kind::Nimber | Kind::NormalPlay);
        if !is_by_nimbers && hooks.contains(&Hook::Parts) {
            return Err(damaged("only a proof by nimbers can rely on parts"));
        }
        let answer = A::read(reader, meter)?;
        // The checksum has shown that the file is as it was written.
        let start = codec.decode(reader, meter).map_err(|error| match error {
            FileError::Damaged { .. } => {
                other_game("its start is not a position of this one".into())
            }
            other => other,
        })?;
        let (mut nimbers, mut bounds) = (Vec::new(), Vec::new());
        while !reader.is_empty() {
            meter.step()?;
            let position = codec.decode(reader, meter)?;
            meter.allocate(estimated_bytes(&position) as u64)?;
            if is_by_nimbers {
                let nimber = Nimber::read(reader, meter)?;
                meter.push(&mut nimbers, (position, nimber))?;
            } else {
                let tag = reader.number()?;
                let state = State {
                    position,
                    mover: Player::BOTH[(tag / 2 % 2) as usize],
                    subtracted: place(tag / 4)?,
                };
                let bound = if tag % 2 == 1 { Bound::AtLeast } else { Bound::AtMost }(Score::read(
                    reader, meter,
                )?);
                meter.push(&mut bounds, (state, bound))?;
            }
        }
        let claims = if is_by_nimbers { Claims::Nimbers(nimbers) } else { Claims::Bounds(bounds) };
        Ok(Certificate { start, answer, hooks, claims })
    }
}

fn place(number: u64) -> Result<u32, FileError> {
    number.try_into().map_err(|_| damaged("a place in a value is too large"))
}

/// How an answer is written.
#[allow(unreachable_pub, reason = "it seals a public trait")]
pub trait StoredAnswer: Sized {
    const KIND: Kind;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError>;

    fn read(reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<Self, FileError>;
}

impl StoredAnswer for Verdict {
    const KIND: Kind = Kind::Verdict;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(*self as u64)
    }

    fn read(reader: &mut Reader<'_>, _: &mut Meter<'_>) -> Result<Self, FileError> {
        reader.one_of(&VERDICTS).copied()
    }
}

impl StoredAnswer for NormalPlay {
    const KIND: Kind = Kind::NormalPlay;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(*self as u64)
    }

    fn read(reader: &mut Reader<'_>, _: &mut Meter<'_>) -> Result<Self, FileError> {
        reader.one_of(&[Self::Loss, Self::Win]).copied()
    }
}

impl StoredAnswer for Outcome {
    const KIND: Kind = Kind::Outcome;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(*self as u64)
    }

    fn read(reader: &mut Reader<'_>, _: &mut Meter<'_>) -> Result<Self, FileError> {
        reader.one_of(&OUTCOMES).copied()
    }
}

impl StoredAnswer for Nimber {
    const KIND: Kind = Kind::Nimber;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(self.get())
    }

    fn read(reader: &mut Reader<'_>, _: &mut Meter<'_>) -> Result<Self, FileError> {
        reader.number().map(Self::new)
    }
}

impl StoredAnswer for Score {
    const KIND: Kind = Kind::Margin;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(score_as_number(*self))
    }

    fn read(reader: &mut Reader<'_>, _: &mut Meter<'_>) -> Result<Self, FileError> {
        score_from_number(reader.number()?).ok_or_else(|| damaged("a margin is too large"))
    }
}

impl StoredAnswer for Form {
    const KIND: Kind = Kind::Value;

    fn write(&self, writer: &mut Writer) -> Result<(), FileError> {
        writer.number(self.options.len() as u64)?;
        self.options.iter().flatten().try_for_each(|side| {
            writer.number(side.len() as u64)?;
            side.iter().try_for_each(|&option| writer.number(option.into()))
        })
    }

    fn read(reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<Self, FileError> {
        let mut options = Vec::new();
        for _ in 0..reader.number()? {
            meter.step()?;
            let mut sides = [Vec::new(), Vec::new()];
            for side in &mut sides {
                for _ in 0..reader.number()? {
                    meter.step()?;
                    meter.push(side, place(reader.number()?)?)?;
                }
            }
            meter.push(&mut options, sides)?;
        }
        form(options).ok_or_else(|| damaged("its value is not a short game"))
    }
}
