//! winit's keys and buttons under the names that the viewer knows them by.

use winit::{
    event::{KeyEvent, MouseButton},
    keyboard::PhysicalKey,
};

use crate::viewer::{Key, KeyState, key_name};

pub fn key(event: &KeyEvent) -> Key {
    let name = match event.physical_key {
        PhysicalKey::Code(code) => key_name(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    let state = match (event.state.is_pressed(), event.repeat) {
        (true, false) => KeyState::Pressed,
        (true, true) => KeyState::Repeated,
        (false, _) => KeyState::Released,
    };
    Key { name, text: event.text.as_deref().unwrap_or_default().to_owned(), state }
}

pub fn button_name(button: MouseButton) -> &'static str {
    match button {
        MouseButton::Left => "mousebutton1",
        MouseButton::Right => "mousebutton2",
        MouseButton::Middle => "mousebutton3",
        _ => "mousebutton4",
    }
}
