//! The keys that are not the game's: what each does, and how the list of keys names it.

use glam::Vec3;

use crate::{
    collide::QuadFlags,
    document::edit::{Edit, Field, Ids},
    game::{Game, variables},
    level::objects::ObjectEntry,
    session::Session,
    sim::{TICKS_PER_SECOND, facing_of, heading},
};

pub enum Deed {
    /// Whatever changes the game does it by a console line, so that a recording holds it.
    Line(fn(&Session) -> Option<String>),
    /// Switches a variable over.
    Toggle(&'static str),
    /// Of the chosen objects. It is given the first one's entry, and the ray that the user points along.
    Edit(fn(&Game, &Ids, &ObjectEntry, Ray) -> Option<String>),
    /// Moves them a step. However long the key is held, that is one edit.
    Nudge(fn(Ray) -> Vec3),
    FreeCamera,
    Orbit,
    ShowPanels,
    ShowKeys,
}

pub type Ray = (Vec3, Vec3);

pub struct Shortcut {
    /// As in `key_config.txt`.
    pub key: &'static str,
    pub deed: Deed,
    /// Whether holding the key down does it again and again.
    pub repeats: bool,
    /// Neighbours with the same meaning share a row in the list of keys; those with none have no row.
    pub meaning: &'static str,
}

const fn once(key: &'static str, meaning: &'static str, deed: Deed) -> Shortcut {
    Shortcut { key, deed, repeats: false, meaning }
}

const fn repeating(key: &'static str, meaning: &'static str, deed: Deed) -> Shortcut {
    Shortcut { key, deed, repeats: true, meaning }
}

pub const TOUR: &str = "tour of Oni's famous faults";
const OVERLAYS: &str = "sphere trees, objects, grids";
const MORE_OVERLAYS: &str = "more overlays";
const TIME: &str = "pause, step, speed";
const SAVING: &str = "save a recording, a picture";
const MOVING: &str = "move";

#[rustfmt::skip]
pub const SHORTCUTS: &[Shortcut] = &[
    once("t", TOUR, Deed::Line(|_| Some("sim_tour".into()))),
    once("1", OVERLAYS, Deed::Toggle("chr_debug_sphere")),
    once("2", OVERLAYS, Deed::Toggle("ob_show_debug")),
    once("3", OVERLAYS, Deed::Toggle("ai2_showgrids")),
    once("4", MORE_OVERLAYS, Deed::Toggle("ph_show_collisions")),
    once("5", MORE_OVERLAYS, Deed::Toggle("show_flags")),
    once("6", MORE_OVERLAYS, Deed::Toggle("env_show_ghostgqs")),
    once("7", MORE_OVERLAYS, Deed::Toggle("sim_show_invisible")),
    once("8", MORE_OVERLAYS, Deed::Toggle("ai2_showpaths")),
    once("9", MORE_OVERLAYS, Deed::Toggle("am_show_closest")),
    once("0", MORE_OVERLAYS, Deed::Toggle("sim_show_gaps")),
    once("y", "why did that happen?", Deed::Line(|_| Some("sim_why".into()))),
    once("b", "defeat the enemies nearby", Deed::Line(|_| Some("sim_defeat".into()))),
    once("p", TIME, Deed::Line(|_| Some("sim_pause".into()))),
    repeating("comma", TIME, Deed::Line(|session| Some(format!("sim_pause 1; {}", rewind(session, 1))))),
    repeating("period", TIME, Deed::Line(|_| Some("sim_pause 1; sim_step 1".into()))),
    once("leftbracket", TIME, Deed::Line(|session| Some(speed(session, 0.5)))),
    once("rightbracket", TIME, Deed::Line(|session| Some(speed(session, 2.0)))),
    repeating("backspace", "rewind a second", Deed::Line(|session| Some(rewind(session, TICKS_PER_SECOND)))),
    once("enter", "free camera", Deed::FreeCamera),
    once("fkey9", SAVING, Deed::Line(save_recording)),
    once("fkey12", SAVING, Deed::Line(|session| save(session, "sim_screenshot", "png"))),
    once("z", "undo, redo", Deed::Line(|_| Some("sim_undo".into()))),
    once("r", "undo, redo", Deed::Line(|_| Some("sim_redo".into()))),
    once("tab", "show or hide the panels", Deed::ShowPanels),
    once("fkey1", "show or hide this", Deed::ShowKeys),

    once("space", "", Deed::Line(respawn)),
    once("insert", "", Deed::Line(toggle_collision)),
    once("end", "", Deed::Line(go_to_camera)),
    once("fkey7", "", Deed::Line(|_| Some("fall_back".into()))),
    once("fkey8", "", Deed::Line(next_class)),
];

/// For the chosen objects.
#[rustfmt::skip]
pub const EDITING: &[Shortcut] = &[
    repeating("i", MOVING, Deed::Nudge(ahead)),
    repeating("j", MOVING, Deed::Nudge(|aim| Vec3::Y.cross(ahead(aim)))),
    repeating("k", MOVING, Deed::Nudge(|aim| -ahead(aim))),
    repeating("l", MOVING, Deed::Nudge(|aim| -Vec3::Y.cross(ahead(aim)))),
    repeating("u", "raise, lower", Deed::Nudge(|_| Vec3::Y)),
    repeating("o", "raise, lower", Deed::Nudge(|_| Vec3::NEG_Y)),
    once("g", "move to the pointer", Deed::Edit(move_to_pointer)),
    once("h", "fit", Deed::Edit(|_, ids, _, _| Some(format!("sim_fit {ids}")))),
    once("n", "duplicate", Deed::Edit(|_, _, entry, _| Some(format!("sim_duplicate {}", entry.script_id?)))),
    once("delete", "remove", Deed::Edit(|_, ids, _, _| Some(format!("sim_remove {ids}")))),
    once("v", "orbit it, or follow the player again", Deed::Orbit),
];

pub fn find(key: &str) -> Option<&'static Shortcut> {
    SHORTCUTS.iter().chain(EDITING).find(|shortcut| shortcut.key == key)
}

