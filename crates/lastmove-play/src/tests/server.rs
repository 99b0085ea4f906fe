//! What the server lets through. The page itself is driven by `cargo xtask page`.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use lastmove_core::{Budget, from_fn};
use lastmove_games::diagram::{Diagram, Place};
use serde_json::{Value as Json, json};

use crate::{Page, Playable};

/// The status and the body of the response.
fn send(page: &Page, target: &str, headers: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(page.address()).unwrap();
    let length = body.len();
    write!(stream, "{target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

fn ask(page: &Page, kind: &str, position: &str) -> Json {
    let game = json!({ "position": position, "misere": false, "rule": "none", "limit": 2 });
    let body = json!({ "job": fastrand::u32(..), "game": game, "first": "left", "moves": [] });
    let host = format!("Host: {}", page.address());
    serde_json::from_str(&send(page, &format!("POST /api/{kind}"), &host, &body.to_string()).1)
        .unwrap()
}

#[test]
fn only_its_own_page_may_ask_and_not_too_much() {
    let page = Playable::impartial(from_fn(|&heap: &u8| 0..heap), 3).serve(0).unwrap();
    let port = page.address().port();
    assert!(page.address().ip().is_loopback());
    let host = format!("Host: localhost:{port}");
    let status = |target, headers: &str, body: &str| send(&page, target, headers, body).0;
    assert_eq!(status("GET /", &host, ""), 200);
    assert_eq!(status("GET /", &format!("{host}\r\nOrigin: http://127.0.0.1:{port}"), ""), 200);
    assert_eq!(status("GET /", &format!("Host: elsewhere.example:{port}"), ""), 403);
    assert_eq!(
        status("POST /api/start", &format!("{host}\r\nOrigin: http://localhost:1"), ""),
        403
    );
    assert_eq!(status("POST /api/start", &format!("{host}\r\nOrigin: null"), ""), 403);
    assert_eq!(status("GET /api.d.ts", &host, ""), 404);
    assert_eq!(status("POST /api/view", &host, "{"), 400);
    assert_eq!(status("POST /api/view", &host, &" ".repeat(70_000)), 413);
    assert!(ask(&page, "view", "nim(3)")["error"].as_str().unwrap().contains("only the game"));

    let taken = Playable::impartial(from_fn(|&heap: &u8| 0..heap), 3).serve(port).unwrap_err();
    assert!(taken.to_string().starts_with(&format!("cannot listen on port {port}")));
}

#[test]
fn each_question_has_a_budget_and_text_stays_text() {
    let endless = Playable::impartial(from_fn(|&heap: &u64| [heap + 1]), 0)
        .with_diagram(|_: &u64| Diagram::from_iter([Place::label([0.0; 2], "<script>&\u{1}")]))
        .with_budget(Budget::default().with_positions(1000));
    let page = endless.serve(0).unwrap();
    assert!(ask(&page, "reply", "")["doubt"].as_str().unwrap().contains("1000 positions"));
    assert!(ask(&page, "analysis", "")["stopped"].as_str().unwrap().contains("1000 positions"));
    assert!(
        ask(&page, "view", "")["boards"][0]["svg"]
            .as_str()
            .unwrap()
            .contains("&lt;script&gt;&amp; ")
    );
}
