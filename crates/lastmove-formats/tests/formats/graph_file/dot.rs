//! The corners of DOT, and its refusals.

mod graphviz;

use std::collections::BTreeSet;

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
        ("digraph { a ->\n node [shape=box] }", "add the missing name"),
        ("digraph { a:b:c:d }", "quote the name"),
        ("digraph My Game {\n a -> b\n}", "with any name quoted"),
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
