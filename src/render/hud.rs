//! The text over the picture.

use super::canvas::{Canvas, Colour, LINE_HEIGHT};
use crate::{
    game::{Game, camera::Camera, describe},
    level::WORLD_LIMIT,
    sim::{BODY_LIMIT, Party, character::Footing},
};

pub const MARGIN: i32 = 10;

/// The status lines at the top left, and those that the game's debug variables add.
pub fn draw(canvas: &mut Canvas, game: &Game, camera: Camera, faces_drawn: usize) {
    let (world, show) = (game.world(), &game.view().show);
    if game.in_cutscene() {
        let (width, bar) = (canvas.width(), canvas.height() / 9);
        [0, canvas.height() - bar]
            .into_iter()
            .for_each(|top| canvas.fill([0, top], [width, bar], Colour::BLACK, 256));
    }
    let player = world.player();
    let floor = match player.footing {
        Footing::Ground(Some(Party::Quad(quad))) => format!("floor quad {quad}"),
        Footing::Ground(Some(Party::Body(body))) => format!("on {}", game.name(body)),
        Footing::Ground(None) => "floor unknown".into(),
        Footing::Slipping(ticks) => format!("no floor for {ticks} ticks"),
        Footing::Air { .. } => "in the air".into(),
    };
    let at = player.body.position;
    let mut lines = vec![(
        format!("tick {}  {:.1} {:.1} {:.1}  {floor}", world.tick, at.x, at.y, at.z),
        Colour::WHITE,
    )];
    let (bodies, refused) =
        (format!("bodies {}/{BODY_LIMIT}", world.roster.len()), world.refused_bodies());
    let health = format!("health {}/{}", player.health, player.max_health);
    lines.push(match refused {
        0 => (format!("{bodies}  {health}"), Colour::WHITE),
        _ => (format!("{bodies}, {refused} refused  {health}"), Colour::RED),
    });
    let fixes: Vec<String> = world.fixes.iter().map(|fix| fix.to_string()).collect();
    if !fixes.is_empty() {
        lines.push((format!("not as in Oni: {}", fixes.join(", ")), Colour::ORANGE));
    }

    let mut add = |wanted: bool, line: &dyn Fn() -> String| {
        lines.extend(wanted.then(|| (line(), Colour::YELLOW)))
    };
    add(show.body_count, &|| describe::budget(world));
    add(show.object_count, &|| {
        format!("objects {}", world.objects.iter().filter(|object| object.created).count())
    });
    add(show.script_count, &|| format!("script threads {}", game.scripts().count()));
    add(show.quad_count, &|| format!("faces drawn {faces_drawn}"));
    add(show.room, &|| game.room_summary());
    if let Some((index, character)) = world
        .present_characters()
        .find(|&(index, _)| index as i32 == game.view().described_character)
    {
        add(show.character_state, &|| game.character_summary(index));
        add(show.character_state, &|| {
            format!(
                "facing {:.0}, keys: {}",
                character.facing,
                Vec::from_iter(character.controls.keys.action_names()).join(" ")
            )
        });
    }
    for (row, (line, colour)) in (0..).zip(&lines) {
        canvas.tag([MARGIN, MARGIN + row * LINE_HEIGHT], line, *colour);
    }

    if show.aimed_at {
        let middle = [canvas.width() / 2, canvas.height() / 2];
        canvas.fill([middle[0] - 1, middle[1] - 1], [3, 3], Colour::YELLOW, 256);
        if let Some(seen) = looked_at(game, camera) {
            canvas.paragraph(middle[1] + 4 * LINE_HEIGHT, &game.explain(seen), Colour::YELLOW);
        }
    }
}

/// What is in the middle of the view.
pub fn looked_at(game: &Game, camera: Camera) -> Option<Party> {
    game.first_seen(camera.eye, camera.eye + camera.forward * WORLD_LIMIT).map(|seen| seen.other)
}
