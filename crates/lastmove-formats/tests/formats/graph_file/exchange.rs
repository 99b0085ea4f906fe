//! The formats in which other programs exchange graphs.

use lastmove_formats::{
    GraphFormat::{self, *},
    GraphReader,
};

use super::{list, read};

const GRAPHML: &str = r#"<?xml version='1.0' encoding='utf-8'?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="d0" for="edge" attr.name="weight" attr.type="long" />
  <graph edgedefault="directed">
    <edge source="a" target="b&amp;"><data key="d0">0</data></edge>
    <node id="a" /><node id="b&amp;" /><node id="c" /><!-- <node id="x"/> --><node id="d" />
    <edge source="a" target="c" directed="false" />
  </graph>
</graphml>
"#;

/// Files, and their graphs.
const SAMPLES: &[(GraphFormat, &str, &str)] = &[
    (Graph6, "Ch\n", "0>1 1>02 2>13 3>2"),
    (Graph6, "@", "0>"),
    // The examples of nauty's `formats.txt`.
    (Graph6, ">>graph6<<DQc\n", "0>24 1>3 2>0 3>14 4>03"),
    (Graph6, ">>sparse6<<:Fa@x^\n", "0>12 1>02 2>01 3> 4> 5>6 6>5"),
    (Graph6, "&DI?AO?\n", "0>24 1> 2> 3>14 4>"),
    (Graph6, ":@^", "0>0"),
    (Dimacs, "c a path\np edge 4 2\ne 1 2\nn 1 7\ne 2 3\n", "1>2 2>13 3>2 4>"),
    (Dimacs, "p max 3 2\nn 1 s\nn 3 t\na 1 2 0\n\nc x\na 2 3 -4\n", "1>2 2>3 3>"),
    (
        MatrixMarket,
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n2 1\n3 2\n3 3\n",
        "1>2 2>13 3>23",
    ),
    (
        MatrixMarket,
        "%%MatrixMarket matrix coordinate real general\n%\n3 3 3\n1 2 1e-999\n2 1 -0.0E5\n2 3 -5E-1\n",
        "1>2 2>3 3>",
    ),
    (
        MatrixMarket,
        "%MatrixMarket matrix coordinate complex Hermitian\n3 3 2\n2 1 0 1\n3 1 0 0\n",
        "1>2 2>1 3>",
    ),
    (MatrixMarket, "%%MatrixMarket matrix array integer general\n2 2\n0\n1\n0\n0\n", "1> 2>1"),
    (MatrixMarket, "%%MatrixMarket matrix array real symmetric\n2 2\n1\n1\n0\n", "1>12 2>1"),
    (MatrixMarket, "%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n2\n0\n", "1>3 2> 3>1"),
    (GraphMl, GRAPHML, "a>b&c b&> c>a d>"),
    (
        Json,
        r#"{"directed": false, "multigraph": false, "graph": {}, "nodes": [{"id": 0}, {"id": 1}, {"id": 2}], "edges": [{"source": 0, "target": 1}]}"#,
        "0>1 1>0 2>",
    ),
    (
        Json,
        r#"{"links": [{"source": "\u00e9", "target": [0, 1], "key": 0}], "directed": true, "nodes": [{"id": "é"}, {"id": [0,1]}]}"#,
        "é>(0, 1) (0, 1)>",
    ),
    (Matrix, "0 1 0\n0 0 1\n0 0 0\n", "0>1 1>2 2>"),
    (Matrix, "010\n001\n000\n", "0>1 1>2 2>"),
    (Matrix, "# numpy\n0.000e+00,-2.5e+00\n0.000e+00,0.000e+00\n", "0>1 1>"),
    (Matrix, ",a,b\nb,False,False\na,False,True\n", "a>b b>"),
    (Matrix, ",5,7\n5,0,1\n7,0,0\n", "5>7 7>"),
    (Matrix, "from\ta\tb c\na\t0\t1\nb c\t0\t0\n", "a>b c b c>"),
    (Matrix, "   5  7\n5  0  1\n7  0  0\n", "5>7 7>"),
    (Matrix, "\"a\" \"b\"\n\"a\" 0 1\n\"b\" 0 0\n", "a>b b>"),
    (Matrix, "a;b\n0;1\n0;0\n", "a>b b>"),
    (Matrix, "a 0 1\nb 0 0\n", "a>b b>"),
];

