//! An analysis in words, for the terminal and for the page alike.

use std::collections::BTreeSet;

use lastmove_catalogue::internal::{Theory, shown};
use lastmove_core::{Budget, Nimber, Player, Verdict};
use lastmove_partisan::{Change, GameTree, Step, Value};

use super::{Analysis, Choice, Part, Removal, Side};
use crate::{Result, engine::Worth};

/// A longer list ends with a count of the rest.
const MOST_MENTIONED: usize = 12;
/// A sentence leaves out a longer value, which is shown with its option.
const LONGEST_VALUE: usize = 40;

/// `a`, `a and b`, `a, b and c`, with `joiner` for the last word.
fn in_words(items: &[String], joiner: &str) -> String {
    match items {
        _ if items.len() > MOST_MENTIONED => {
            let rest = items.len() - MOST_MENTIONED;
            format!("{} {joiner} {rest} more", items[..MOST_MENTIONED].join(", "))
        }
        [first @ .., last] if !first.is_empty() => format!("{} {joiner} {last}", first.join(", ")),
        _ => items.concat(),
    }
}

impl Choice {
    /// Its name, and its value unless that is the same or is long.
    fn with_value(&self) -> String {
        match self.worth.as_ref().map(Worth::to_string) {
            Some(value) if value != self.chosen.name && value.len() <= LONGEST_VALUE => {
                format!("{} (value {value})", self.chosen.name)
            }
            _ => self.chosen.name.clone(),
        }
    }

    fn is_named_by_value(&self) -> bool {
        self.worth.as_ref().is_some_and(|worth| worth.to_string() == self.chosen.name)
    }

    fn nimber(&self) -> Option<Nimber> {
        self.worth.as_ref()?.as_short()?.as_nimber()
    }
}

impl Side<'_> {
    /// Why the canonical form does without a choice, to follow its name.
    pub(crate) fn why_removed(&self, removal: &Removal) -> String {
        match removal {
            Removal::EqualTo(other) => {
                format!(
                    "of the same value as {}, and one is enough",
                    self.choices[*other].chosen.name
                )
            }
            Removal::DominatedBy(other) => format!(
                "dominated by {}, which is better for {}",
                self.choices[*other].with_value(),
                self.player()
            ),
            Removal::Reversible(reply, value) => format!(
                "reversible: the reply {reply} gives {}, which is at least as good for {} as the position was",
                Some(shown(value))
                    .filter(|it| it.len() <= LONGEST_VALUE)
                    .unwrap_or("a value".into()),
                self.player().opponent()
            ),
        }
    }

    /// One sentence for each group of options that are removed for the same reason.
    fn removals(&self) -> Vec<String> {
        let mut groups: Vec<(&Removal, Vec<String>)> = Vec::new();
        for choice in &self.choices {
            let Some(removal) = &choice.removal else { continue };
            let name = match removal {
                Removal::EqualTo(_) => choice.chosen.name.clone(),
                // The steps to the canonical form will say as much, of an option that is named by its value.
                Removal::Reversible(..) if choice.is_named_by_value() => continue,
                _ => choice.with_value(),
            };
            match groups.iter_mut().find(|(known, _)| *known == removal) {
                Some((_, names)) => names.push(name),
                None => groups.push((removal, vec![name])),
            }
        }
        let sentence = |(removal, names): (&Removal, Vec<String>)| {
            let (noun, verb) = if names.len() == 1 { ("option", "is") } else { ("options", "are") };
            let names = in_words(&names, "and");
            format!("{}'s {noun} {names} {verb} {}.", self.player(), self.why_removed(removal))
        };
        groups.into_iter().map(sentence).collect()
    }

    /// What happens if this player starts, and by which moves.
    fn prospect(&self, subject: &str) -> Option<String> {
        let verdict = self.verdict?;
        let best = self.choices.iter().filter(|choice| choice.verdict == Some(verdict));
        let names = in_words(&Vec::from_iter(best.map(|choice| choice.chosen.name.clone())), "or");
        let by = if names.is_empty() { names } else { format!(", by {names}") };
        if self.line.setup.is_puzzle() {
            return Some(match self.line.for_player(self.line.setup.start.mover, verdict) {
                Verdict::Win if self.choices.is_empty() => "It is solved.".into(),
                Verdict::Win => format!("It can be solved{by}."),
                _ => "It cannot be solved from here.".into(),
            });
        }
        if self.line.theory() == Theory::Margins && self.choices.is_empty() {
            return self.line.score().map(|score| format!("The game is over. {score}."));
        }
        Some(match verdict {
            Verdict::Win => format!("{subject} wins{by}."),
            Verdict::Draw => format!("{subject} draws{by}."),
            Verdict::Loss if self.choices.is_empty() => {
                format!("{subject} has no move, and loses.")
            }
            Verdict::Loss => format!("{subject} loses, whatever the move."),
        })
    }
}

