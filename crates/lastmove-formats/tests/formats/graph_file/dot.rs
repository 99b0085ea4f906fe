//! DOT, against the way that Graphviz reads it.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    process::{Command, Stdio},
    thread,
};

use fastrand::Rng;
use lastmove_core::Game;
use lastmove_formats::{GraphFormat, GraphGame, GraphReader};

use super::{list, read};

pub(super) fn arcs(game: &GraphGame) -> BTreeSet<[String; 2]> {
    let mut arcs = BTreeSet::new();
    for from in game.positions() {
        arcs.extend(game.children(&from).map(|to| [from.to_string(), to.to_string()]));
    }
    arcs
}

fn as_graphviz() -> GraphReader {
    GraphReader::new().with_format(GraphFormat::Dot)
}

fn refusal(reader: &GraphReader, file: &str) -> String {
    reader.read(file).map(|game| list(&game)).expect_err(file).to_string()
}

#[test]
fn the_corners_of_the_grammar() {
    let cases = [
        ("subgraph s{b} a->subgraph s{}", "b> a>b"),
        ("subgraph t{subgraph s{b}} a->subgraph s{}", "b> a>"),
        ("subgraph s{b} {a->subgraph s{}}", "b> a>"),
        ("subgraph s{a}->subgraph s{b}", "a>ab b>ab"),
        ("subgraph s{subgraph t{a}} x->subgraph s{y->subgraph t{b}}", "a> x>ayb y>ab b>"),
        ("x->{a->b,c}", "x>abc a>bc b> c>"),
        ("a,b->c,d->e", "a>cd b>cd c>e d>e e>"),
        ("{a a a}->{b b}", "a>b b>"),
        ("a,b[shape=box][x=y;z=w,] node big=[x=y]", "a> b>"),
        (r#"label="x"+"y" "a" + /* */ <b>->c:"p"+"q":n"#, "ab>c c>"),
        ("\"a\\\nb\" \"c\\\\\nd\" <e\\\"f>", "ab> c\\\\\nd> e\\\"f>"),
        ("-.5->1.->-2 \"node\" # note\n", "-.5>1. 1.>-2 -2> node>"),
    ];
    for (body, expected) in cases {
        for reader in [GraphReader::new(), as_graphviz()] {
            let game = read(&reader, format!("digraph{{{body}}}"));
            assert_eq!(list(&game), expected, "{body}");
        }
    }
    assert_eq!(list(&read(&GraphReader::new(), b"digraph{\xe9->b charset=latin1};")), "é>b b>");
    assert_eq!(list(&read(&GraphReader::new(), "digraph{x->{a,{b},};;}")), "x>ab a> b>");
}

#[test]
fn what_may_not_mean_what_it_seems_to_needs_the_format() {
    let cases = [
        ("2a -> b", "`2a` as several names", "2> a>b b>"),
        ("a-1 -> b", "`a-1` as several names", "a> -1>b b>"),
        ("a:2b -> c", "`2b` as several names", "a> b>c c>"),
        ("a nodesep=2in", "`2in` as several names", "a> in>"),
        ("a -> b [dir=back]", "`dir`", "a>b b>"),
        ("edge [color=red][dir=none] a -> b", "`dir`", "a>b b>"),
        ("a -> b [style=\"bold,invis\"]", "invisible", "a>b b>"),
    ];
    for (body, cause, expected) in cases {
        let file = format!("digraph {{\n{body}\n}}");
        let error = refusal(&GraphReader::new(), &file);
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{body}: {error}");
        assert!(error.contains("`--format dot`"), "{body}: {error}");
        assert_eq!(list(&read(&as_graphviz(), &file)), expected);
    }
    let pasted = "digraph {\nRoom\u{a0}1 -> b }";
    assert!(refusal(&GraphReader::new(), pasted).starts_with("line 2: a space is not ASCII"));
    assert_eq!(list(&read(&as_graphviz(), pasted)), "Room\u{a0}1>b b>");

    let plain = "digraph { node [style=invis dir=both] a -> main.c [dir=forward font=Sans-Bold] }";
    assert_eq!(list(&read(&GraphReader::new(), plain)), "a>main.c main.c>");
}

#[test]
fn a_list_of_attributes_holds_only_names_with_values() {
    let lists = [
        "[label=x}\n b->c]",
        "[label=x b->c]",
        "[label=x b]",
        "[label=x {b}]",
        "[label=x->c]",
        "[label=x:y]",
        "[label=]",
        "[=x]",
        "[x=y=z]",
        "[x=y,,]",
        "[,]",
        "[x=y][b->c]",
        "[x=[y]]",
        "[color=#ff0000]\n b->c; d]",
        "[x=y",
    ];
    for list in lists {
        for subject in ["a", "a->b", "a edge", "{a}"] {
            for reader in [GraphReader::new(), as_graphviz()] {
                let error = refusal(&reader, &format!("digraph{{{subject}{list}}}"));
                assert!(error.contains("value"), "{subject}{list}: {error}");
            }
        }
    }
}

#[test]
fn broken_dot_is_refused_with_a_remedy() {
    let cases = [
        ("digraph { a-b -> c }", "quote the name"),
        ("digraph { a; node; b }", "quote it if it is a vertex"),
        ("digraph { a -> subgraph s }", "add `{}`"),
        ("digraph { a [color=#ff0000]\n b -> c [x=y] }", "quote a value"),
        ("digraph { \"a\" + b }", "quote the text"),
        ("digraph { {a}, b -> c }", "delete it"),
        ("digraph { a } digraph { b }", "one graph in a file"),
    ];
    for (file, words) in cases {
        let error = refusal(&GraphReader::new(), file);
        assert!(error.contains(words), "{file}: {error}");
    }
}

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
}

/// For each graph, a line `graph`, and then one for each vertex and each arc.
const LISTER: &str = r#"
BEG_G { print("graph") }
N { print($.name) }
E { print($.tail.name, "\t", $.head.name); if (!isDirect($G)) print($.head.name, "\t", $.tail.name) }"#;

#[test]
fn random_files_are_read_as_graphviz_reads_them_if_it_is_installed() {
    let mut command = Command::new("gvpr");
    let mut graphviz =
        match command.arg(LISTER).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // The test harness would hide what `eprintln!` says.
                let notice =
                    "SKIPPED: the comparison with Graphviz, since its `gvpr` is not installed";
                return writeln!(io::stderr(), "{notice}").unwrap();
            }
            started => started.unwrap(),
        };
    let mut writer = Writer { rng: Rng::with_seed(2026), edge: "" };
    let files = Vec::from_iter((0..1000).map(|_| writer.graph()));
    let mut input = graphviz.stdin.take().unwrap();
    let all = files.concat();
    let feeder = thread::spawn(move || input.write_all(all.as_bytes()));
    let output = String::from_utf8(graphviz.wait_with_output().unwrap().stdout).unwrap();
    feeder.join().unwrap().unwrap();

    let listings = Vec::from_iter(output.split("graph\n").skip(1));
    assert_eq!(listings.len(), files.len());
    for (file, listing) in files.iter().zip(listings) {
        for reader in [GraphReader::new(), as_graphviz()] {
            let game = read(&reader, file);
            let vertices = game.positions().map(|vertex| vertex.to_string());
            let ours =
                BTreeSet::from_iter(vertices.chain(arcs(&game).iter().map(|arc| arc.join("\t"))));
            assert_eq!(ours, listing.lines().map(String::from).collect(), "{file}");
        }
    }
}
