//! What the server lets through. The page itself is driven by `cargo xtask page`.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use lastmove_boards::diagram::{Diagram, Place};
use lastmove_core::{Budget, from_fn};
use serde_json::{Value as Json, json};

use crate::{Page, Playable};

/// The status and the body of the response.
fn send(page: &Page, target: &str, headers: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(page.address()).unwrap();
    let length = body.len();
    write!(stream, "{target} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}")
        .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

fn host(page: &Page) -> String {
    format!("Host: {}", page.address())
}

fn showing(page: &Page, secret: &str) -> String {
    format!("{}\r\nAuthorization: Bearer {secret}", host(page))
}

fn ticket(page: &Page) -> String {
    page.link().split_once("#ticket=").unwrap().1.into()
}

fn key(page: &Page) -> String {
    let (_, answer) = send(page, "POST /api/key", &showing(page, &ticket(page)), "");
    serde_json::from_str::<Json>(&answer).unwrap()["key"].as_str().unwrap().into()
}

fn nim() -> Page {
    Playable::impartial(from_fn(|&heap: &u8| 0..heap), 3).serve(0).unwrap()
}

fn ask(page: &Page, kind: &str, position: &str) -> Json {
    let game = json!({ "position": position, "misere": false, "rule": "none", "limit": 2 });
    ask_after(page, kind, game, json!([]))
}

fn ask_after(page: &Page, kind: &str, game: Json, moves: Json) -> Json {
    let body = json!({ "job": fastrand::u32(..), "game": game, "first": "left", "moves": moves });
    let headers = showing(page, &key(page));
    serde_json::from_str(&send(page, &format!("POST /api/{kind}"), &headers, &body.to_string()).1)
        .unwrap()
}

#[test]
fn every_question_needs_the_key_and_a_ticket_works_once() {
    let page = nim();
    let status = |kind: &str, headers: &str| {
        send(&page, &format!("POST /api/{kind}"), headers, r#"{"job":1}"#).0
    };
    let used = ticket(&page);
    let own = key(&page);
    assert!(!page.link().contains(&own) && !format!("{page:?}").contains(&own));
    assert_eq!(status("start", &showing(&page, &own)), 200);
    for kind in ["key", "start", "view", "reply", "winners", "analysis", "progress", "cancel"] {
        assert_eq!(status(kind, &host(&page)), 403);
        for wrong in ["", "0", &own[..16], &used, &key(&nim())] {
            assert_eq!(status(kind, &showing(&page, wrong)), 403, "{kind} with {wrong}");
        }
    }
    assert_eq!(status("start", &showing(&page, &ticket(&page))), 403);
    assert_eq!(key(&page), own);
}

#[test]
fn idle_connections_keep_no_request_waiting() {
    let page = nim();
    let connect = || TcpStream::connect(page.address()).unwrap();
    let silent = Vec::from_iter((0..100).map(|_| connect()));
    let _answered_and_kept_open = Vec::from_iter((0..70).map(|_| {
        let mut stream = connect();
        write!(stream, "GET / HTTP/1.1\r\n{}\r\n\r\n", host(&page)).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(response.contains("\r\nConnection: close\r\n"));
        stream
    }));
    assert!(ask(&page, "start", "")["game"].is_object());
    // The oldest has been closed to make room.
    assert_eq!((&silent[0]).read(&mut [0]).unwrap(), 0);
}

#[test]
fn only_its_own_page_may_ask_and_not_too_much() {
    let page = nim();
    let port = page.address().port();
    assert!(page.address().ip().is_loopback());
    let host = format!("Host: localhost:{port}\r\nAuthorization: Bearer {}", key(&page));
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
    assert_eq!(status("GET /", "no header", ""), 400);
    assert_eq!(status("GET /", &format!("{host}\r\nCookie: {}", "a".repeat(300_000)), ""), 400);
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

#[test]
fn the_page_counts_each_players_arrivals_apart() {
    let quixo = lastmove_games::Quixo::new(3).unwrap();
    let page = Playable::loopy(quixo, ".xo|...|...".parse().unwrap()).serve(0).unwrap();
    let game = json!({ "position": "", "misere": false, "rule": "draw", "limit": 2 });
    // This move leaves the other player looking at the same marks.
    let view = ask_after(&page, "view", game, json!([{ "by": "left", "name": "b1-c1" }]));
    assert_eq!(
        (&view["repeats"], &view["winner"]),
        (&json!("Arrival 1 at this position"), &Json::Null),
        "{view}"
    );
}