impl Analysis<'_> {
    /// The value, the label or the margin.
    pub(crate) fn worth_in_words(&self) -> Option<String> {
        Some(match self.worth.as_ref()? {
            worth @ (Worth::Short(_) | Worth::Loopy(_)) => format!("The value is {worth}."),
            Worth::Label(label) if label.plies().is_none() => "The position is drawn.".into(),
            label @ Worth::Label(_) => format!("For the player to move it is {label} plies."),
            margin => {
                format!("With best play, the final margin of the player to move is {margin}.")
            }
        })
    }

    /// Who wins and how, for each player who might start.
    pub(crate) fn prospects(&self) -> Vec<String> {
        let prospect = |side: &Side<'_>| match self.sides.len() {
            1 => side.prospect("The player to move"),
            _ => side.prospect(&format!("{}, moving first,", side.player())),
        };
        self.sides.iter().filter_map(prospect).collect()
    }

    /// How the value of an impartial position follows from those of its options.
    pub(crate) fn mex(&self) -> Option<String> {
        let side = self.sides.first().filter(|side| side.is_whole)?;
        let nimbers: Option<BTreeSet<_>> = side.choices.iter().map(Choice::nimber).collect();
        let nimbers = nimbers.filter(|_| self.line.theory() == Theory::Nimbers)?;
        let listed = Vec::from_iter(nimbers.iter().map(|nimber| nimber.get().to_string()));
        let mex = Nimber::mex(nimbers).get();
        Some(format!(
            "The nim value is the least that no option has: mex {{{}}} = {mex}.",
            listed.join(", ")
        ))
    }

    /// The nim value of each part and then their nim-sum, each also in binary, if all the parts are nimbers.
    pub(crate) fn nim_sum(&self) -> Option<Vec<(u64, String)>> {
        let nimbers = self.parts.iter().map(|part| part.worth.as_short()?.as_nimber());
        let mut rows: Vec<u64> =
            nimbers.map(|nimber| nimber.map(Nimber::get)).collect::<Option<_>>()?;
        let width = format!("{:b}", rows.iter().max()?).len();
        rows.push(rows.iter().fold(0, |sum, row| sum ^ row));
        Some(rows.into_iter().map(|row| (row, format!("{row:0width$b}"))).collect())
    }

    /// The values of the parts, added up.
    pub(crate) fn addition(&self) -> Option<String> {
        let term = |part: &Part| match part.worth.to_string() {
            text if text.starts_with(['-', '+']) || text.contains(' ') => format!("({text})"),
            text => text,
        };
        let terms = Vec::from_iter(self.parts.iter().map(term));
        (!terms.is_empty()).then_some(())?;
        Some(format!("{} = {}", terms.join(" + "), self.worth.as_ref()?))
    }

    /// The options that a partisan position can do without.
    pub(crate) fn removals(&self) -> Vec<String> {
        self.sides.iter().flat_map(Side::removals).collect()
    }

    /// What is left without the dominated options, and the steps from there to the canonical form.
    pub(crate) fn simplification(&self, budget: &Budget) -> Result<Vec<String>> {
        let is_known = |side: &Side<'_>| {
            side.is_whole && side.choices.iter().all(|choice| choice.worth.is_some())
        };
        if self.line.theory() != Theory::Values || !self.sides.iter().all(is_known) {
            return Ok(Vec::new());
        }
        let [left, right] = Player::BOTH.map(|player| {
            let choices = self.sides[player as usize].choices.iter();
            let kept =
                choices.filter(|it| matches!(it.removal, None | Some(Removal::Reversible(..))));
            let values = kept.filter_map(|choice| choice.worth.as_ref()?.as_short().cloned());
            Vec::<Value>::from_iter(values)
        });
        let left_over =
            GameTree::new(left.into_iter().map(From::from), right.into_iter().map(From::from));
        let is_all =
            self.sides.iter().flat_map(|side| &side.choices).all(|it| it.removal.is_none());
        let sentence = |step: &Step| match step.change() {
            Change::Canonical(value) => {
                let [left, right] = Player::BOTH
                    .map(|player| Vec::from_iter(step.options(player).iter().map(shown)).join(","));
                let form = format!("{{{left}|{right}}}");
                let subject = if is_all { "The options make" } else { "That leaves" };
                match shown(value) {
                    name if name == form => format!("{subject} {form}."),
                    name => format!("{subject} {form}, which is {name}."),
                }
            }
            _ => format!("{}.", shown(step)),
        };
        Ok(left_over.steps(budget)?.iter().map(sentence).collect())
    }
}
