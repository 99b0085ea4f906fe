//! Files with no stated format, which are read rightly or refused.

use lastmove_formats::{GraphFormat, GraphGame, GraphReader};
use proptest::{collection::vec, prelude::*, sample::select};

use super::{dot::arcs, list, read};

#[track_caller]
fn assert_refused(files: &[&str]) {
    let is_refused =
        |file: &str| file.parse::<GraphGame>().is_err_and(|it| it.to_string().contains("; "));
    assert_eq!(Vec::from_iter(files.iter().filter(|file| !is_refused(file))), [&""; 0]);
}

#[test]
fn a_clean_file_is_read() {
    let files = [
        "0 1\n1 2\n2 0\n",
        "1 2\n2 1\n",
        "2 1\n2 0\n1 0\n",
        "1\n2\n3\n1 2\n",
        "0\n1 0\n1 2\n2 1\n",
        "0 1\n2 3\n3 4\n",
        "a b\nc d\nd e\n",
        "u v\nv w\n",
        "d\na b\n",
        "home -> work\npub -> park\n",
        "#from,to\n# moves, by hand\na,b\n",
        "room1 room2\nroom3 room4\n",
        "home work\nwork pub\npub end\n",
        "1 2\n2 end\n",
        "# a game\n#a c\n# b a\na b # first\nb c // second\n",
        "a -> b # first\nb -> c\n",
        "from, to\na, b\nb, a\nc, \n",
        "a  ,abc\nabc,a  \n",
        "  1, 10\n 10,100\n100,  1\n",
        "from,to,note\na,b,see # 1\nb,c,\"two\nlines\"\n",
        "from,to\n\"X  \",\" X \"\n\" X \",\"NA\"\n",
        "from,to\n(0,1),(1,1)\n",
        "Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,1\n",
        "a,b,first\na,c,second\nb,c,third\n",
        "from to\na b 1\nb c 2\n",
        "1 0\n0 -1\n0 -2\n",
        "x-- -> -x-\n-x- -> --x\nx-- -> ---\n",
        "nim(1,2) -> nim(1,1)\nnim(1,1) -> nim(1,0)\n",
    ];
    for file in files {
        assert!(
            file.parse::<GraphGame>().is_ok(),
            "{file:?}: {:?}",
            file.parse::<GraphGame>().err()
        );
    }
}

#[test]
fn counts() {
    let files = [
        "4 3\n1 2\n2 3\n3 4\n",
        "# sample\n9,2\n0,1\n1,2\n",
        "3 2\na b\nb c\n",
        "3 2\n1 2\n2 3\n0 0\n",
        "3 2\n1 2\n2 3\n1\n1 3\n",
        "4 3\n1 2\n2 3\n3 4\n1 4\n",
        "2 1\n1 2\n3 2\n1 2\n2 3\n0 0\n",
        "3 7\n1 2\n2 3\n",
        "4 2\n1 2\n2 1\n1 1\n2 2\n",
        "3\n1 2\n2 3\n",
        "2\n1 2\n3 4\n",
        "3\n2\n1 2\n2 3\n",
        "2\n3 2\n1 2\n2 3\n2 1\n1 2\n",
        "3\na -> b\nb -> c\n",
    ];
    assert_refused(&files);
}

#[test]
fn headers_titles_and_totals() {
    let headers = [
        "u,v\n0,1\n1,2\n",
        "u v\na b\nb c\n",
        "u,v\n0,1\nu,v\n1,2\n",
        "X1,X2\na,b\n",
        "node.a,node.b\nx,y\n",
        "Here -> There\n0 -> 1\n",
        "A,B\n0,1\n",
        "\"V1\",\"V2\"\n\"a\",\"b\"\n",
        "0,1\na,b\nb,c\n",
        "von;nach\nBonn;Ulm\nUlm;Kiel\n",
        "起点,终点\n甲,乙\n",
        "My graph\na b\n",
        "Moves\nnode_a,node_b\n0,1\n",
    ];
    assert_refused(&headers);
    assert_refused(&["from,to\nint,int\n0,1\n"]);
    assert_refused(&["Moves\na b\n", "Moves,\na,b\n"]);
    assert_refused(&["from,to\na,b\nTotal,1\n", "0 1\n1 2\nEND\n"]);
}

#[test]
fn comments_that_could_be_names() {
    let trailing = [
        "from,to\ns,Room # 1\n",
        "from;to\ns;a // b\n",
        "id,from,to\n1,s,# 1\n2,s,t\n",
        "s\tRoom # 1\n",
        "s -> Room # 1\n",
        "| from | to |\n| s | Room # 1 |\n",
    ];
    assert_refused(&trailing);
    let leading = [
        "from,to\n#1,a\na,b\n",
        "from,to\n# 1,x\na,b\n",
        "#1,#2\na,b\n",
        "id,from,to\n1,a,b\n#2,b,a\n",
        "#.. ...\n... ..x\n",
    ];
    assert_refused(&leading);
}

#[test]
fn spaces() {
    let merged = ["from,to\ns,X  \ns, X \n", "X  ,XO \nXO , X \n", "s\tX  \ns\t X \n"];
    assert_refused(&merged);
    assert_refused(&["from,to\nX  ,   \ns,X  \n"]);
    let parted = [
        "a,New York\nNew  York,b\n",
        "a,New York\nNew\u{a0}York,b\n",
        "\"a\",\"b \"\n\"b\",\"c\"\n",
        "a (0,1)\n(0, 1) b\n",
    ];
    assert_refused(&parted);
}

