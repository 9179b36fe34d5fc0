//! Commands that take a level to its end: save points, winning, and the ways past a fight.

use glam::Vec3;

use super::Table;
use crate::{
    bsl::{Reply, Value},
    format::text::listed,
    game::{
        Game,
        message::Tone,
        progress::Ending,
        table::{Arguments, Outcome, action, lookup, parameters::*},
    },
    level::placements::Team,
    sim::{BodyId, Cause, character::Character},
};

/// Ours, in units: as far as `who` looks.
const NEARBY: f32 = 200.0;

pub const COMMANDS: Table = &[
    action(
        "sim_defeat",
        &[Kind::Character.named("WHO|RADIUS").optional()],
        "Defeat the enemies within 200 units, or within RADIUS, or one by name, so that their scripts run. One that is unkillable is left with 1 health.",
        defeat,
    ),
    action(
        "sim_skip",
        &[],
        "Let the scripts go on whose waits nothing else can end here. `sim_waiting` lists them.",
        |game, _| {
            game.requests.skip();
            Ok(())
        },
    ),
    action(
        "sim_save_point",
        &[count("N")],
        "Start the level afresh, at a save point.",
        |game, args| {
            game.progress.save_point = args.count(0)? as i32;
            game.requests.restart();
            if !game.document.program().sources().any(|it| it.text.contains("save_point")) {
                game.say(Tone::Note, "no script reads `save_point`, so the level starts as usual");
            }
            Ok(())
        },
    ),
    action(
        "save_game",
        &[integer("N"), ignored("autosave")],
        "Keep the player's place, health and things as a save point, for this run.",
        |game, args| {
            game.save_game(args.int(0)?);
            Ok(())
        },
    ),
    action(
        "restore_game",
        &[],
        "Put the player as at `save_point`; if that was not reached, where the level would save it.",
        |game, _| {
            game.restore_game();
            Ok(())
        },
    ),
    action("win", &[], "Report that the level is won. Play goes on.", |game, _| {
        game.end_level(Ending::Win);
        Ok(())
    }),
    action("lose", &[], "Report that it is lost.", |game, _| {
        game.end_level(Ending::Lose);
        Ok(())
    }),
    action("killed_griffen", &[ON], "Remember the player's choice.", |game, args| {
        game.progress.has_killed_griffen = args.bool(0)?;
        Ok(())
    }),
    lookup("did_kill_griffen", &[], "1 or 0, as that last said.", |game, _| {
        Ok(Reply::Value(Value::Int(game.progress.has_killed_griffen.into())))
    }),
];

/// Assumed: every other team is, but for the two neutral ones, and the TCTF to Konoko's own.
fn is_enemy(of: Team, team: Team) -> bool {
    let are_allies = matches!((of, team), (Team::Konoko, Team::Tctf) | (Team::Tctf, Team::Konoko));
    of != team && !are_allies && !matches!(team, Team::Neutral | Team::Switzerland)
}

fn defeat(game: &mut Game, args: Arguments) -> Outcome {
    let radius = match args.0.first() {
        Some(name @ Value::Text(_)) => return defeat_these(game, vec![game.who(name)?]),
        Some(radius) if radius.number()? < 0.0 => return Err("the radius is negative".into()),
        Some(radius) => radius.number()? as f32,
        None => NEARBY,
    };
    let player = game.world.player();
    let distance = |character: &Character| character.position.distance(player.position);
    let is_left = |it: &Character| it.is_alive() && is_enemy(player.team, it.team);
    let enemies = game.world.present_characters().filter(|(_, character)| is_left(character));
    let enemies = Vec::from_iter(enemies.map(|(index, enemy)| (index, distance(enemy))));
    let near = Vec::from_iter(enemies.iter().filter(|it| it.1 <= radius).map(|it| it.0));
    if !near.is_empty() {
        return defeat_these(game, near);
    }
    let text = match enemies.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, distance)) => format!(
            "no enemy is within {radius} units; the nearest is {}, {distance:.0} away",
            game.name(BodyId::Character(index))
        ),
        None => "no enemy is left".into(),
    };
    game.print(text);
    Ok(())
}

/// By a wound, so that a script which has made one invincible or unkillable still has its way.
fn defeat_these(game: &mut Game, victims: Vec<usize>) -> Outcome {
    let mut groups = [
        ("defeated", Vec::new()),
        ("unkillable, so left with 1 health", Vec::new()),
        ("invincible, so unhurt", Vec::new()),
    ];
    for index in victims {
        let health = game.world.characters[index].health;
        game.world.hurt(&game.document, index, health, Vec3::ZERO, Cause::Wounds);
        let group = match game.world.characters[index].is_alive() {
            false => 0,
            true => 1 + usize::from(game.world.is_invincible(index)),
        };
        groups[group].1.push(game.name(BodyId::Character(index)));
    }
    for (fate, names) in groups.into_iter().filter(|(_, names)| !names.is_empty()) {
        game.print(format!("{fate}: {}", listed(names)));
    }
    Ok(())
}
