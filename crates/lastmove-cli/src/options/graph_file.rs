//! A graph file, and what the user may say about it.

use std::{
    borrow::Cow,
    collections::HashMap,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use lastmove::{
    Budget, Game,
    catalogue::{Catalogue, internal::NamedGraph},
    formats::{GraphFormat, GraphGame, GraphReader},
};

use super::CATALOGUE;
use crate::io::{
    failure::{Answer, Failure},
    input::{abridged, read_file},
    watchdog::watched,
};

#[derive(Args)]
pub(crate) struct GraphFile {
    /// A graph file: a list of arcs, CSV, DOT, graph6, GraphML or the like. `-` is standard input. In a position the word `graph` stands for it
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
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

impl GraphFile {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.graph.as_deref()
    }

    /// Call it under [`watched`].
    pub(super) fn read(&self, path: &Path) -> Answer<GraphGame> {
        let game = self.reader().with_file_name(path).read(read_file(path)?);
        game.map_err(|error| Failure::bad_input(abridged(error)).at(path.display()))
    }

    /// The catalogue that is to read `expression`, or each line of standard input if that is `-`.
    pub(crate) fn catalogue(
        &self,
        expression: &str,
        budget: &Budget,
    ) -> Answer<Cow<'static, Catalogue>> {
        let Some(path) = self.path() else {
            let Self { format, columns, delimiter, undirected, .. } = self;
            if format.is_some() || columns.is_some() || delimiter.is_some() || *undirected {
                return Err(Failure::bad_input(
                    "--format, --columns, --delimiter and --undirected are about the file of --graph",
                ));
            }
            return Ok(Cow::Borrowed(&CATALOGUE));
        };
        if expression == "-" && path == Path::new("-") {
            return Err(Failure::bad_input(
                "standard input cannot hold both the graph and the expressions",
            ));
        }
        if CATALOGUE.read(expression, budget).is_ok() {
            return Err(Failure::bad_input(
                "no position is on the file's graph, as `node_kayles(graph)` would be",
            ));
        }
        watched(|| {
            let game = self.read(path)?;
            let numbers: HashMap<_, _> = game.positions().zip(0..).collect();
            let arcs_from = |from| {
                Vec::from_iter(game.children(&from).map(|to| [numbers[&from], numbers[&to]]))
            };
            let names = game.positions().map(|vertex| vertex.name().into());
            let graph =
                NamedGraph::new(names.collect(), game.positions().flat_map(arcs_from).collect());
            Ok(Cow::Owned(graph.added_to(CATALOGUE.clone())))
        })
    }

    fn reader(&self) -> GraphReader {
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
