//! Files whose format is given.

use lastmove_formats::{
    GraphFormat::{self, Adjacency, Counted, Csv, Dot, Edges},
    GraphReader,
};
use proptest::{collection::vec, prelude::*};

use super::{list, read};

fn told(format: GraphFormat) -> GraphReader {
    GraphReader::new().with_format(format)
}

#[test]
fn each_format_is_read() {
    let cases = [
        (told(Edges), "3 2\n1 2\n2 3\n", "3>2 2>3 1>2"),
        (told(Edges), "\"from\" to\nto NA\n", "from>to to>NA NA>"),
        (told(Edges), "u,v\n0, 1\n2\n", "u>v v> 0>1 1> 2>"),
        (told(Edges), "# weights\n0 1 2\n1 2 {'w': 1} # note\n", "0>1 1>2 2>"),
        (told(Edges), "1,2 0,2\n0,2 0,0\n0,0\n", "1,2>0,2 0,2>0,0 0,0>"),
        (told(Edges), "1,2 -> 0,2;\n", "1,2>0,2 0,2>"),
        (told(Edges), "New York\tRome\nOslo\t\n", "New York>Rome Rome> Oslo>"),
        (told(Edges), "(0, 1) \"a, b\"\n", "(0, 1)>a, b a, b>"),
        (told(Edges).with_delimiter(','), "#1,Room # 2\n X ,\n", "#1>Room # 2 Room # 2>  X >"),
        (told(Edges).with_delimiter(' '), "#.  ##\n", "#.>## ##>"),
        (told(Adjacency), "0 1 2\n1 3\n2\n", "0>12 1>3 2> 3>"),
        (told(Adjacency), "a,b,,c\nb,,\n", "a>bc b> c>"),
        (told(Adjacency).undirected(), "0 1 2\n", "0>12 1>0 2>0"),
        (told(Counted), "4 2\n3 01\n1 2 7\n", "1>2 2> 3>1 4>"),
        (told(Counted), "3 1\r\n\r\n2 0\r\n", "0> 1> 2>0"),
        (told(Counted), "2 0", "1> 2>"),
        (told(Csv), "u,v\ns,X  \ns, X \n X ,\n,t\n,\n", "s>X   X  X  >  X > t>"),
        (told(Csv), "u,v,Type\n#1,NA,Undirected\n", "#1>NA NA>#1"),
        (told(Csv), "sep=,\nu,v\n\"a\nb\",\"\"\"\"\n(a,b)\n", "a\nb>\" \"> (a>b) b)>"),
        (told(Csv).with_columns("to", "from"), "id,From,to\n1,a,b\n", "b>a a>"),
        (told(Csv).with_delimiter('|'), "u|v\na,b|c\n", "a,b>c c>"),
        (GraphReader::new().with_columns("v", "u"), "A title\nu; v\n0; 1\n", "1>0 0>"),
        (GraphReader::new().with_columns("head", "tail"), "head tail\nhead b\n", "head>b b>"),
        (told(Dot), "digraph { a -> b [dir=back style=invis] }", "a>b b>"),
        (told(Dot).undirected(), "digraph { a -> b }", "a>b b>a"),
    ];
    for (reader, file, expected) in cases {
        let game = read(&reader, file);
        assert_eq!(list(&game), expected, "{file}");
    }
}

#[test]
fn a_file_that_is_not_what_it_is_said_to_be_is_refused_with_a_remedy() {
    let cases = [
        (told(Edges), "a b\nb c d\n", 2, "--format adjacency"),
        (told(Edges), "a b\nb,c\n", 1, "--delimiter"),
        (told(Edges), "New York,Rome\n", 1, "--delimiter"),
        (told(Edges), "s,Room # 1\n", 1, "--delimiter"),
        (told(Edges), ".. #.\n#. ##\n", 2, "--delimiter"),
        (told(Edges), "a -> b -> 1\n", 1, "one kind of separator"),
        (told(Adjacency), "a: b, c\n", 1, "one kind of separator"),
        (told(Adjacency), "a -> b, c\n", 1, "one kind of separator"),
        (told(Counted), "4 5\n1 2\n2 3\n", 1, "the file has 2"),
        (told(Counted), "4 1\n1 2\n2 3\n", 3, "correct the count"),
        (told(Counted), "2 1\n1 3\n", 2, "up to 2"),
        (told(Counted), "2 2\n0 1\n1 2\n", 3, "both 0 and 2"),
        (told(Counted), "a b\n", 1, "`N M`"),
        (told(Counted), "99999999999 0\n", 1, "at most"),
        (told(Csv), "from;to\na;b\n", 1, "--delimiter"),
        (told(Csv), "u,v\n\"a\nb\",c\na,b,c\n", 4, "more fields"),
        (told(Csv), "u,v\na;b\n", 2, "empty field"),
        (told(Csv), "u,v\na,\"b\nc,d\n", 2, "not closed"),
        (told(Csv), "u,v\n\"a\"b,c\n", 2, "text follows"),
        (told(Csv), "u, v\na, b\n", 1, "spaces"),
        (told(Csv), ",u,v\n0,a,b\n", 1, "--columns"),
        (told(Csv), "state,next_state,from,to\n0,1,1,0\n", 1, "--columns"),
        (told(Edges), "target,source\na,b\n", 1, "leave out `--format`"),
        (told(Csv), "u,v\n", 1, "without naming a vertex"),
        (told(Csv).with_columns("u", "w"), "u,v\na,b\n", 1, "begin `u`, `v`"),
        (told(Csv).with_columns("u", "v"), "u,v,v\na,b,c\n", 1, "rename one"),
        (told(Csv).with_columns("u", "u"), "u,v\na,b\n", 1, "one column"),
        (told(Csv).with_delimiter('é'), "u,v\na,b\n", 1, "ASCII"),
        (GraphReader::new().with_columns("u", "w"), "u,v\na,b\n", 1, "--columns"),
        (told(Edges).with_columns("u", "v"), "u v\n", 1, "leave out `--columns`"),
        (told(Dot).with_delimiter(','), "digraph {a}", 1, "leave out `--delimiter`"),
        (told(Dot), "a b\n", 1, "another `--format`"),
    ];
    for (reader, file, line, words) in cases {
        let error = reader.read(file).map(|game| list(&game)).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(words), "{file}: {error}");
    }
}

proptest! {
    #[test]
    fn any_names_come_back_from_csv(arcs in vec(["[ab é,;\"#(\t\n]{1,4}"; 2], 1..6)) {
        let cell = |name: &String| {
            let needs_quotes = name.contains([',', '"', '\n']);
            if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.clone() }
        };
        let rows = arcs.iter().map(|[from, to]| format!("{},{}\r\n", cell(from), cell(to)));
        let game = read(&told(Csv), format!("u,v\r\n{}", String::from_iter(rows)));
        prop_assert_eq!(super::dot::arcs(&game), arcs.into_iter().collect());
    }
}
