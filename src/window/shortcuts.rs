//! Keys that stand for console lines.

use glam::Vec3;
use winit::keyboard::KeyCode;

use crate::{
    bsl::Host,
    collide::QuadFlags,
    game::Game,
    level::objects::ObjectEntry,
    session::Session,
    sim::{TICKS_PER_SECOND, facing_of, heading},
};

const OVERLAYS: [(KeyCode, &str); 9] = [
    (KeyCode::Digit1, "chr_debug_sphere"),
    (KeyCode::Digit2, "ob_show_debug"),
    (KeyCode::Digit3, "ai2_showgrids"),
    (KeyCode::Digit4, "ph_show_collisions"),
    (KeyCode::Digit5, "show_flags"),
    (KeyCode::Digit6, "env_show_ghostgqs"),
    (KeyCode::Digit7, "sim_show_invisible"),
    (KeyCode::Digit8, "ai2_showpaths"),
    (KeyCode::Digit9, "am_show_closest"),
];

/// Whether holding the key down does it again and again.
pub fn repeats(code: KeyCode) -> bool {
    matches!(
        code,
        KeyCode::Period
            | KeyCode::Comma
            | KeyCode::Backspace
            | KeyCode::KeyI
            | KeyCode::KeyJ
            | KeyCode::KeyK
            | KeyCode::KeyL
            | KeyCode::KeyU
            | KeyCode::KeyO
    )
}

pub fn line_for(code: KeyCode, session: &mut Session) -> Option<String> {
    if let Some((_, name)) = OVERLAYS.iter().find(|&&(key, _)| key == code) {
        return Some(format!("{name} = {}", u8::from(!session.game.get(name)?.is_true().ok()?)));
    }
    let (game, player) = (&session.game, session.game.world().player());
    let passed = session.timeline.steps.len();
    Some(match code {
        KeyCode::KeyP => "sim_pause".into(),
        KeyCode::Period => "sim_pause 1; sim_step 1".into(),
        KeyCode::Comma => format!("sim_pause 1; sim_rewind {}", passed.min(1)),
        KeyCode::Backspace => format!("sim_rewind {}", passed.min(TICKS_PER_SECOND as usize)),
        KeyCode::BracketLeft => format!("sim_speed {}", (session.speed / 2.0).max(1.0 / 32.0)),
        KeyCode::BracketRight => format!("sim_speed {}", (session.speed * 2.0).min(16.0)),
        KeyCode::KeyZ => "sim_undo".into(),
        KeyCode::KeyT => "sim_tour".into(),
        KeyCode::KeyY => "sim_why".into(),
        KeyCode::Space if !player.is_alive() => "sim_respawn".into(),
        KeyCode::Insert => {
            let who = game.script_name(game.world().focus).ok()?;
            format!("chr_nocollision {who} {}", u8::from(!player.no_collision))
        }
        KeyCode::End => session
            .viewpoint
            .map(|camera| format!("goto {} {} {}", camera.eye.x, camera.eye.y, camera.eye.z))?,
        KeyCode::F7 => "fall_back".into(),
        KeyCode::F8 => {
            format!("chr_main_class {}", (player.class + 1) % game.level().classes.characters.len())
        }
        KeyCode::F9 => format!("sim_record \"{}\"", unused_name("oniconsole")),
        KeyCode::F12 => format!("sim_screenshot \"{}\"", unused_name("png")),
        _ => return None,
    })
}

/// The edit that a key makes to the picked object. `aim` is the ray that the user points along.
pub fn edit_for(
    code: KeyCode,
    entry: &ObjectEntry,
    game: &Game,
    (from, to): (Vec3, Vec3),
) -> Option<String> {
    let id = entry.script_id?;
    // Along the world's axes, whichever is nearest to the way that the camera looks.
    let ahead = heading((facing_of(to - from) / 90.0).round() * 90.0);
    let position = match code {
        KeyCode::KeyI => entry.position + ahead,
        KeyCode::KeyK => entry.position - ahead,
        KeyCode::KeyJ => entry.position + Vec3::Y.cross(ahead),
        KeyCode::KeyL => entry.position - Vec3::Y.cross(ahead),
        KeyCode::KeyU => entry.position + Vec3::Y,
        KeyCode::KeyO => entry.position - Vec3::Y,
        KeyCode::KeyG => {
            let hit = game.world().cast(game.level(), from, to, QuadFlags::OBJECT_MASK)?;
            (hit.point
                + hit.normal
                    * (entry.radius(game.world().radius_rule()).max(entry.largest_coordinate())
                        + 1.0))
                .round()
        }
        KeyCode::KeyH => return Some(format!("sim_fit {id}")),
        KeyCode::Delete => return Some(format!("sim_remove {id}")),
        _ => return None,
    };
    Some(format!("sim_object {id} position {} {} {}", position.x, position.y, position.z))
}

fn unused_name(extension: &str) -> String {
    let mut names = (1..10_000).map(|number| format!("onisim-{number}.{extension}"));
    names.find(|name| !std::path::Path::new(name).exists()).unwrap_or_default()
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
        assert_eq!(line_for(KeyCode::Insert, &mut trial.session).unwrap(), "chr_nocollision 0 1");
        assert_eq!(line_for(KeyCode::Insert, &mut trial.run("chr_focus 1").session), None);
    }
}
