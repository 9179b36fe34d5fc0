//! The keys and the mouse as one tick's input (CA-2).

use glam::Vec2;
use winit::{event::MouseButton, keyboard::KeyCode};

use crate::sim::{Input, Keys};

const DEGREES_PER_COUNT: f32 = 0.12;

/// A key's name in `key_config.txt`, by its place on a US keyboard, so that it holds for any layout.
pub fn key_name(code: KeyCode) -> String {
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

#[derive(Default)]
pub struct Controls {
    pub held: Keys,
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: Keys,
    /// The turn to the left and the tilt up that no tick has applied yet, in degrees.
    pub look: Vec2,
}

impl Controls {
    pub fn set(&mut self, action: Keys, down: bool) {
        self.held.set(action, down);
        if down {
            self.tapped |= action;
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        self.look -= counts * DEGREES_PER_COUNT;
    }

    pub fn take_input(&mut self) -> Input {
        let steps = (self.look * Input::STEPS_PER_DEGREE).round().as_i16vec2();
        self.look -= steps.as_vec2() / Input::STEPS_PER_DEGREE;
        Input { keys: self.held | std::mem::take(&mut self.tapped), turn: steps.x, tilt: steps.y }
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
