//! The DOM's keys and pointer, for the viewer and for egui.

use std::time::Duration;

use egui::{
    CursorIcon, Event, Modifiers, MouseWheelUnit, PointerButton, RawInput, Rect, TouchPhase, pos2,
    vec2,
};
use glam::Vec2;

use super::protocol::DomEvent;
use crate::viewer::{Key, KeyState, Taker, Viewer, key_name};

/// By the DOM's numbers.
const BUTTONS: [(&str, PointerButton); 4] = [
    ("mousebutton1", PointerButton::Primary),
    ("mousebutton3", PointerButton::Middle),
    ("mousebutton2", PointerButton::Secondary),
    ("mousebutton4", PointerButton::Extra1),
];

/// What egui has yet to be told.
#[derive(Default)]
pub struct Input {
    events: Vec<Event>,
    modifiers: Modifiers,
}

impl Input {
    pub fn take(&mut self, [width, height]: [f32; 2], density: f32, now: Duration) -> RawInput {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(width, height))),
            time: Some(now.as_secs_f64()),
            modifiers: self.modifiers,
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(density);
        input
    }

    pub fn pass_on(&mut self, event: DomEvent, viewer: &mut Viewer) {
        let DomEvent { alt_key: alt, ctrl_key: ctrl, meta_key: mac_cmd, shift_key: shift, .. } =
            event;
        self.modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
        match &*event.r#type {
            "keydown" if event.repeat => self.key(&event, KeyState::Repeated, viewer),
            "keydown" => self.key(&event, KeyState::Pressed, viewer),
            "keyup" => self.key(&event, KeyState::Released, viewer),
            "mousedown" => self.button(&event, true, viewer),
            "mouseup" => self.button(&event, false, viewer),
            "mousemove" => {
                viewer.mouse_moved(Vec2::new(event.movement_x, event.movement_y));
                self.events.push(Event::PointerMoved(pos2(event.x, event.y)));
            }
            "wheel" => self.wheel(&event),
            "paste" => self.events.push(Event::Paste(event.text.replace("\r\n", "\n"))),
            "copy" => self.events.push(Event::Copy),
            "cut" => self.events.push(Event::Cut),
            // The browser keeps the Esc that frees the mouse to itself.
            "blur" | "pointerlockchange" => {
                viewer.let_go();
                self.events.push(Event::WindowFocused(false));
            }
            _ => {}
        }
    }

    fn key(&mut self, event: &DomEvent, state: KeyState, viewer: &mut Viewer) {
        // Windows tells of AltGr as Ctrl and Alt.
        let is_shortcut = event.meta_key || (event.ctrl_key && !event.alt_key);
        let (pressed, is_character) = (state != KeyState::Released, event.key.chars().count() == 1);
        let text =
            if pressed && is_character && !is_shortcut { event.key.clone() } else { String::new() };
        if viewer.key(&Key { name: key_name(&event.code), text: text.clone(), state })
            == Taker::Game
        {
            return;
        }
        if let Some(key) = egui::Key::from_name(&event.key) {
            let modifiers = self.modifiers;
            self.events.push(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
        self.events.extend((!text.is_empty()).then_some(Event::Text(text)));
    }

    fn button(&mut self, event: &DomEvent, pressed: bool, viewer: &mut Viewer) {
        let Some(&(name, button)) = BUTTONS.get(event.button as usize) else { return };
        if !(viewer.has_mouse() && pressed) {
            let (pos, modifiers) = (pos2(event.x, event.y), self.modifiers);
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
        viewer.button(name, pressed);
    }

    fn wheel(&mut self, event: &DomEvent) {
        let unit = match event.delta_mode {
            0 => MouseWheelUnit::Point,
            1 => MouseWheelUnit::Line,
            _ => MouseWheelUnit::Page,
        };
        let (delta, modifiers) = (-vec2(event.delta_x, event.delta_y), self.modifiers);
        self.events.push(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers });
    }
}

pub fn css_cursor(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => {
            "ew-resize"
        }
        _ => "default",
    }
}
