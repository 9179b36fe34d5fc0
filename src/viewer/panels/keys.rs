//! The list of keys that F1 shows, as the user has bound them.

use egui::{Align2, Context, Grid, RichText, Ui, Window};

use super::theme;
use crate::{
    session::bindings::{Action, Bindings},
    sim::Keys,
    viewer::shortcuts::{EDITING, SHORTCUTS, Shortcut, TOUR},
};

type Row = (String, &'static str);

const PLAY: [(&[Keys], &str); 3] = [
    (
        &[Keys::Forward, Keys::StepLeft, Keys::Backward, Keys::StepRight],
        "move; forward twice sprints",
    ),
    (&[Keys::Jump, Keys::Crouch, Keys::Walk], "jump, crouch, walk"),
    (&[Keys::Swap, Keys::Drop, Keys::Action, Keys::Grab], "pick up, drop, use, grab"),
];
const MOUSE: [(&str, &str); 2] =
    [("Click", "take the mouse; Esc lets go"), ("Right click", "name what is there")];
const POINTER: [(&str, &str); 4] = [
    ("Click", "choose; with Ctrl, several"),
    ("Drag", "move; with Shift, up and down"),
    ("Right drag", "orbit"),
    ("Wheel", "come nearer"),
];

pub fn window(context: &Context, is_open: &mut bool, bindings: &Bindings, offers_tour: bool) {
    let window = Window::new("Keys").open(is_open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0; 2]).show(context, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| list(ui, "Playing", rows(bindings, offers_tour)));
            ui.add_space(16.0);
            ui.vertical(|ui| {
                list(ui, "With an object", pointer_rows().chain(shortcut_rows(EDITING)))
            });
        });
    });
}

/// What a newcomer needs first.
pub fn first_steps(ui: &mut Ui, bindings: &Bindings, offers_tour: bool) {
    let playing = rows(bindings, offers_tour)
        .into_iter()
        .take(PLAY.len() + MOUSE.len() + 1 + usize::from(offers_tour));
    list(ui, "Playing", playing.chain([("F1".into(), "all the keys")]));
    list(ui, "With an object", pointer_rows());
}

fn list(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = Row>) {
    theme::heading(ui, title);
    Grid::new(title).spacing([12.0, 3.0]).show(ui, |ui| {
        for (keys, meaning) in rows {
            ui.label(RichText::new(keys).color(theme::ACCENT));
            ui.label(meaning);
            ui.end_row();
        }
    });
}

fn pointer_rows() -> impl Iterator<Item = Row> {
    POINTER.into_iter().map(|(button, meaning)| (button.to_owned(), meaning))
}

fn rows(bindings: &Bindings, offers_tour: bool) -> Vec<Row> {
    let key_for = |action| bindings.key_for(action).map_or("none".into(), label);
    let play = PLAY.map(|(actions, meaning)| {
        (Vec::from_iter(actions.iter().map(|&keys| key_for(Action::Play(keys)))).join(" "), meaning)
    });
    let mouse = MOUSE.map(|(button, meaning)| (button.to_owned(), meaning));
    let (tour, others): (Vec<_>, Vec<_>) =
        shortcut_rows(SHORTCUTS).partition(|&(_, meaning)| meaning == TOUR);
    let tour = tour.into_iter().filter(|_| offers_tour);
    tour.chain(play)
        .chain([(key_for(Action::Console), "console")])
        .chain(mouse)
        .chain(others)
        .collect()
}

/// The keys of each meaning, as they are printed on the keyboard.
fn shortcut_rows(shortcuts: &[Shortcut]) -> impl Iterator<Item = Row> {
    let rows = shortcuts.chunk_by(|a, b| a.meaning == b.meaning);
    rows.filter(|row| !row[0].meaning.is_empty()).map(|row| {
        let labels = Vec::from_iter(row.iter().map(|shortcut| label(shortcut.key)));
        (labels.join(" "), row[0].meaning)
    })
}

/// What is printed on a key, from its name in `key_config.txt`.
fn label(name: &str) -> String {
    let short = match name {
        "grave" => "`~".into(),
        "comma" => ",".into(),
        "period" => ".".into(),
        "leftbracket" => "[".into(),
        "rightbracket" => "]".into(),
        "leftshift" => "shift".into(),
        "leftcontrol" => "ctrl".into(),
        "leftalt" => "alt".into(),
        "capslock" => "caps".into(),
        _ => name
            .replace("fkey", "f")
            .replace("button", "")
            .replace("arrow", "")
            .replace("numpad", "num"),
    };
    let mut letters = short.chars().take(12);
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::lab;

    #[test]
    fn the_hint_lists_the_keys_as_they_are_bound() {
        let listed = |lines| {
            let rows = rows(lab().run(lines).session.bindings(), false);
            Vec::from_iter(rows.into_iter().take(4).map(|(keys, _)| keys)).join(" | ")
        };
        assert_eq!(listed("bind i to forward"), "W A S D | Space Shift Caps | Q E Ctrl X | `~");
        assert_eq!(
            listed(
                "unbind w; bind mousebutton2 to jump; bind space to action; unbind q; unbind capslock; bind multiply to walk; bind fkey2 to console; bind grave to drop"
            ),
            "Up A S D | Mouse2 Shift Alt | none E Ctrl X | F2"
        );
    }
}
