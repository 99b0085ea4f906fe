//! The formats that are known only so that they can be refused, with a way to convert each.

use hashbrown::HashSet;

use super::numbered::{content, is_number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Foreign {
    Gml,
    Gexf,
    Pajek,
    Metis,
    Lgl,
    TrivialGraphFormat,
    KonectBipartite,
}

impl Foreign {
    /// By marks that no list of edges has.
    pub(super) fn by_signature(text: &str) -> Option<Self> {
        let first_word = content(text, '%').next().and_then(|(_, it)| it.split_whitespace().next());
        let is_first = |word: &str| first_word.is_some_and(|it| it.eq_ignore_ascii_case(word));
        let comment = text.trim_start().strip_prefix('%');
        if is_gml(text) {
            Some(Self::Gml)
        } else if is_first("*vertices") || is_first("*network") {
            Some(Self::Pajek)
        } else if comment.is_some_and(|it| it.split_whitespace().next() == Some("bip")) {
            Some(Self::KonectBipartite)
        } else {
            None
        }
    }

    /// By a pattern in the whole file, which a list could have by chance.
    pub(super) fn by_pattern(text: &str) -> Option<Self> {
        (is_metis(text) == Some(true))
            .then_some(Self::Metis)
            .or_else(|| is_lgl(text).then_some(Self::Lgl))
            .or_else(|| is_trivial_graph_format(text).then_some(Self::TrivialGraphFormat))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gml => "GML",
            Self::Gexf => "GEXF",
            Self::Pajek => "Pajek",
            Self::Metis => "METIS",
            Self::Lgl => "LGL",
            Self::TrivialGraphFormat => "Trivial Graph Format",
            Self::KonectBipartite => "a bipartite list from KONECT",
        }
    }

    pub(super) fn conversion(self) -> String {
        let by_networkx = |call| {
            format!(
                "convert it in Python with networkx: `json.dump(nx.node_link_data(nx.{call}), open('graph.json', 'w'))`"
            )
        };
        let by_awk = |program, flags| {
            format!("convert it with `awk '{program}' FILE`, and read the output with `{flags}`")
        };
        match self {
            Self::Gml => by_networkx("read_gml(FILE, label='id')"),
            Self::Gexf => by_networkx("read_gexf(FILE)"),
            Self::Pajek => by_networkx("read_pajek(FILE)"),
            Self::Metis => by_awk(
                "/^%/ {next} !n {n=$1; s=1+int($3/100)+int($3/10)%10*($4?$4:1); d=1+$3%10; next} ++v<=n {print v; for (i=s; i<=NF; i+=d) print v, $i}",
                "--format edges",
            ),
            Self::Lgl => {
                by_awk("/^#/ {v=$2; print v; next} NF {print v, $1}", "--format edges --undirected")
            }
            Self::TrivialGraphFormat => {
                by_awk("/^#/ {e=1; next} e {print $1, $2; next} {print $1}", "--format edges")
            }
            Self::KonectBipartite => {
                by_awk(r#"!/^%/ && NF {print "u" $1, "v" $2}"#, "--format edges --undirected")
            }
        }
    }
}

/// `graph [`, after any lines that say what wrote it.
fn is_gml(text: &str) -> bool {
    let mut words = content(text, '#')
        .map(|(_, line)| line.trim_start())
        .skip_while(|line| line.starts_with("Creator") || line.starts_with("Version"))
        .flat_map(str::split_whitespace);
    matches!((words.next(), words.next()), (Some("graph["), _) | (Some("graph"), Some("[")))
}

/// `VERTICES EDGES [WEIGHTS [COUNT]]`, and then a line of neighbours for each vertex, in which each edge
/// appears from both of its ends. The digits of `WEIGHTS` announce sizes, and weights of vertices and edges.
fn is_metis(text: &str) -> Option<bool> {
    let numbers = |line: &str| -> Option<Vec<usize>> {
        line.split_whitespace().map(|word| word.parse().ok()).collect()
    };
    let mut lines = text.trim_start().lines().filter(|line| !line.starts_with('%'));
    let (order, size, weights, count) = match numbers(lines.next()?)?[..] {
        [order, size] => (order, size, 0, 1),
        [order, size, weights] => (order, size, weights, 1),
        [order, size, weights, count] => (order, size, weights, count),
        _ => return None,
    };
    [0, 1, 10, 11, 100, 101, 110, 111].contains(&weights).then_some(())?;
    let skipped = (weights / 10 % 10 * count).checked_add(weights / 100)?;
    let (mut arcs, mut rows) = (Vec::new(), 0);
    for (from, line) in (1..).zip(lines) {
        for to in numbers(line)?.into_iter().skip(skipped).step_by(1 + weights % 10) {
            (from <= order && from != to && (1..=order).contains(&to)).then_some(())?;
            arcs.push((from, to));
        }
        rows = from;
    }
    arcs.sort_unstable();
    let is_symmetric = || arcs.iter().all(|&(from, to)| arcs.binary_search(&(to, from)).is_ok());
    Some(size > 0 && rows >= order && arcs.len() / 2 == size && is_symmetric())
}

/// Lines `# VERTEX`, each followed by its other neighbours, one to a line and perhaps with a weight.
fn is_lgl(text: &str) -> bool {
    let (mut headings, mut neighbours) = (Vec::new(), HashSet::new());
    let mut could_be_arcs = true;
    for line in text.lines() {
        let (name, weight) = match Vec::from_iter(line.split_whitespace())[..] {
            [] => continue,
            ["#", name] => {
                headings.push(name);
                continue;
            }
            [name] => (name, None),
            [name, weight] if is_number(weight) => (name, Some(weight)),
            _ => return false,
        };
        if headings.last().is_none_or(|heading| *heading == name) {
            return false;
        }
        could_be_arcs &= weight.is_none_or(|it| it.contains('.') == name.contains('.'));
        neighbours.insert(name);
    }
    // A comment of one word above a list of arcs is no heading.
    !neighbours.is_empty()
        && (!could_be_arcs || headings.iter().any(|heading| neighbours.contains(heading)))
}

/// Lines `ID LABEL`, a line `#`, and then edges between those ids.
fn is_trivial_graph_format(text: &str) -> bool {
    let Some((vertices, edges)) = text.split_once("\n#\n") else { return false };
    let (mut ids, mut labels) = (HashSet::new(), Vec::new());
    for mut words in vertices.lines().map(str::split_whitespace) {
        if words.next().is_some_and(|id| id.starts_with('#') || !ids.insert(id)) {
            return false;
        }
        labels.extend(words.next());
    }
    let joins_ids = |(_, line): (usize, &str)| {
        line.split_whitespace().take(2).filter(|end| ids.contains(end)).count() == 2
    };
    let mut edges = content(edges, '#').peekable();
    !labels.is_empty() && edges.peek().is_some() && edges.all(joins_ids)
}
