//! Files whose format has to be guessed.

use lastmove_formats::{GraphFormat, GraphGame, GraphReader};
use proptest::{collection::vec, prelude::*, sample::select};

use super::{dot::arcs, list, read};

fn warnings(reader: &GraphReader, file: &str) -> Vec<String> {
    read(reader, file).warnings().iter().map(ToString::to_string).collect()
}

/// Each file must have a warning at its line that holds `words`.
#[track_caller]
fn assert_warned(words: &str, files: &[(&str, usize)]) {
    for (file, line) in files {
        let found = warnings(&GraphReader::new(), file);
        let fits = |warning: &String| {
            warning.starts_with(&format!("line {line}: ")) && warning.contains(words)
        };
        assert!(found.iter().any(fits), "{file:?}: {found:?}");
    }
}

#[test]
fn a_clean_file_has_no_warning() {
    let files = [
        "0 1\n1 2\n2 0\n",
        "1 2\n2 1\n",
        "2 1\n2 0\n1 0\n",
        "1\n2\n3\n1 2\n",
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
        "digraph { node [style=invis dir=both] a -> b [dir=forward] main.c }",
    ];
    for file in files {
        assert_eq!(warnings(&GraphReader::new(), file), [""; 0], "{file:?}");
    }
}

#[test]
fn counts() {
    let files = [
        ("4 3\n1 2\n2 3\n3 4\n", 1),
        ("# sample\n9,2\n0,1\n1,2\n", 2),
        ("3 2\na b\nb c\n", 1),
        ("3 2\n1 2\n2 3\n0 0\n", 1),
        ("3 2\n1 2\n2 3\n1\n1 3\n", 1),
        ("4 3\n1 2\n2 3\n3 4\n1 4\n", 1),
        ("2 1\n1 2\n3 2\n1 2\n2 3\n0 0\n", 1),
        ("3 7\n1 2\n2 3\n", 1),
        ("4 2\n1 2\n2 1\n1 1\n2 2\n", 1),
        ("3\n1 2\n2 3\n", 1),
        ("2\n1 2\n3 4\n", 1),
        ("3\n2\n1 2\n2 3\n", 1),
        ("2\n3 2\n1 2\n2 3\n2 1\n1 2\n", 1),
        ("3\na -> b\nb -> c\n", 1),
    ];
    assert_warned("--format counted", &files);
}

#[test]
fn headers_titles_and_totals() {
    let headers = [
        ("u,v\n0,1\n1,2\n", 1),
        ("u v\na b\nb c\n", 1),
        ("u,v\n0,1\nu,v\n1,2\n", 1),
        ("X1,X2\na,b\n", 1),
        ("node.a,node.b\nx,y\n", 1),
        ("Here -> There\n0 -> 1\n", 1),
        ("A,B\n0,1\n", 1),
        ("\"V1\",\"V2\"\n\"a\",\"b\"\n", 1),
        ("0,1\na,b\nb,c\n", 1),
        ("von;nach\nBonn;Ulm\nUlm;Kiel\n", 1),
        ("起点,终点\n甲,乙\n", 1),
        ("My graph\na b\n", 1),
        ("Moves\nnode_a,node_b\n0,1\n", 2),
    ];
    assert_warned("--columns", &headers);
    assert_warned("part of the header", &[("from,to\nint,int\n0,1\n", 2)]);
    assert_warned("title", &[("Moves\na b\n", 1), ("Moves,\na,b\n", 1)]);
    assert_warned("total", &[("from,to\na,b\nTotal,1\n", 3), ("0 1\n1 2\nEND\n", 3)]);
}

#[test]
fn comments_that_could_be_names() {
    let trailing = [
        ("from,to\ns,Room # 1\n", 2),
        ("from;to\ns;a // b\n", 2),
        ("id,from,to\n1,s,# 1\n2,s,t\n", 2),
        ("s\tRoom # 1\n", 1),
        ("s -> Room # 1\n", 1),
        ("| from | to |\n| s | Room # 1 |\n", 2),
    ];
    assert_warned("read as a comment", &trailing);
    let leading = [
        ("from,to\n#1,a\na,b\n", 2),
        ("from,to\n# 1,x\na,b\n", 2),
        ("#1,#2\na,b\n", 1),
        ("id,from,to\n1,a,b\n#2,b,a\n", 3),
        ("#.. ...\n... ..x\n", 1),
    ];
    assert_warned("skipped as a comment", &leading);
}

#[test]
fn spaces() {
    let merged = [
        ("from,to\ns,X  \ns, X \n", 3),
        ("X  ,XO \nXO , X \n", 1),
        ("s,X \nX,t\n", 1),
        ("s\tX  \ns\t X \n", 2),
    ];
    assert_warned("one vertex, `X`", &merged);
    assert_warned("empty board", &[("from,to\nX  ,   \ns,X  \n", 2), ("from,to\ns,t\nt, \n", 3)]);
    let parted = [
        ("a,New York\nNew  York,b\n", 2),
        ("a,New York\nNew\u{a0}York,b\n", 2),
        ("\"a\",\"b \"\n\"b\",\"c\"\n", 2),
        ("a (0,1)\n(0, 1) b\n", 2),
    ];
    assert_warned("two vertices", &parted);
}

