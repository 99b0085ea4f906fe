//! How a file's format is chosen.

use lastmove_formats::{GraphFormat::*, GraphReader};

use super::{list, read};

/// The name of a format that is refused, the name of a file, and its text.
pub(super) const FOREIGN: &[(&str, &str, &str)] = &[
    ("GML", "g.gml", "Creator \"igraph\"\nVersion 1\ngraph\n[\n  node\n  [\n    id 0\n  ]\n]\n"),
    ("GML", "g.gml", "graph [\n  node [\n    id 0\n  ]\n]\n"),
    ("GEXF", "g.gexf", "<?xml version='1.0'?>\n<gexf version=\"1.2\"><graph/></gexf>\n"),
    ("Pajek", "g.net", "% x\n*Vertices 2\n*Arcs\n1 2\n"),
    ("METIS", "ring.graph", "4 4\n2 4\n1 3\n2 4\n1 3\n"),
    ("METIS", "g.txt", "% x\n4 2\n2\n1 3\n2\n\n"),
    ("METIS", "g.txt", "2 1 011\n5 2 9\n6 1 9\n"),
    ("LGL", "g.lgl", "# a\nb\nc\n# b\nc\n"),
    ("LGL", "g.lgl", "# a\nb 0.5\nc 1.5\n"),
    ("Trivial Graph Format", "g.tgf", "1 First\n2 Second\n3 Third\n#\n1 2\n2 3\n"),
    ("KONECT", "out.bip", "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 2\n"),
];

fn named(name: &str) -> GraphReader {
    GraphReader::new().with_file_name(name)
}

fn refusal(reader: &GraphReader, file: &str) -> String {
    reader.read(file).expect_err(file).to_string()
}

#[test]
fn other_formats_are_refused_by_name_whatever_the_format_given() {
    for &(format, name, file) in FOREIGN {
        let as_lists = [Edges, Adjacency, Counted, Csv].map(|list| named(name).with_format(list));
        let unnamed = [GraphReader::new(), GraphReader::new().with_format(Adjacency)];
        for reader in [named(name)].iter().chain(&as_lists).chain(&unnamed) {
            let error = refusal(reader, file);
            assert!(error.contains(format) && error.contains("; convert it"), "{error}");
        }
    }
}

#[test]
fn a_list_that_resembles_another_format_can_be_read() {
    let triangle = "3 3\n2 3\n1 3\n1 2\n";
    assert!(refusal(&GraphReader::new(), triangle).ends_with("give `--format edges`"));
    assert_eq!(list(&read(&GraphReader::new().with_format(Counted), triangle)), "1>32 2>3 3>");
    assert!(refusal(&named("g.tgf"), "a b\n").ends_with("give `--format edges`"));
    assert_eq!(list(&read(&named("g.tgf").with_format(Edges), "a b\n")), "a>b b>");
    for name in ["g.graph", "g.net", "g.csv", "g.tsv", "g.txt", "g6"] {
        assert_eq!(list(&read(&named(name), "# arcs\n0 1\n#\n1 2\n")), "0>1 1>2 2>");
    }
    assert_eq!(list(&read(&GraphReader::new(), "# 0\n0 1\n# 1\n1 2\n")), "0>1 1>2 2>");
}

#[test]
fn graph6_without_a_header_needs_an_extension_or_a_format() {
    assert_eq!(list(&read(&named("some/path.G6"), "Ch\n")), "0>1 1>02 2>13 3>2");
    for code in ["Ch\n", "C|\n", "E|bg\n", ":Fa@x^\n", "&DI?AO?\n", "Ch\nC~\n"] {
        assert!(refusal(&GraphReader::new(), code).contains("--format graph6"), "{code}");
    }
}

#[test]
fn a_flag_that_the_format_cannot_use_is_refused() {
    assert!(refusal(&named("g.g6").with_delimiter(','), "Ch").ends_with("`--delimiter`"));
    let with_columns = GraphReader::new().with_columns("a", "b");
    assert!(refusal(&with_columns, "p edge 1 0").ends_with("`--columns`"));
    assert!(refusal(&with_columns.with_format(Matrix), "0").ends_with("`--columns`"));
}

#[test]
fn undirected_adds_only_the_arcs_that_are_missing() {
    assert_eq!(list(&read(&named("g.g6").undirected(), "A_")), "0>1 1>0");
    assert_eq!(list(&read(&named("g.d6").undirected(), "&AO")), "0>1 1>0");
}
