//! The time that has been played, as a bar that can be dragged.

use egui::{
    Align, Button, ComboBox, Layout, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme;
use crate::{
    session::Session,
    sim::TICKS_PER_SECOND,
    viewer::workbench::{Voice, Workbench},
};

const SPEEDS: [f32; 7] = [0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0];
const SECOND: usize = TICKS_PER_SECOND as usize;

pub fn show(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let (now, pace) = (session.timeline().steps().len(), session.pace());
    let forward = match now < session.timeline().length() {
        true => format!("sim_seek {}", now + 1),
        false => "sim_step 1".into(),
    };
    let buttons = [
        ("⏮", "To the start", "sim_pause 1; sim_seek 0".to_owned()),
        ("⏴", "A tick back (,)", format!("sim_pause 1; sim_seek {}", now.saturating_sub(1))),
        (
            if pace.is_paused { "Play" } else { "Pause" },
            "P",
            format!("sim_pause {}", u8::from(!pace.is_paused)),
        ),
        ("⏵", "A tick on (.)", format!("sim_pause 1; {forward}")),
    ];
    ui.horizontal(|ui| {
        for (title, meaning, line) in buttons {
            let width = if title.is_ascii() { 54.0 } else { 0.0 };
            if ui
                .add(Button::new(title).min_size(vec2(width, 0.0)))
                .on_hover_text(meaning)
                .clicked()
            {
                bench.order(line, Voice::Brief);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ComboBox::from_id_salt("speed")
                .width(72.0)
                .selected_text(format!("× {}", pace.speed))
                .show_ui(ui, |ui| {
                    for speed in SPEEDS {
                        if ui.selectable_label(speed == pace.speed, format!("× {speed}")).clicked()
                        {
                            bench.order(format!("sim_speed {speed}"), Voice::Brief);
                        }
                    }
                });
            ui.monospace(format!("{}:{:02}  {now:>6}", now / SECOND / 60, now / SECOND % 60));
            ui.label(divergence(session).unwrap_or_default());
            bar(ui, session, bench);
        });
    });
}

/// It has a notch for each line that changed the game, and a mark where a replay diverged.
fn bar(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let timeline = session.timeline();
    let (now, length) = (timeline.steps().len(), timeline.length());
    // It grows in leaps, so that what is marked on it stays still.
    let span = (length.div_ceil(SECOND).max(8).next_power_of_two() * SECOND) as f32;
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Timeline"));
    let track = room.shrink2(vec2(7.0, 7.0));
    let along = |step: usize| track.left() + track.width() * step as f32 / span;

    let painter = ui.painter();
    for (end, colour) in
        [(span as usize, theme::WELL), (length, theme::RAISED), (now, theme::ACCENT)]
    {
        painter.rect_filled(track.with_max_x(along(end)), 3.0, colour);
    }
    let notch = |x: f32, size, colour| {
        painter.rect_filled(Rect::from_center_size(pos2(x, track.center().y), size), 0.0, colour)
    };
    let changes = timeline.changes().iter().chain(timeline.changes_ahead());
    let mut notches = Vec::from_iter(changes.map(|logged| along(logged.step).round()));
    notches.dedup();
    notches.into_iter().for_each(|x| _ = notch(x, vec2(2.0, 12.0), theme::DOUBT));
    session.divergence().map(|at| notch(along(at.step), vec2(4.0, 20.0), theme::BAD));
    painter.circle_filled(pos2(along(now), track.center().y), 6.5, theme::INK);

    let Some(pointer) = response.interact_pointer_pos() else { return };
    let wanted = (((pointer.x - track.left()) / track.width() * span).round() as usize).min(length);
    let line = format!("sim_pause 1; sim_seek {wanted}");
    if response.drag_stopped() || response.clicked() {
        bench.order(line, Voice::Brief);
    } else if wanted != now || !session.pace().is_paused {
        bench.order(line, Voice::Silent);
    }
}

fn divergence(session: &Session) -> Option<RichText> {
    Some(
        RichText::new(format!("diverged at tick {}", session.divergence()?.tick)).color(theme::BAD),
    )
}

/// What is unusual about time, for when the bar is put away.
pub fn states(session: &Session) -> impl Iterator<Item = RichText> {
    let pace = session.pace();
    let paused = pace.is_paused.then(|| RichText::new("paused").color(theme::DOUBT));
    let speed = (pace.speed != 1.0).then(|| RichText::new(format!("speed {}", pace.speed)));
    paused.into_iter().chain(speed).chain(divergence(session))
}
