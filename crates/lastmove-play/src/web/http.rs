//! Requests in and responses out: who may ask, how much, and for which files.

use std::io::Read;

use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use serde_json::json;

use super::site::Site;

const MOST_BODY_BYTES: u64 = 64 << 10;
/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The type and the text of a file of the page.
fn file(path: &str) -> Option<(&'static str, &'static str)> {
    macro_rules! scripts {
        ($($name:literal)*) => {
            match path {
                $(concat!("/", $name) => include_str!(concat!("../../page/", $name)),)*
                _ => return None,
            }
        };
    }
    Some(match path {
        "/" => ("text/html", include_str!("../../page/index.html")),
        "/style.css" => ("text/css", include_str!("../../page/style.css")),
        _ => (
            "text/javascript",
            scripts!("address.js" "analysis.js" "board.js" "dom.js" "gallery.js" "main.js" "server.js"),
        ),
    })
}

pub(super) fn respond(site: &Site, port: u16, request: &mut Request<Body>) -> Response<Body> {
    if !is_from_the_page(request, port) {
        return refusal(StatusCode::FORBIDDEN, "only this server's own page may ask");
    }
    let path = request.uri().path().to_owned();
    match (request.method(), file(&path), path.strip_prefix("/api/")) {
        (&Method::GET, Some((kind, text)), _) => response(StatusCode::OK, kind, text.into()),
        (&Method::POST, _, Some(question)) => {
            let mut body = Vec::new();
            match request.body_mut().take(MOST_BODY_BYTES + 1).read_to_end(&mut body) {
                Ok(length) if length as u64 > MOST_BODY_BYTES => refusal(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    "a position and its moves may take at most 64 KiB",
                ),
                Ok(_) => match site.answer(question, &body) {
                    Ok(answer) => response(StatusCode::OK, "application/json", answer.to_string()),
                    Err(cause) => refusal(StatusCode::BAD_REQUEST, &cause.to_string()),
                },
                Err(cause) => refusal(StatusCode::BAD_REQUEST, &cause.to_string()),
            }
        }
        _ => refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}

/// Any site that the person visits can make their browser send requests here. `Origin` gives such a site
/// away, and `Host` one that has pointed its own name at this machine.
fn is_from_the_page(request: &Request<Body>, port: u16) -> bool {
    let is_here = |authority: &str| {
        let (name, its_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && its_port.parse() == Ok(port)
    };
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::HOST).is_some_and(is_here)
        && text(header::ORIGIN).is_none_or(|it| it.strip_prefix("http://").is_some_and(is_here))
}

fn refusal(status: StatusCode, message: &str) -> Response<Body> {
    response(status, "application/json", json!({ "error": message }).to_string())
}

fn response(status: StatusCode, kind: &str, body: String) -> Response<Body> {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store")
        // An idle connection would hold a thread.
        .header(header::CONNECTION, "close")
        .body(body.into())
        .expect("the headers are well formed")
}
