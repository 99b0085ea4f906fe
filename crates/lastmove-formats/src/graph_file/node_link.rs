//! The JSON of networkx's `node_link_data`. A vertex is named by its `id`.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, error::Category, value::RawValue};

use super::{
    GraphFileError, Result, at,
    builder::{Builder, Direction},
    line_at,
};

#[derive(Deserialize)]
#[serde(expecting = "an object with `directed`, `nodes` and `edges`")]
struct File<'a> {
    directed: bool,
    #[serde(borrow)]
    nodes: Vec<Node<'a>>,
    #[serde(borrow, alias = "links")]
    edges: Vec<Edge<'a>>,
}

/// An id is kept as a slice of the file, which tells its line.
#[derive(Deserialize)]
#[serde(expecting = "a node with an `id`")]
struct Node<'a> {
    #[serde(borrow)]
    id: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(expecting = "an edge with a `source` and a `target`")]
struct Edge<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(borrow)]
    target: &'a RawValue,
}

/// Whether the text is JSON of any kind, or begins with an object as damaged JSON does.
pub(super) fn has_signature(text: &str) -> bool {
    let text = text.trim_start();
    let after_key = || {
        let object = text.trim_start_matches(|it: char| it == '[' || it.is_whitespace());
        let key = object.strip_prefix('{')?.trim_start().strip_prefix('"')?;
        Some(key.split_once('"')?.1.trim_start())
    };
    after_key().is_some_and(|rest| rest.starts_with(':'))
        || text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

pub(super) fn read(text: &str) -> Result<Builder> {
    let file: File = serde_json::from_str(text).map_err(|error| malformed(&error))?;
    let located = |id: &RawValue, cause| {
        at(line_at(text, id.get().as_ptr().addr() - text.as_ptr().addr()))(cause)
    };
    let mut graph = Builder::default();
    for Node { id } in file.nodes {
        let declared = name(id).and_then(|name| graph.declare_vertex(&name));
        declared.map_err(|cause| located(id, cause))?;
    }
    let direction = if file.directed { Direction::AsWritten } else { Direction::BothWays };
    for Edge { source, target } in file.edges {
        let end = |id| {
            let vertex = name(id).and_then(|name| graph.declared_vertex(&name));
            vertex.map_err(|cause| located(id, cause))
        };
        let ends = [end(source)?, end(target)?];
        graph.add_edge(ends, direction).map_err(|cause| located(source, cause))?;
    }
    Ok(graph)
}

fn malformed(error: &serde_json::Error) -> GraphFileError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    at(error.line().max(1))(match error.classify() {
        Category::Data => format!(
            r#"this JSON is not networkx's nodes and links: {cause}; write it as `{{"directed": true, "nodes": [{{"id": "a"}}, {{"id": "b"}}], "edges": [{{"source": "a", "target": "b"}}]}}`"#
        ),
        _ => format!(
            "the JSON is not well formed: {cause}; save one whole graph, with no NaN or Infinity in it"
        ),
    })
}

fn name(id: &RawValue) -> Result<String, String> {
    match serde_json::from_str(id.get()) {
        Ok(Value::String(name)) => Some(name),
        // As written, since a long number would be rounded.
        Ok(Value::Number(_)) => Some(id.get().into()),
        Ok(tuple @ Value::Array(_)) => as_in_python(&tuple),
        _ => None,
    }
    .ok_or_else(|| "this id cannot name a vertex; make it a string or a number".into())
}

/// A tuple has the name that networkx gives it in other formats. serde_json limits the depth.
fn as_in_python(value: &Value) -> Option<String> {
    Some(match value {
        Value::Array(items) => {
            let items = items.iter().map(as_in_python).collect::<Option<Vec<_>>>()?;
            format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
        }
        Value::String(text) => format!("'{text}'"),
        Value::Number(number) => number.to_string(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Null => "None".into(),
        Value::Object(_) => return None,
    })
}
