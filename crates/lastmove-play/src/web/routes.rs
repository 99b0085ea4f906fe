//! Requests in and responses out: who may ask, how much, and for which files.

use serde_json::json;

use super::{
    access::{Access, Secret},
    http::{Request, Response},
    site::Site,
};

const OK: &str = "200 OK";
const BAD_REQUEST: &str = "400 Bad Request";
const FORBIDDEN: &str = "403 Forbidden";
const NOT_FOUND: &str = "404 Not Found";
const TOO_LARGE: &str = "413 Content Too Large";

const JSON: &str = "application/json; charset=utf-8";
const NO_KEY: &str =
    "This browser does not have the program's key. Open the last address that the program printed.";
const MOST_BODY_BYTES: usize = 64 << 10;
/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The type and the text of a file of the page. These are the same for every game, and need no key.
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
        "/" => ("text/html; charset=utf-8", include_str!("../../page/index.html")),
        "/style.css" => ("text/css; charset=utf-8", include_str!("../../page/style.css")),
        _ => (
            "text/javascript; charset=utf-8",
            scripts!("address.js" "analysis.js" "board.js" "dom.js" "gallery.js" "key.js" "main.js" "server.js"),
        ),
    })
}

pub(super) fn respond(site: &Site, access: &Access, port: u16, request: Request<'_>) -> Response {
    if !is_from_the_page(&request, port) {
        return refusal(FORBIDDEN, "only this server's own page may ask");
    }
    let path = request.path();
    let shown = request
        .header("Authorization")
        .and_then(|it| Secret::from_text(it.strip_prefix("Bearer ")?));
    match (request.method(), file(path), path.strip_prefix("/api/")) {
        ("GET", Some((kind, text)), _) => response(OK, kind, text.into()),
        ("POST", _, Some("key")) => match shown.and_then(|ticket| access.redeem(ticket)) {
            Some(key) => response(OK, JSON, json!({ "key": key.text() }).to_string()),
            None => refusal(FORBIDDEN, NO_KEY),
        },
        ("POST", _, Some(question)) if shown.is_some_and(|key| access.is_key(key)) => {
            answer(site, question, request)
        }
        ("POST", _, Some(_)) => refusal(FORBIDDEN, NO_KEY),
        _ => refusal(NOT_FOUND, "there is no such page"),
    }
}

fn answer(site: &Site, question: &str, request: Request<'_>) -> Response {
    match request.body(MOST_BODY_BYTES) {
        Ok(Some(body)) => match site.answer(question, &body) {
            Ok(answer) => response(OK, JSON, answer.to_string()),
            Err(cause) => refusal(BAD_REQUEST, &cause.to_string()),
        },
        Ok(None) => refusal(TOO_LARGE, "a position and its moves may take at most 64 KiB"),
        Err(cause) => refusal(BAD_REQUEST, &cause.to_string()),
    }
}

/// Any site that the person visits can make their browser send requests here. `Origin` gives such a site
/// away, and `Host` one that has pointed its own name at this machine.
fn is_from_the_page(request: &Request<'_>, port: u16) -> bool {
    let is_here = |authority: &str| {
        let (name, its_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && its_port.parse() == Ok(port)
    };
    request.header("Host").is_some_and(is_here)
        && request.header("Origin").is_none_or(|it| it.strip_prefix("http://").is_some_and(is_here))
}

fn refusal(status: &'static str, message: &str) -> Response {
    response(status, JSON, json!({ "error": message }).to_string())
}

fn response(status: &'static str, kind: &'static str, body: String) -> Response {
    let headers = vec![
        ("Content-Type", kind),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Cache-Control", "no-store"),
    ];
    Response { status, headers, body }
}
