//! The host inside a browser. `page/static/worker.js` runs the program's `main`, which leaves its game here, and then
//! puts each question to it.

#![allow(
    unsafe_code,
    reason = "naming what a module imports and exports takes `unsafe`; no pointer is followed here"
)]

use std::{cell::RefCell, panic, sync::OnceLock, time::Duration};

use lastmove_core::{
    CancelToken, Progress,
    internal::{memory_limit, set_host_clock},
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::site::{Site, panic_report};
use crate::playable::Plan;

/// A tab has far less memory than a process, and never gives any back.
const MOST_BYTES: u64 = 1 << 30;

#[link(wasm_import_module = "lastmove")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Reports progress, and says whether the page wants the work stopped.
    safe fn is_stopped_after(steps: f64) -> bool;
    safe fn respond(json: *const u8, length: usize);
}

static SITE: OnceLock<Site> = OnceLock::new();

thread_local!(static QUESTION: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

fn send(response: &Json) {
    let text = response.to_string();
    respond(text.as_ptr(), text.len());
}

pub(super) fn install(mut plan: Plan) {
    set_host_clock(|| Duration::from_secs_f64(milliseconds() / 1e3));
    // A panic cannot be caught here. The worker starts the program again.
    panic::set_hook(Box::new(|panic| {
        let mut report = panic_report(panic.payload());
        report["source"] = json!(panic.location().map(ToString::to_string));
        send(&report);
    }));
    plan.budget = plan.budget.clone().with_memory(memory_limit(&plan.budget).min(MOST_BYTES));
    SITE.get_or_init(|| Site::new(plan));
}

/// Where the worker is to write a question of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn lastmove_room_for(length: usize) -> *mut u8 {
    QUESTION.with_borrow_mut(|question| {
        question.resize(length, 0);
        question.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn lastmove_answer() {
    #[derive(Deserialize)]
    struct Asked {
        kind: String,
    }

    let question = QUESTION.take();
    let answer = || {
        let site = SITE.get().ok_or("the program ended before it came to `publish`")?;
        let token = CancelToken::new();
        let budget = site.budget().clone().with_cancel_token(token.clone());
        let report = move |progress: Progress| {
            if is_stopped_after(progress.steps() as f64) {
                token.cancel();
            }
        };
        let Asked { kind } = serde_json::from_slice(&question)?;
        site.answer(&kind, &question, &budget.with_progress(report))
    };
    send(&match answer() {
        Ok(answer) => json!({ "answer": answer }),
        Err(cause) => json!({ "error": cause.to_string() }),
    });
}
