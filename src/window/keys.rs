//! winit's keys and buttons under the names that the viewer knows them by.

use winit::{
    event::{KeyEvent, MouseButton},
    keyboard::{KeyCode, PhysicalKey},
};

use crate::viewer::{Key, KeyState};

pub fn key(event: &KeyEvent) -> Key {
    let name = match event.physical_key {
        PhysicalKey::Code(code) => key_name(code),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    let state = match (event.state.is_pressed(), event.repeat) {
        (true, false) => KeyState::Pressed,
        (true, true) => KeyState::Repeated,
        (false, _) => KeyState::Released,
    };
    Key { name, text: event.text.as_deref().unwrap_or_default().to_owned(), state }
}

/// A key's name in `key_config.txt`, by its place on a US keyboard, so that it holds for any layout.
fn key_name(code: KeyCode) -> String {
    let name = match code {
        KeyCode::Backquote => "grave".into(),
        KeyCode::Quote => "apostrophe".into(),
        KeyCode::Equal => "equals".into(),
        _ => format!("{code:?}").to_lowercase(),
    };
    if let Some(way) = name.strip_prefix("arrow") {
        return format!("{way}arrow");
    }
    if let Some(number) = name.strip_prefix('f').filter(|rest| rest.parse::<u8>().is_ok()) {
        return format!("fkey{number}");
    }
    let sided = ["left", "right"]
        .into_iter()
        .find_map(|side| Some(format!("{side}{}", name.strip_suffix(side)?)));
    sided.unwrap_or_else(|| name.trim_start_matches("key").trim_start_matches("digit").into())
}

pub fn button_name(button: MouseButton) -> &'static str {
    match button {
        MouseButton::Left => "mousebutton1",
        MouseButton::Right => "mousebutton2",
        MouseButton::Middle => "mousebutton3",
        _ => "mousebutton4",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_names_of_the_games_file() {
        use KeyCode::*;
        let names =
            [KeyF, Digit1, F8, ArrowLeft, ShiftLeft, ControlRight, BracketLeft, CapsLock, Slash]
                .map(key_name);
        assert_eq!(
            names.join(" "),
            "f 1 fkey8 leftarrow leftshift rightcontrol leftbracket capslock slash"
        );
    }
}