fn reader(format: GraphFormat) -> GraphReader {
    GraphReader::new().with_format(format)
}

#[test]
fn each_format_gives_its_graph() {
    for &(format, file, graph) in SAMPLES {
        assert_eq!(list(&read(&reader(format), file)), graph, "{file}");
    }
    assert_eq!(list(&read(&reader(Matrix).with_delimiter('|'), "0|1\n0|0")), "0>1 1>");
    assert_eq!(read(&reader(Graph6), format!("~??~{}", "?".repeat(326))).positions().len(), 63);
}

#[test]
fn a_signature_chooses_the_format_and_overrules_a_list() {
    let is_signed =
        |format, file: &str| format != Matrix && (format != Graph6 || file.contains('>'));
    for &(_, file, graph) in SAMPLES.iter().filter(|(format, file, _)| is_signed(*format, file)) {
        assert_eq!(list(&read(&GraphReader::new().with_file_name("x.g6"), file)), graph, "{file}");
        for format in [Edges, Adjacency, Counted, Csv, Matrix] {
            let error = reader(format).read(file).unwrap_err().to_string();
            assert!(error.ends_with("; leave out `--format`"), "{error}");
        }
    }
}

#[test]
fn a_refusal_has_a_line_a_cause_and_a_remedy() {
    let market = |rest: &str| format!("%%MatrixMarket matrix {rest}");
    let json = |nodes: &str, edges: &str| {
        format!("{{\"directed\": true,\n\"nodes\": [{nodes}],\n\"edges\": [{edges}]}}")
    };
    let cases: &[(GraphFormat, &str, usize, &str)] = &[
        (Graph6, "Ch\nCh\n", 2, "second graph"),
        (Graph6, "Chh", 1, "calls for 1"),
        (Graph6, "C h", 1, "cannot be part"),
        (Graph6, "A`", 1, "bits to spare"),
        (Graph6, "~?", 1, "missing"),
        (Graph6, ":Fa@x^~~", 1, "past the last"),
        (Graph6, ":~~~~~~~~", 1, "at most"),
        (Graph6, "&~~?@????", 1, "calls for"),
        (Dimacs, "c\np edge 3 2\ne 1 2\n", 2, "declares 2 edges and has 1"),
        (Dimacs, "p edge 3 1\ne 0 2\n", 2, "from 1 to 3"),
        (Dimacs, "p edge 99999999999999999999999 1\n", 1, "at most"),
        (Dimacs, "p edge 3 999999999\n", 1, "at most"),
        (Dimacs, "p edge 1 0\np edge 1 0\n", 2, "second graph"),
        (Dimacs, "p cnf 2 1\n1 2 0\n", 1, "problem line"),
        (Dimacs, "p edge 2 1\n1 2\n", 2, "not a line"),
        (MatrixMarket, "2 2 1\n1 2\n", 1, "banner"),
        (MatrixMarket, &market("coordinate pattern general\n2 3 0\n"), 2, "square"),
        (MatrixMarket, &market("coordinate pattern general\n2 2 2\n1 2\n"), 2, "has 1"),
        (MatrixMarket, &market("coordinate pattern general\n2 2 1\n1 2 0\n"), 3, "calls for 2"),
        (MatrixMarket, &market("coordinate real general\n2 2 1\n1 2 nan\n"), 3, "not a number"),
        (MatrixMarket, &market("array real general\n2 2\n1\n"), 2, "fewer"),
        (MatrixMarket, &market("array real general\n1 1\n1\n1\n"), 4, "more"),
        (GraphMl, &GRAPHML.replace(" edgedefault=\"directed\"", ""), 5, "edgedefault"),
        (GraphMl, &GRAPHML.replace("target=\"c\"", "target=\"x\""), 7, "not among"),
        (GraphMl, &GRAPHML.replace("id=\"d\"", "id=\"a\""), 6, "twice"),
        (GraphMl, &GRAPHML.replace("\"d\" />", "\"d\"><graph/></node>"), 6, "nested"),
        (GraphMl, &GRAPHML.replace("</graph>", "<hyperedge/></graph>"), 8, "hyperedge"),
        (GraphMl, &GRAPHML.replace("</graph>", "</graph><graph/>"), 8, "second graph"),
        (GraphMl, &GRAPHML.replace("</graphml>", ""), 9, "not well formed"),
        (GraphMl, "<!DOCTYPE graphml SYSTEM \"g.dtd\">\n<graphml/>", 1, "DOCTYPE"),
        (GraphMl, &"<graphml>".repeat(100_000), 1, "not well formed"),
        (GraphMl, "<svg/>", 1, "no `<graph>`"),
        (Json, r#"{"a": ["b"]}"#, 1, "not networkx's"),
        (Json, "[[0, 1], [1, 2]]", 1, "not networkx's"),
        (Json, r#"{"nodes": [], "links": []}"#, 1, "missing field `directed`"),
        (Json, &json(r#"{"id": 1}, {"id": "1"}"#, ""), 2, "twice"),
        (Json, &json(r#"{"id": 1}"#, r#"{"source": 1, "target": 0}"#), 3, "not among"),
        (Json, &json(r#"{"id": null}"#, ""), 2, "cannot name"),
        (Json, &json(&format!("{{\"id\": {}", "[".repeat(100_000)), ""), 3, "not well formed"),
        (Json, &json(r#"{"id": 1}"#, "").repeat(2), 3, "one whole graph"),
        (Matrix, "0 1\n0 0\n1 1\n", 1, "square"),
        (Matrix, "0 1\n\n0\n", 3, "square"),
        (Matrix, "0,inf\n0,0\n", 1, "not a number"),
        (Matrix, "0,\n0,0\n", 1, "empty entry"),
        (Matrix, ",a,b\na,0,1\nc,0,0\n", 3, "no column"),
        (Matrix, ",a,b\na,0,1\na,0,0\n", 3, "no column"),
        (Matrix, "a a\n0 1\n0 0\n", 1, "twice"),
    ];
    for &(format, file, line, cause) in cases {
        let error = reader(format).read(file).unwrap_err();
        let message = error.to_string();
        assert!(error.line() == line && message.contains(cause), "{file:.200}: {message}");
        assert!(message.contains("; "), "{message}");
    }
}

#[test]
fn mangled_files_are_read_or_refused() {
    let mut random = fastrand::Rng::with_seed(6);
    let foreign = super::recognition::FOREIGN.iter().map(|&(_, _, file)| (Edges, file));
    for (format, file) in SAMPLES.iter().map(|&(format, file, _)| (format, file)).chain(foreign) {
        for _ in 0..500 {
            let mut symbols = Vec::from_iter(file.chars());
            for _ in 0..random.usize(1..4) {
                let start = random.usize(..=symbols.len());
                let end = (start + random.usize(..3)).min(symbols.len());
                let pool = Vec::from_iter(file.chars().chain("\n\t ,\"#%09-é?".chars()));
                symbols.splice(start..end, random.choice(pool).filter(|_| random.bool()));
            }
            let mangled = String::from_iter(symbols);
            for reader in [reader(format), GraphReader::new()] {
                match reader.read(&mangled) {
                    Ok(game) => assert!(!list(&game).is_empty()),
                    Err(error) => assert!(error.line() <= mangled.lines().count() + 1, "{error}"),
                }
            }
        }
    }
}
