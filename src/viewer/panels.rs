//! What the window draws over the game: the picked object, the timeline and recent messages.

use std::{collections::VecDeque, time::Duration};

use super::{hint::shortcut_rows, shortcuts::EDITING};
use crate::{
    render::{
        Canvas,
        canvas::{Colour, LINE_HEIGHT, text_width},
        hud::MARGIN,
    },
    session::Session,
    sim::TICKS_PER_SECOND,
};

const TOAST_TIME: Duration = Duration::from_secs(9);
const TOASTS: usize = 3;

/// The picked object's figures, and the keys that edit it.
pub fn inspector(canvas: &mut Canvas, measurements: &[String], has_id: bool) {
    let keys =
        Vec::from_iter(shortcut_rows(EDITING).map(|(keys, meaning)| format!("{keys} {meaning}")));
    let (moving, others) = keys.split_at(2);
    let keys = match has_id {
        true => vec![moving.join(", "), others.join(", ") + ", Esc done"],
        false => vec!["It has no script id, so it cannot be edited.".into()],
    };
    let colours = [Colour::WHITE, Colour::WHITE, Colour::YELLOW, Colour::ORANGE];
    let lines = measurements.iter().map(String::as_str).zip(colours);
    let lines = lines.chain(keys.iter().map(|line| (line.as_str(), Colour::GREY)));
    for (row, (line, colour)) in (0..).zip(lines) {
        canvas.tag(
            [canvas.width() - MARGIN - text_width(line), MARGIN + row * LINE_HEIGHT],
            line,
            colour,
        );
    }
}

/// A bar of all the time played, with a notch for each console line and a mark where a replay
/// diverged. `furthest` is how far it reached before any rewinding.
pub fn timeline(canvas: &mut Canvas, session: &Session, furthest: usize) {
    let (now, top) = (session.timeline().steps().len(), canvas.height() - 8);
    let span = furthest.max(1).next_multiple_of(30 * TICKS_PER_SECOND as usize);
    let width = canvas.width() - 2 * MARGIN;
    let along = |step: usize| (step as f32 / span as f32 * width as f32) as i32;
    canvas.fill([MARGIN, top], [width, 4], Colour::BLACK, 140);
    canvas.fill([MARGIN, top], [along(furthest), 4], Colour::GREY, 130);
    canvas.fill([MARGIN, top], [along(now), 4], Colour::CYAN, 230);
    for change in session.timeline().changes() {
        canvas.fill([MARGIN + along(change.step), top - 2], [1, 6], Colour::YELLOW, 256);
    }
    let divergence = session.divergence();
    let pace = session.pace();
    if let Some(divergence) = divergence {
        canvas.fill([MARGIN + along(divergence.step) - 2, top - 8], [5, 14], Colour::RED, 256);
    }
    canvas.fill([MARGIN + along(now) - 1, top - 4], [3, 10], Colour::WHITE, 256);

    let seconds = now / TICKS_PER_SECOND as usize;
    let mut status = format!("{}:{:02}", seconds / 60, seconds % 60);
    let states = [
        (pace.speed != 1.0, format!("speed {}", pace.speed)),
        (divergence.is_some(), format!("diverged at tick {}", divergence.map_or(0, |at| at.tick))),
        (pace.is_paused, "paused".into()),
        (session.display().viewpoint.is_some(), "free camera".into()),
    ];
    for (_, state) in states.into_iter().filter(|(applies, _)| *applies) {
        status = format!("{state}  {status}");
    }
    canvas.tag(
        [canvas.width() - MARGIN - text_width(&status), top - LINE_HEIGHT - 6],
        &status,
        if pace.is_paused { Colour::YELLOW } else { Colour::WHITE },
    );
}

/// The last few messages, shown for a while when the console is shut.
#[derive(Default)]
pub struct Toasts(VecDeque<(String, Colour, Duration)>);

impl Toasts {
    pub fn add(&mut self, text: &str, colour: Colour) {
        if self.0.len() == TOASTS {
            self.0.pop_front();
        }
        self.0.push_back((text.chars().take(600).collect(), colour, TOAST_TIME));
    }

    pub fn age(&mut self, elapsed: Duration) {
        for (.., left) in &mut self.0 {
            *left = left.saturating_sub(elapsed);
        }
        self.0.retain(|(.., left)| !left.is_zero());
    }

    /// Upwards from `bottom`. Returns their top.
    pub fn draw(&self, canvas: &mut Canvas, bottom: i32) -> i32 {
        self.0
            .iter()
            .rev()
            .fold(bottom, |bottom, (text, colour, _)| canvas.paragraph(bottom, text, *colour) - 3)
    }
}

/// `dmsg` text without its colour markup: `[r.text]` is `text`.
pub fn without_markup(text: &str) -> String {
    let mut parts = text.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| match part.get(1..).and_then(|rest| rest.strip_prefix('.')) {
        Some(marked) => plain + &marked.replacen(']', "", 1),
        None => plain + "[" + part,
    })
}