pub fn toggle(game: &Game, name: &str) -> Option<String> {
    let is_on = variables::find(name)?.get(game).is_true().ok()?;
    Some(format!("{name} = {}", u8::from(!is_on)))
}

fn rewind(session: &Session, ticks: u32) -> String {
    format!("sim_rewind {}", session.timeline().steps().len().min(ticks as usize))
}

fn speed(session: &Session, factor: f32) -> String {
    format!("sim_speed {}", (session.pace().speed * factor).clamp(1.0 / 32.0, 16.0))
}

pub fn save_recording(session: &Session) -> Option<String> {
    save(session, "sim_record", "oniconsole")
}

fn save(session: &Session, command: &str, extension: &str) -> Option<String> {
    let mut names = (1..10_000).map(|number| format!("onisim-{number}.{extension}"));
    let name = names.find(|name| !session.files().exists(name.as_ref()))?;
    Some(format!("{command} \"{name}\""))
}

fn respawn(session: &Session) -> Option<String> {
    (!session.game().world().player().is_alive()).then(|| "sim_respawn".into())
}

fn toggle_collision(session: &Session) -> Option<String> {
    let (game, world) = (session.game(), session.game().world());
    let who = game.script_name(world.focus).ok()?;
    Some(format!("chr_nocollision {who} {}", u8::from(!world.player().no_collision)))
}

fn go_to_camera(session: &Session) -> Option<String> {
    let [x, y, z] = session.display().viewpoint?.eye.to_array();
    Some(format!("goto {x} {y} {z}"))
}

fn next_class(session: &Session) -> Option<String> {
    let game = session.game();
    let next = (game.world().player().class + 1) % game.level().classes.characters.len();
    Some(format!("chr_main_class {next}"))
}

/// The world's axis that is nearest to the way that the camera looks.
fn ahead((from, to): Ray) -> Vec3 {
    heading((facing_of(to - from) / 90.0).round() * 90.0)
}

fn move_to_pointer(game: &Game, ids: &Ids, entry: &ObjectEntry, (from, to): Ray) -> Option<String> {
    let hit = game.world().cast(game.level(), from, to, QuadFlags::OBJECT_MASK)?;
    let size = entry.radius(game.world().radius_rule()).max(entry.largest_coordinate());
    let place = (hit.point + hit.normal * (size + 1.0)).round();
    let field = if ids.only().is_some() {
        Field::Position(place)
    } else {
        Field::Move(place - entry.position)
    };
    Edit::Set(ids.clone(), field).line().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Trial, lab_level};

    #[test]
    fn a_characters_name_from_a_level_never_becomes_a_command() {
        let mut level = lab_level();
        level.spawns.iter_mut().for_each(|spawn| spawn.name = "a\" 0; quit; dmsg \"".into());
        let mut trial = Trial::of(level);
        assert_eq!(toggle_collision(&trial.session).unwrap(), "chr_nocollision 0 1");
        assert_eq!(toggle_collision(&trial.run("chr_focus 1").session), None);
    }
}
