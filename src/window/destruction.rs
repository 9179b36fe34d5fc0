//! Living through a window that another program destroys.
//!
//! On X11 that can happen between any two requests, and winit 0.30 and wgpu both panic at the next
//! one. So panics are held back until it is known whether the window is still there.

use std::{
    backtrace::Backtrace,
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

pub struct Destroyed;

/// `touch_window` must panic if the window is gone. A panic with any other cause is passed on.
pub fn survive<S, T>(
    state: &mut S,
    run: impl FnOnce(&mut S) -> T,
    touch_window: impl FnOnce(&S),
) -> Result<T, Destroyed> {
    let (usual_hook, first_panic) = (panic::take_hook(), Arc::new(OnceLock::new()));
    let report = first_panic.clone();
    panic::set_hook(Box::new(move |panic| {
        report.get_or_init(|| format!("{panic}\n{}", Backtrace::capture()));
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(state)));
    let is_gone =
        outcome.is_err() && panic::catch_unwind(AssertUnwindSafe(|| touch_window(state))).is_err();
    panic::set_hook(usual_hook);
    match outcome {
        Ok(value) => Ok(value),
        Err(_) if is_gone => Err(Destroyed),
        Err(payload) => {
            _ = writeln!(io::stderr(), "{}", first_panic.get().map_or("", String::as_str));
            panic::resume_unwind(payload)
        }
    }
}
