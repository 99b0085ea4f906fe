//! GraphML. A vertex is named by its `id`, and `data` changes no arc.

use roxmltree::{Document, Error, Node};

use super::{
    GraphFileError, Result, at,
    builder::{Builder, Direction},
    fault, line_at,
};

pub(super) fn read(text: &str) -> Result<Builder> {
    let document = Document::parse(text).map_err(|error| malformed(text, &error))?;
    let located = |element: Node, cause| at(line_at(text, element.range().start))(cause);
    let root = document.root_element();
    let mut graphs = children(root, "graph").filter(|_| root.tag_name().name() == "graphml");
    let Some(top) = graphs.next() else {
        return fault(
            line_at(text, root.range().start),
            "this XML has no `<graph>` within `<graphml>`; save the graph as GraphML",
        );
    };
    if let Some(second) = graphs.next() {
        return Err(located(second, "a second graph begins; keep one in the file".into()));
    }
    for element in top.children().flat_map(|child| [child].into_iter().chain(child.children())) {
        check_is_plain(element).map_err(|cause| located(element, cause.into()))?;
    }

    let mut graph = Builder::default();
    for node in children(top, "node") {
        let declared = attribute(node, "id").and_then(|id| graph.declare_vertex(id));
        declared.map_err(|cause| located(node, cause))?;
    }
    for edge in children(top, "edge") {
        add_edge(&mut graph, edge, top.attribute("edgedefault"))
            .map_err(|cause| located(edge, cause))?;
    }
    Ok(graph)
}

fn malformed(text: &str, error: &Error) -> GraphFileError {
    let place = match error {
        Error::DtdDetected => {
            let line = line_at(text, text.find("<!DOCTYPE").unwrap_or(0));
            return at(line)("a document type is not read; delete the `<!DOCTYPE …>`".into());
        }
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.lines().count().max(1),
        _ => error.pos().row as usize,
    };
    at(place)(format!("the XML is not well formed: {error}; save the whole graph again as GraphML"))
}

fn children<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

fn check_is_plain(element: Node) -> Result<(), &'static str> {
    match element.tag_name().name() {
        "graph" => Err("a graph is nested in another; ungroup its nodes, and save it again"),
        "hyperedge" => Err("a hyperedge is not a move; write an `<edge>` for each pair of ends"),
        "locator" => Err("a part of the graph is in another file; put it in this one"),
        _ => Ok(()),
    }
}

fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Result<&'a str, String> {
    element.attribute(name).ok_or_else(|| {
        format!("the `<{}>` has no `{name}`; add `{name}=\"…\"`", element.tag_name().name())
    })
}

fn add_edge(graph: &mut Builder, edge: Node, default: Option<&str>) -> Result<(), String> {
    let direction = match (edge.attribute("directed"), default) {
        (Some("true" | "1"), _) | (None, Some("directed")) => Direction::AsWritten,
        (Some("false" | "0"), _) | (None, Some("undirected")) => Direction::BothWays,
        (Some(_), _) => return Err("the edge's `directed` is not known; write `true` or `false`".into()),
        (None, _) => return Err("nothing says whether the edge is directed; give the `<graph>` `edgedefault=\"directed\"` or `edgedefault=\"undirected\"`".into()),
    };
    let end = |name| graph.declared_vertex(attribute(edge, name)?);
    graph.add_edge([end("source")?, end("target")?], direction)
}
