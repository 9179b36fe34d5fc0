//! The list of keys that F1 shows, as the user has bound them.

use super::shortcuts::{SHORTCUTS, Shortcut, TOUR};
use crate::{
    render::{
        Canvas,
        canvas::{Colour, GLYPH_WIDTH, LINE_HEIGHT, text_width},
        hud::MARGIN,
    },
    session::bindings::{Action, Bindings},
    sim::Keys,
};

const PLAY: [(&[Keys], &str); 3] = [
    (
        &[Keys::Forward, Keys::StepLeft, Keys::Backward, Keys::StepRight],
        "move; forward twice sprints",
    ),
    (&[Keys::Jump, Keys::Crouch, Keys::Walk], "jump, crouch, walk"),
    (&[Keys::Swap, Keys::Drop, Keys::Action, Keys::Grab], "pick up, drop, open, grab"),
];
const MOUSE: [(&str, &str); 2] =
    [("Click", "mouse look; Esc lets go"), ("Right click", "name or edit what is there")];

pub fn draw(canvas: &mut Canvas, bottom: i32, bindings: &Bindings, offers_tour: bool) {
    let rows = rows(bindings, offers_tour);
    let widest_keys = rows.iter().map(|(keys, _)| text_width(keys)).max().unwrap_or(0);
    let widest_meaning = rows.iter().map(|(_, meaning)| text_width(meaning)).max().unwrap_or(0);
    let indent = widest_keys + 2 * GLYPH_WIDTH;
    let (width, height) = (indent + widest_meaning, rows.len() as i32 * LINE_HEIGHT);
    let (left, first) = (canvas.width() - width - MARGIN - 6, bottom - 8 - height);
    canvas.fill([left - 6, first - 4], [width + 12, height + 8], Colour::BLACK, 170);
    for (row, (keys, meaning)) in (0..).zip(rows) {
        let top = first + row * LINE_HEIGHT;
        let colour = if meaning == TOUR { Colour::YELLOW } else { Colour::WHITE };
        canvas.text([left, top], &keys, Colour::YELLOW);
        canvas.text([left + indent, top], meaning, colour);
    }
}

fn rows(bindings: &Bindings, offers_tour: bool) -> Vec<(String, &'static str)> {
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
pub fn shortcut_rows(shortcuts: &[Shortcut]) -> impl Iterator<Item = (String, &'static str)> {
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
            "Up A S D | Mouse2 Shift Nummultiply | none E Ctrl X | F2"
        );
    }
}
