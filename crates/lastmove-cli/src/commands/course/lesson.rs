//! Takes a lesson apart. Its page is the one source of its exercise, its hint and its solution.

const MAIN: &str = "fn main()";

pub(super) struct Lesson<'a> {
    /// Such as `01_a_first_game`. The names sort in the order of the course.
    pub(super) name: &'a str,
    teaching: &'a str,
    task: &'a str,
    exercise: &'a str,
    hint: &'a str,
    solution: &'a str,
    /// How to play the game that has been modelled, if any has.
    ending: &'a str,
}

impl<'a> Lesson<'a> {
    /// A page with no exercise is no lesson.
    pub(super) fn read(module: &'a str, page: &'a str) -> Option<Self> {
        let (teaching, rest) = page.split_once("# Exercise")?;
        let (task, rest) = rest.split_once("```should_panic")?;
        let (exercise, rest) = rest.split_once("```")?;
        let (hint, rest) = rest.split_once("Hint</summary>")?.1.split_once("</details>")?;
        let (solution, rest) = rest.split_once("```")?.1.split_once("```")?;
        let ending = rest.split_once("# Play it").map_or("", |(_, ending)| ending);
        let name = module.strip_prefix("lesson_")?;
        Some(Self { name, teaching, task, exercise, hint, solution, ending })
    }

    pub(super) fn teaching(&self) -> String {
        let title_on = without_links(self.teaching).replace("```\nuse", "```rust\nuse");
        format!("# {title_on}Now mend `exercises/{}.rs`.\n", self.name)
    }

    pub(super) fn hint(&self) -> String {
        format!("{}\n", without_links(self.hint).trim())
    }

    pub(super) fn as_given(&self) -> String {
        self.with_task(&shown(self.exercise))
    }

    /// The exercise's own imports and checks, around the solution.
    pub(super) fn solved(&self) -> String {
        let exercise = shown(self.exercise);
        let imports = exercise.lines().next().unwrap_or_default();
        let checks = &exercise[exercise.find(MAIN).unwrap_or_default()..];
        self.with_task(&format!("{imports}\n\n{}\n{checks}", shown(self.solution)))
    }

    fn with_task(&self, code: &str) -> String {
        let read = format!("Read lessons/{}.md first.", self.name);
        let text = without_links([&read, self.task.trim(), self.ending.trim()].join("\n\n").trim());
        let comment = text.lines().map(|line| format!("{}\n", format!("// {line}").trim_end()));
        format!("{}\n{code}", String::from_iter(comment))
    }
}

/// The lines of an example that rustdoc shows.
fn shown(example: &str) -> String {
    let is_hidden = |line: &str| line.trim() == "#" || line.trim_start().starts_with("# ");
    let lines = example.trim().lines().filter(|line| !is_hidden(line));
    lines.map(|line| format!("{line}\n")).collect()
}

/// Turns ``[`Game`](crate::Game)``, which only rustdoc can follow, into `` `Game` ``.
fn without_links(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, target)) = rest.split_once("](crate::") {
        let (outside, label) = before.rsplit_once('[').unwrap_or((before, ""));
        plain.extend([outside, label]);
        rest = target.split_once(')').map_or("", |(_, after)| after);
    }
    plain + rest
}
