//! What the page and the program tell each other in a frame. Lengths are in CSS pixels, unless they
//! count those of a picture.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Request {
    pub size: [f32; 2],
    /// The screen's pixels to one of CSS.
    pub density: f32,
    pub events: Vec<Event>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    Input {
        input: DomEvent,
    },
    Files {
        files: Vec<Given>,
    },
    /// What follows the `#` in the page's address.
    Link {
        text: String,
    },
    Action {
        action: Action,
    },
}

/// The DOM's own, with only the fields that are used.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DomEvent {
    pub r#type: String,
    pub code: String,
    pub key: String,
    pub repeat: bool,
    pub alt_key: bool,
    pub ctrl_key: bool,
    pub meta_key: bool,
    pub shift_key: bool,
    pub button: i32,
    /// From the corner of the stage.
    pub x: f32,
    pub y: f32,
    pub movement_x: f32,
    pub movement_y: f32,
    pub delta_x: f32,
    pub delta_y: f32,
    pub delta_mode: u32,
    /// What is pasted.
    pub text: String,
}

/// A file that was dropped or picked. The page keeps it, and reads parts when asked.
#[derive(Deserialize)]
pub struct Given {
    pub path: String,
    pub number: u32,
    pub size: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Help,
    Share,
    Record,
    Reports,
    Check,
    Walk,
    Test,
    Lab,
    Level(u32),
    Proceed,
    Cancel,
    /// The page does these two itself, as a browser opens a picker only on a click.
    PickFiles,
    PickFolder,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply<'a> {
    pub level: String,
    /// As the timeline counts.
    pub tick: usize,
    pub hash: String,
    pub is_paused: bool,
    /// The scene's left, top, width and height.
    pub place: [f32; 4],
    /// The sizes of the two pictures.
    pub scene: [i32; 2],
    pub panels: [usize; 2],
    /// The left, top, width and height of what has changed in the panels' picture.
    pub damage: [usize; 4],
    pub cursor: &'static str,
    pub has_mouse: bool,
    pub has_unexported_work: bool,
    pub picks_files: bool,
    pub copied: Option<String>,
    pub dialog: Option<&'a Dialog>,
}

/// All of its words are shown as plain text.
#[derive(Default, Serialize)]
pub struct Dialog {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// What to put after the `#` of the page's address, to be copied.
    pub link: Option<String>,
    /// From 0 to 1.
    pub progress: Option<f32>,
    pub choices: Vec<(String, Action)>,
}
