//! Each flag, alone and beside each other flag, has its effect or is refused.
//!
//! The commands and flags come from clap's definition, so none is left out. A new command, or a new flag that takes a
//! value, fails here until `samples.rs` knows it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
};

use clap::Command;

use crate::{
    folder::{Files, Finished, Folder},
    samples::{self, Effect, Question},
};

/// Each flag, and whether it takes a value.
type Flags = BTreeMap<String, bool>;

/// Each command that has no subcommands, with all its flags.
fn commands(command: &Command, path: &str, found: &mut BTreeMap<String, Flags>) {
    for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
        commands(inner, format!("{path} {}", inner.get_name()).trim(), found);
    }
    if !command.has_subcommands() {
        let flags = command.get_arguments().filter(|flag| !flag.is_positional()).map(|flag| {
            let name = flag.get_long().expect("every flag has a long name");
            (format!("--{name}"), flag.get_action().takes_values())
        });
        found.insert(path.into(), flags.filter(|(name, _)| name != "--help").collect());
    }
}

/// One question, asked with several sets of flags.
struct Trials<'a> {
    question: Question,
    /// What this refuses needs no run.
    definition: Command,
    known: &'a Flags,
    files: &'a Files,
    results: HashMap<BTreeSet<&'a str>, Rc<(Finished, Files)>>,
}

impl<'a> Trials<'a> {
    fn new(question: Question, definition: &Command, known: &'a Flags, files: &'a Files) -> Self {
        let mut trials = Self {
            question,
            definition: definition.clone(),
            known,
            files,
            results: HashMap::new(),
        };
        let plain = trials.run(&[]);
        assert_eq!(plain.0.status, Some(0), "{}: {:?}", trials.text(&[]), plain.0);
        trials
    }

    /// The question's own flags, and then the samples, which replace any of the same name.
    fn flags(&self, flags: &[&str]) -> BTreeMap<String, String> {
        let samples = flags.iter().map(|flag| format!(" {flag} {}", self.sample(flag).0));
        let text =
            String::from_iter([format!(" {}", self.question.flags)].into_iter().chain(samples));
        let named = text.split(" --").skip(1).map(|it| it.split_once(' ').unwrap_or((it, "")));
        named.map(|(name, value)| (format!("--{name}"), value.into())).collect()
    }

    fn sample(&self, flag: &str) -> (&'static str, Effect) {
        let command = self.question.command;
        samples::sample(&self.question, flag)
            .or((!self.known[flag]).then_some(("", Effect::Seen)))
            .unwrap_or_else(|| panic!("`{command} {flag}` needs a sample"))
    }

    /// clap does not see a conflict with a global flag that comes first, so `--json` is put there.
    fn text(&self, flags: &[&str]) -> String {
        let Question { command, operands, .. } = self.question;
        let mut flags = self.flags(flags);
        let json = flags.remove("--json").map_or("", |_| "--json");
        let rest = String::from_iter(flags.iter().map(|(name, value)| format!(" {name} {value}")));
        format!("{json} {command} {operands}{rest}")
    }

    fn run(&mut self, flags: &[&'a str]) -> Rc<(Finished, Files)> {
        let (text, files) = (self.text(flags), self.files);
        let result = self.results.entry(flags.iter().copied().collect()).or_insert_with(|| {
            let folder = Folder::with_files(files);
            (folder.run(text.split_whitespace(), samples::MOVES), folder.files()).into()
        });
        result.clone()
    }

    /// Whether `flag` is accepted beside `others`, and then does nothing.
    fn is_ignored(&mut self, flag: &'a str, others: &[&'a str]) -> bool {
        let effect = self.sample(flag).1;
        let is_masked =
            |other: &&str| matches!(self.sample(other).1, Effect::Stops | Effect::Serves);
        if matches!(effect, Effect::Caps | Effect::Serves) || others.iter().any(is_masked) {
            return false;
        }
        let all = [others, &[flag]].concat();
        let words = format!("lastmove {}", self.text(&all));
        if self.definition.try_get_matches_from_mut(words.split_whitespace()).is_err() {
            return false;
        }
        let with = self.run(&all);
        if with.0.status == Some(2)
            || samples::is_excused(&self.question, flag, &self.flags(others))
        {
            return false;
        }
        match effect {
            Effect::Tunes(parent) => !self.flags(others).contains_key(parent),
            _ => with == self.run(others),
        }
    }
}

#[test]
fn each_flag_has_its_effect_or_is_refused_beside_each_other() {
    let mut definition = lastmove_cli::definition();
    definition.build();
    let mut found = BTreeMap::new();
    commands(&definition, "", &mut found);
    let files = samples::files();
    let mut ignored = Vec::new();
    for (command, flags) in &found {
        let entries = Vec::from_iter(samples::QUESTIONS.iter().filter(|(name, _)| name == command));
        assert!(!entries.is_empty(), "`{command}` needs a question");
        for (command, questions) in entries {
            let trials =
                |text| Trials::new(Question::new(command, text), &definition, flags, &files);
            ignored.extend(ignored_in(Vec::from_iter(questions.iter().copied().map(trials))));
        }
    }
    assert!(ignored.is_empty(), "these are ignored:\n{}", ignored.join("\n"));
}

/// Describes each flag, and each flag beside another, that all these questions ignore.
fn ignored_in(mut questions: Vec<Trials<'_>>) -> Vec<String> {
    let flags = questions[0].known;
    let mut ignored = Vec::new();
    for flag in flags.keys() {
        let others = flags.keys().filter(|other| *other != flag).map(|other| vec![&other[..]]);
        for others in [Vec::new()].into_iter().chain(others) {
            if questions.iter_mut().all(|trials| trials.is_ignored(flag, &others)) {
                ignored.push(format!("{flag} beside `{}`", questions[0].text(&others).trim()));
                // It would be ignored beside every other flag too.
                if others.is_empty() {
                    break;
                }
            }
        }
    }
    ignored
}
