//! What the user may say about a graph file.

use clap::{Args, ValueEnum};
use lastmove::formats::{GraphFormat, GraphReader};

#[derive(Args)]
#[group(multiple = true, conflicts_with = "position")]
pub(super) struct FileOptions {
    /// What kind of graph file it is [default: by its signature or extension, or else a list]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The headings of the file's two columns that hold the arcs
    #[arg(long, value_name = "FROM,TO", value_parser = columns)]
    columns: Option<[String; 2]>,
    /// The character between the file's fields, or `tab`
    #[arg(long, value_name = "CHARACTER", value_parser = delimiter)]
    delimiter: Option<char>,
    /// Let a move go either way along each edge of the file
    #[arg(long)]
    undirected: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// An arc or a lone vertex on each line
    Edges,
    /// A vertex on each line, followed by its children
    Adjacency,
    /// A line `N M`, and then M arcs among N numbered vertices
    Counted,
    /// RFC 4180, with a header
    Csv,
    /// Graphviz
    Dot,
    /// nauty's graph6, sparse6 or digraph6
    #[value(aliases = ["sparse6", "digraph6"])]
    Graph6,
    /// A line `p edge N M`, and then a line `e` for each edge or `a` for each arc
    Dimacs,
    /// Matrix Market, in coordinates or as an array
    MatrixMarket,
    /// GraphML
    #[value(name = "graphml")]
    GraphMl,
    /// networkx's nodes and links
    Json,
    /// A square table, in which any number but zero is an arc from the row to the column
    Matrix,
}

impl From<Format> for GraphFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Edges => Self::Edges,
            Format::Adjacency => Self::Adjacency,
            Format::Counted => Self::Counted,
            Format::Csv => Self::Csv,
            Format::Dot => Self::Dot,
            Format::Graph6 => Self::Graph6,
            Format::Dimacs => Self::Dimacs,
            Format::MatrixMarket => Self::MatrixMarket,
            Format::GraphMl => Self::GraphMl,
            Format::Json => Self::Json,
            Format::Matrix => Self::Matrix,
        }
    }
}

fn columns(text: &str) -> Result<[String; 2], &'static str> {
    let headings = Vec::from_iter(text.split(',').map(String::from));
    headings.try_into().map_err(|_| "give two headings with a comma between them")
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| "give one character, `tab` or `space`"),
    }
}

impl FileOptions {
    pub(super) fn reader(&self) -> GraphReader {
        let mut reader = GraphReader::new();
        if let Some(format) = self.format {
            reader = reader.with_format(format.into());
        }
        if let Some([from, to]) = &self.columns {
            reader = reader.with_columns(from, to);
        }
        if let Some(delimiter) = self.delimiter {
            reader = reader.with_delimiter(delimiter);
        }
        if self.undirected { reader.undirected() } else { reader }
    }
}
