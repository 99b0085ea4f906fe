//! Random DOT, against the way that Graphviz reads it. `cargo xtask graphviz` installs that and runs these.

use std::{
    collections::BTreeSet,
    io::Write,
    process::{Command, Stdio},
};

use fastrand::Rng;
use lastmove_formats::{GraphFileError, GraphReader};

use super::{arcs, as_graphviz};

/// Writes random DOT from all of its grammar.
struct Writer {
    rng: Rng,
    edge: &'static str,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn joined(&mut self, most: usize, mark: &str, item: impl Fn(&mut Self) -> String) -> String {
        Vec::from_iter((0..self.rng.usize(1..=most)).map(|_| item(self))).join(mark)
    }

    fn vertex(&mut self) -> String {
        let names = [
            "a",
            "b",
            "c",
            "d",
            "e",
            "f",
            "é_1",
            "7",
            "-.5",
            "\"a\"",
            "<b>",
            "\"a\"+\"b\"",
            "ab",
            "\"a\\\nb\"",
            "\"x\\\"y\"",
            "\"x\\\\\"",
            "<<i>\\\"</i>>",
            "\"edge\"",
            "\"{;->\"",
        ];
        format!("{}{}", self.pick(&names), self.pick(&["", "", "", ":p", ":\"p\":sw"]))
    }

    fn operand(&mut self, depth: usize) -> String {
        if depth == 0 || self.rng.u8(..3) > 0 {
            return self.joined(2, ",", Self::vertex);
        }
        let openings = ["", "subgraph", "subgraph s", "SubGraph \"s\"", "subgraph t"];
        format!("{}{{{}}}", self.pick(&openings), self.statements(depth - 1))
    }

    fn statement(&mut self, depth: usize) -> String {
        let text = match self.rng.u8(..8) {
            0 => {
                self.pick(&["a=b", "x=\"y\"+\"z\"", "node [a=b]", "EDGE[]", "graph[c=d][]"]).into()
            }
            _ => {
                let chain = self.joined(3, self.edge, |writer| writer.operand(depth));
                chain + self.pick(&["", "", "[]", " [a=b, c=\"]\"; d=1][e=<f>]"])
            }
        };
        text + self.pick(&[";", " ", "\n", " /* a */ ", " // b\n", "\n# c\n"])
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..self.rng.usize(..4)).map(|_| self.statement(depth)).collect()
    }

    fn graph(&mut self) -> String {
        let kind = self.pick(&["digraph", "digraph s", "strict digraph", "graph \"g\"+\"h\""]);
        self.edge = if kind.starts_with("graph") { "--" } else { "->" };
        format!("{kind} {{ z {} }}\n", self.statements(3))
    }

    /// A graph with a few characters deleted, or some text put in or in their place.
    fn mutant(&mut self) -> String {
        let insertions = [
            "",
            "",
            "",
            "{",
            "}",
            "[",
            "]",
            "<",
            ">",
            "\"",
            "\\",
            "=",
            ":",
            ";",
            ",",
            "+",
            "-",
            ".",
            "#",
            "/*",
            "*/",
            "//",
            "->",
            "--",
            " ",
            "\n",
            "\u{a0}",
            "2",
            "a",
            " node ",
            " subgraph ",
        ];
        let mut symbols = Vec::from_iter(self.graph().chars());
        for _ in 0..self.rng.usize(1..=2) {
            let start = self.rng.usize(..symbols.len());
            let end = symbols.len().min(start + self.rng.usize(..3));
            symbols.splice(start..end, self.pick(&insertions).chars());
        }
        String::from_iter(symbols)
    }
}

/// The name of each vertex, and `TAIL~HEAD` for each arc. Line breaks are left out, since Graphviz 2.43
/// drops some from names, such as one between `\\` and the closing quotation mark.
type Listing = BTreeSet<String>;

/// Begins each graph with `^`, and ends each entry with `|`. No file has these, or `~`.
const LISTER: &str = r#"
BEG_G { printf("^") }
N { printf("%s|", $.name) }
E {
    printf("%s~%s|", $.tail.name, $.head.name);
    if (!isDirect($G)) printf("%s~%s|", $.head.name, $.tail.name);
}"#;

/// Nothing, unless Graphviz finds one graph and no error.
fn graphviz_listing(file: &str) -> Option<Listing> {
    let mut command = Command::new("gvpr");
    command.arg(LISTER).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut gvpr = command.spawn().expect("Graphviz's gvpr should be on the path");
    gvpr.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    let output = gvpr.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap().replace('\n', "");
    let entries = text.strip_prefix('^').filter(|entries| !entries.contains('^'))?;
    let has_error = String::from_utf8_lossy(&output.stderr).contains("Error");
    (!has_error).then(|| entries.split_terminator('|').map(String::from).collect())
}

fn our_listing(reader: &GraphReader, file: &str) -> Result<Listing, GraphFileError> {
    let game = reader.read(file)?;
    let vertices = game.positions().map(|vertex| vertex.to_string());
    let entries = vertices.chain(arcs(&game).into_iter().map(|arc| arc.join("~")));
    Ok(entries.map(|entry| entry.replace('\n', "")).collect())
}

#[test]
#[ignore = "needs Graphviz: run `cargo xtask graphviz`"]
fn random_files_are_read_as_graphviz_reads_them() {
    let mut writer = Writer { rng: Rng::with_seed(2026), edge: "" };
    for _ in 0..500 {
        let file = writer.graph();
        let expected = graphviz_listing(&file).expect(&file);
        for reader in [GraphReader::new(), as_graphviz()] {
            assert_eq!(our_listing(&reader, &file).as_ref(), Ok(&expected), "{file}");
        }
    }
}

#[test]
#[ignore = "needs Graphviz: run `cargo xtask graphviz`"]
fn damaged_files_are_read_as_graphviz_reads_them_or_refused() {
    let mut writer = Writer { rng: Rng::with_seed(2027), edge: "" };
    let mut compared = 0;
    for _ in 0..2000 {
        let file = writer.mutant();
        // Graphviz 14 allows a `;` after the graph, as we do, but 2.43 does not.
        let expected = graphviz_listing(file.trim_end_matches([';', '\n']));
        if let Ok(told) = our_listing(&as_graphviz(), &file) {
            assert_eq!(Some(told), expected, "{file}");
            compared += 1;
        }
        // With no format, a slip that Graphviz refuses may be let pass.
        if let (Ok(recognised), Some(expected)) =
            (our_listing(&GraphReader::new(), &file), expected)
        {
            assert_eq!(recognised, expected, "{file}");
        }
    }
    assert!(compared > 100, "only {compared} files were read");
}
