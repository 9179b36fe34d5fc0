//! The text over the picture.

use super::canvas::{Canvas, Colour, LINE_HEIGHT};
use crate::{
    game::{Game, camera::Camera, describe, progress::Ending},
    level::WORLD_LIMIT,
    sim::{BODY_LIMIT, Party, character::Footing},
};

pub const MARGIN: i32 = 10;

/// The status lines at the top left, and those that the game's debug variables add.
pub fn draw(canvas: &mut Canvas, game: &Game, camera: Camera, faces_drawn: usize) {
    if game.in_cutscene() {
        let bar = canvas.height() / 9;
        for top in [0, canvas.height() - bar] {
            canvas.fill([0, top], [canvas.width(), bar], Colour::BLACK, 256);
        }
    }

    let mut lines = status_lines(game);
    lines.extend(debug_lines(game, faces_drawn).into_iter().map(|line| (line, Colour::YELLOW)));
    for (row, (line, colour)) in (0..).zip(&lines) {
        canvas.tag([MARGIN, MARGIN + row * LINE_HEIGHT], line, *colour);
    }

    if game.view().show.aimed_at {
        let [x, y] = [canvas.width() / 2, canvas.height() / 2];
        canvas.fill([x - 1, y - 1], [3, 3], Colour::YELLOW, 256);
        if let Some(seen) = looked_at(game, camera) {
            canvas.paragraph(y + 4 * LINE_HEIGHT, &game.explain(seen), Colour::YELLOW);
        }
    }
}

fn status_lines(game: &Game) -> Vec<(String, Colour)> {
    let world = game.world();
    let player = world.player();
    let floor = match player.footing {
        Footing::Ground(Some(Party::Quad(quad))) => {
            format!("floor {}", describe::quad_name(game.level(), quad))
        }
        Footing::Ground(Some(Party::Body(body))) => format!("on {}", game.name(body)),
        Footing::Ground(None) => "floor unknown".into(),
        Footing::Slipping(ticks) => format!("no floor for {ticks} ticks"),
        Footing::Air { .. } => "in the air".into(),
    };
    let at = player.body.position;
    let place = format!("tick {}  {:.1} {:.1} {:.1}  {floor}", world.tick, at.x, at.y, at.z);
    let mut lines = vec![(place, Colour::WHITE)];
    let bodies = format!("bodies {}/{BODY_LIMIT}", world.bodies_in_use.len());
    let health = format!("health {}/{}", player.health, player.max_health);
    lines.push(match world.refused_bodies() {
        0 => (format!("{bodies}  {health}"), Colour::WHITE),
        refused => (format!("{bodies}, {refused} refused  {health}"), Colour::RED),
    });
    lines.extend(game.ending().map(|ending| match ending {
        Ending::Win => ("the level is won".into(), Colour::GREEN),
        Ending::Lose => ("the level is lost".into(), Colour::RED),
    }));
    let fixes: Vec<String> = world.fixes.iter().map(|fix| fix.to_string()).collect();
    if !fixes.is_empty() {
        lines.push((format!("not as in Oni: {}", fixes.join(", ")), Colour::ORANGE));
    }
    lines
}

fn debug_lines(game: &Game, faces_drawn: usize) -> Vec<String> {
    let world = game.world();
    let show = &game.view().show;
    let mut lines = Vec::new();
    if show.body_count {
        lines.push(describe::budget(world));
    }
    if show.object_count {
        let created = world.objects.iter().filter(|object| object.created);
        lines.push(format!("objects {}", created.count()));
    }
    if show.script_count {
        lines.push(format!("script threads {}", game.scripts().count()));
    }
    if show.quad_count {
        lines.push(format!("faces drawn {faces_drawn}"));
    }
    if show.room {
        lines.push(game.describer().room_summary());
    }
    for (index, character) in world.present_characters() {
        if show.character_state && index as i32 == game.view().described_character {
            let keys = Vec::from_iter(character.controls.keys.action_names()).join(" ");
            lines.push(game.describer().character_summary(index));
            lines.push(format!("facing {:.0}, keys: {keys}", character.facing));
            lines.extend(game.describer().playing(index));
        }
    }
    lines
}

/// What is in the middle of the view.
pub fn looked_at(game: &Game, camera: Camera) -> Option<Party> {
    game.first_seen(camera.eye, camera.eye + camera.forward * WORLD_LIMIT).map(|seen| seen.other)
}