#[test]
fn missing_values() {
    for mark in ["NA", "NaN", "nan", "NULL", "None", "#N/A", "\\N", "<NA>", "-", "?", "-1", "none"]
    {
        assert_warned("leave the field empty", &[(&format!("from,to\n1,2\n2,{mark}\n"), 3)]);
    }
    assert_warned("leave the field empty", &[("NA\n", 1), ("parent child\nNA a\na NA\n", 2)]);
}

#[test]
fn edges_that_could_go_another_way() {
    let files = [
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", 3),
        ("from,to,Is Directed\na,b,FALSE\n", 2),
        ("from,to,direction\na,b,both\n", 2),
        ("a b {'type': 'Undirected'}\n", 1),
        ("# Undirected graph\n0 1\n", 1),
        ("An undirected graph\nfrom,to\na,b\n", 1),
        ("digraph {\n a -> b [dir=both]\n}", 2),
        ("digraph {\n edge [color=red][dir=none]\n a -> b }", 2),
    ];
    assert_warned("--undirected", &files);
    for (file, _) in files {
        assert_eq!(warnings(&GraphReader::new().undirected(), file), [""; 0]);
    }
}

#[test]
fn other_columns() {
    let rivals = [
        ("state,next_state,from,to\n0,1,1,0\n", 1),
        ("source,source_id,target,target_id\na,0,b,1\n", 1),
        ("from,to,to\na,b,c\n", 1),
        ("from,to,to_2\na,b,c\n", 1),
        ("u,v,from,to\n0,1,1,0\n", 1),
        ("board,next_board,from,to\nx.,.x,a1,b1\n", 1),
    ];
    assert_warned("--columns", &rivals);
    let extras = [("from,to\na,b,c\n", 2), ("vertex child\n5 1 2\n", 2), ("a -> b -> 1\n", 1)];
    assert_warned("is ignored", &extras);
    assert_warned("label", &[("a -- b\na -- c\n", 1), ("a,left,b\na,right,c\n", 1)]);
    assert_warned("brackets", &[("from,to,note\na,:(,sad :)\n", 2)]);
    let spans = [("from,to\na,\"b\nc,d\"\n", 2), ("from,to,note\na,b,\"\nb,c,\"\n", 2)];
    assert_warned("row of its own", &spans);
}

#[test]
fn the_syntax_of_diagrams() {
    let files = [
        ("A-->|x|B\nB-->|y|C\n", 1),
        ("A[Start] --> B\nB --> A\n", 1),
        ("A --> B{Choose}\nB --> C\n", 1),
        ("A -- yes --> B\n", 1),
        ("A --> B & C\n", 1),
        ("A -.-> B\n", 1),
        ("A ---> B\n", 1),
        ("A --> B\nB==>C\n", 2),
        ("A --> B\nC[Alone] --> B\nA[Start]\n", 3),
        ("A-->B %% note\n", 1),
        ("A->>B\n", 1),
        ("A --> B : go\n", 1),
        ("A -up-> B\n", 1),
        ("a -> b [label=x]\n", 1),
        ("a -> b\nb -> c\nc --> a\n", 3),
    ];
    assert_warned("Mermaid", &files);
}

#[test]
fn a_warning_names_the_options_that_settle_it() {
    let file = "id;from;to\n1;s;Room # 1\n2;s;Room # 2\n";
    assert_eq!(list(&read(&GraphReader::new(), file)), "s>RoomRoom Room>");
    let [warning] = &warnings(&GraphReader::new(), file)[..] else { panic!("not one warning") };
    assert!(warning.ends_with("`--format csv --delimiter ';' --columns FROM,TO`"), "{warning}");

    let told = GraphReader::new().with_format(GraphFormat::Csv).with_delimiter(';');
    let game = read(&told.with_columns("from", "to"), file);
    assert_eq!(
        (&*list(&game), game.warnings()),
        ("s>Room # 1Room # 2 Room # 1> Room # 2>", &[][..])
    );
}

#[test]
fn a_warning_quotes_the_file_briefly_and_harmlessly() {
    let file = format!("from,to\na,b,\u{1b}[2J{}\n", "x".repeat(9000));
    let [warning] = &warnings(&GraphReader::new(), &file)[..] else { panic!("not one warning") };
    assert!(warning.len() < 300 && !warning.contains(char::is_control), "{warning}");
}

/// As cells of CSV.
const AWKWARD_NAMES: [&str; 13] = [
    "s", "t", "Room # 1", "Room # 2", "#1", "% 2", "a // b", "X  ", " X ", "   ", "(x", "y)",
    "\"p,q\"",
];

proptest! {
    #[test]
    fn csv_is_never_misread_with_no_word_said(
        rows in vec([select(&AWKWARD_NAMES[..]), select(&AWKWARD_NAMES[..])], 1..4),
    ) {
        let rows = Vec::from_iter(rows.iter().map(|row| row.join(",")));
        let file = format!("from,to\ns,t\n{}\n", rows.join("\n"));
        let size = |game: &GraphGame| (game.positions().len(), arcs(game).len());
        let exact = read(&GraphReader::new().with_format(GraphFormat::Csv), &file);
        if let Ok(guessed) = file.parse::<GraphGame>() {
            prop_assert!(size(&guessed) == size(&exact) || !guessed.warnings().is_empty(), "{file}");
        }
    }
}