#[test]
fn missing_values() {
    for mark in ["NA", "NaN", "nan", "NULL", "None", "#N/A", "\\N", "<NA>", "-", "?", "-1", "none"]
    {
        assert_refused(&[&format!("from,to\n1,2\n2,{mark}\n")]);
    }
    assert_refused(&["NA\n", "parent child\nNA a\na NA\n"]);
}

#[test]
fn edges_that_could_go_another_way() {
    let files = [
        "from,to,Is Directed\na,b,FALSE\n",
        "from,to,direction\na,b,both\n",
        "a b {'type': 'Undirected'}\n",
        "An undirected graph\nfrom,to\na,b\n",
    ];
    assert_refused(&files);
    for file in files {
        assert_eq!(arcs(&read(&GraphReader::new().undirected(), file)).len(), 2);
    }
}

#[test]
fn other_columns() {
    let rivals = [
        "state,next_state,from,to\n0,1,1,0\n",
        "source,source_id,target,target_id\na,0,b,1\n",
        "from,to,to\na,b,c\n",
        "from,to,to_2\na,b,c\n",
        "u,v,from,to\n0,1,1,0\n",
        "board,next_board,from,to\nx.,.x,a1,b1\n",
    ];
    assert_refused(&rivals);
    let extras = ["from,to\na,b,c\n", "vertex child\n5 1 2\n", "a -> b -> 1\n"];
    assert_refused(&extras);
    assert_refused(&["a -- b\na -- c\n", "a,left,b\na,right,c\n"]);
    assert_refused(&["from,to,note\na,:(,sad :)\n"]);
    let spans = ["from,to\na,\"b\nc,d\"\n", "from,to,note\na,b,\"\nb,c,\"\n"];
    assert_refused(&spans);
}

#[test]
fn the_syntax_of_diagrams() {
    let files = [
        "A-->|x|B\nB-->|y|C\n",
        "A[Start] --> B\nB --> A\n",
        "A --> B{Choose}\nB --> C\n",
        "A -- yes --> B\n",
        "A --> B & C\n",
        "A -.-> B\n",
        "A ---> B\n",
        "A --> B\nB==>C\n",
        "A --> B\nC[Alone] --> B\nA[Start]\n",
        "A-->B %% note\n",
        "A->>B\n",
        "A --> B : go\n",
        "A -up-> B\n",
        "a -> b [label=x]\n",
        "a -> b\nb -> c\nc --> a\n",
    ];
    assert_refused(&files);
}

/// As cells of CSV.
const AWKWARD_NAMES: [&str; 13] = [
    "s", "t", "Room # 1", "Room # 2", "#1", "% 2", "a // b", "X  ", " X ", "   ", "(x", "y)",
    "\"p,q\"",
];

proptest! {
    #[test]
    fn csv_is_never_misread(
        rows in vec([select(&AWKWARD_NAMES[..]), select(&AWKWARD_NAMES[..])], 1..4),
    ) {
        let rows = Vec::from_iter(rows.iter().map(|row| row.join(",")));
        let file = format!("from,to\ns,t\n{}\n", rows.join("\n"));
        let size = |game: &GraphGame| (game.positions().len(), arcs(game).len());
        let exact = read(&GraphReader::new().with_format(GraphFormat::Csv), &file);
        if let Ok(guessed) = file.parse::<GraphGame>() {
            prop_assert!(size(&guessed) == size(&exact), "{file}");
        }
    }
}

#[test]
fn words_that_differ_only_in_case_are_in_doubt_and_letters_are_not() {
    assert_refused(&["from,to\nHall,Garden\nGARDEN,Hall\n", "hall Garden\ngarden hall\n"]);
    assert_eq!(list(&read(&GraphReader::new(), "a A\nA b\n")), "a>A A>b b>");
}

#[test]
fn what_a_file_says_of_itself_counts_with_a_format_or_without() {
    for (format, file, expected) in [
        (GraphFormat::Csv, "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"),
        (GraphFormat::Csv, "target,source\na,b\n", "b>a a>"),
        (GraphFormat::Csv, ",from,to\n0,a,b\n", "a>b b>"),
        (
            GraphFormat::Edges,
            "# Undirected graph: x.txt\n# FromNodeId\tToNodeId\n0\t1\n",
            "0>1 1>0",
        ),
        (GraphFormat::Edges, "# Directed graph: x.txt\n# FromNodeId\tToNodeId\n0\t1\n", "0>1 1>"),
        (GraphFormat::Edges, "% sym unweighted\n% 1 2 2\n1 2\n", "1>2 2>1"),
    ] {
        for reader in [GraphReader::new(), GraphReader::new().with_format(format)] {
            assert_eq!(list(&read(&reader, file)), expected, "{file}");
        }
    }
}

#[test]
fn a_delimiter_alone_makes_no_arc_a_header() {
    let reader = GraphReader::new().with_delimiter(';');
    assert_eq!(list(&read(&reader, "a;b\nb;c\nc;a\n")), "a>b b>c c>a");
    assert_eq!(list(&read(&reader.with_delimiter('|'), "from|to\na,b|c\n")), "a,b>c c>");
}

#[test]
fn a_refusal_quotes_the_file_briefly_and_harmlessly() {
    let error = format!("a b \u{1b}[2J{}\n", "x".repeat(9000))
        .parse::<GraphGame>()
        .unwrap_err()
        .to_string();
    assert!(error.len() < 400 && !error.contains(char::is_control), "{error}");
}
