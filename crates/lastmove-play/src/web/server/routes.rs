//! Requests in and responses out: who may ask, how much, and for which files.

use std::{panic, sync::Arc};

use serde::Deserialize;
use serde_json::json;

use super::{
    access::{Access, Secret},
    http::{Request, Response},
    jobs::Jobs,
};
use crate::web::{
    site::{Site, panic_report},
    static_site::PAGE,
};

const OK: &str = "200 OK";
const BAD_REQUEST: &str = "400 Bad Request";
const FORBIDDEN: &str = "403 Forbidden";
const NOT_FOUND: &str = "404 Not Found";
const TOO_LARGE: &str = "413 Content Too Large";
const FAILED: &str = "500 Internal Server Error";

const JSON: &str = "application/json; charset=utf-8";
const NO_KEY: &str =
    "This browser does not have the program's key. Open the last address that the program printed.";
const MOST_BODY_BYTES: usize = 64 << 10;
/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The page's files for this host, in place of those for a worker.
const OWN_FILES: &[(&str, &str)] = &[
    ("host.js", include_str!("../../../page/server/host.js")),
    ("key.js", include_str!("../../../page/server/key.js")),
];

/// The type and the text of a file of the page. These are the same for every game, and need no key.
fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, text) = OWN_FILES.iter().chain(PAGE).find(|file| file.0 == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}

pub(super) struct Host {
    pub(super) site: Site,
    pub(super) jobs: Jobs,
    pub(super) access: Arc<Access>,
    pub(super) port: u16,
}

#[derive(Deserialize)]
struct Numbered {
    job: u64,
}

impl Host {
    pub(super) fn respond(&self, request: Request<'_>) -> Response {
        if !is_from_the_page(&request, self.port) {
            return refusal(FORBIDDEN, "only this server's own page may ask");
        }
        let path = request.path();
        let shown = request
            .header("Authorization")
            .and_then(|it| Secret::from_text(it.strip_prefix("Bearer ")?));
        match (request.method(), file(path), path.strip_prefix("/api/")) {
            ("GET", Some((kind, text)), _) => response(OK, kind, text.into()),
            ("POST", _, Some("key")) => match shown.and_then(|ticket| self.access.redeem(ticket)) {
                Some(key) => response(OK, JSON, json!({ "key": key.text() }).to_string()),
                None => refusal(FORBIDDEN, NO_KEY),
            },
            ("POST", _, Some(kind)) if shown.is_some_and(|key| self.access.is_key(key)) => {
                match request.body(MOST_BODY_BYTES) {
                    Ok(Some(body)) => self.answer(kind, &body),
                    Ok(None) => {
                        refusal(TOO_LARGE, "a position and its moves may take at most 64 KiB")
                    }
                    Err(cause) => refusal(BAD_REQUEST, &cause.to_string()),
                }
            }
            ("POST", _, Some(_)) => refusal(FORBIDDEN, NO_KEY),
            _ => refusal(NOT_FOUND, "there is no such page"),
        }
    }

    fn answer(&self, kind: &str, body: &[u8]) -> Response {
        let job = match serde_json::from_slice(body) {
            Ok(Numbered { job }) => job,
            Err(cause) => return refusal(BAD_REQUEST, &cause.to_string()),
        };
        let answer = match kind {
            "progress" => Ok(Ok(self.jobs.progress(job))),
            "cancel" => {
                self.jobs.cancel(job);
                Ok(Ok(json!({})))
            }
            // A panic spoils nothing that is kept: the engine that was at work is dropped with it.
            _ => self.jobs.run(job, self.site.budget(), |budget| {
                panic::catch_unwind(panic::AssertUnwindSafe(|| {
                    self.site.answer(kind, body, budget)
                }))
            }),
        };
        match answer {
            Ok(Ok(answer)) => response(OK, JSON, answer.to_string()),
            Ok(Err(cause)) => refusal(BAD_REQUEST, &cause.to_string()),
            Err(payload) => response(FAILED, JSON, panic_report(&*payload).to_string()),
        }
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
