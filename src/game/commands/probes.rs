//! Our own commands for poking at the world and asking about it. Level scripts cannot call them.

use glam::Vec3;

use super::{Table, ids, objects_between, objects_with, particles};
use crate::{
    collide::QuadFlags,
    game::{
        Game,
        describe::{number, point},
        message::Tone,
        progress::Ending,
        table::{Arguments, Outcome, action, parameters::*, readout},
    },
    sim::{BodyId, particle::Launch},
};

pub const COMMANDS: Table = &[
    readout(
        "sim_why",
        &[BODY.optional(), integer("ID").optional()],
        "What last stopped, held, pushed or dropped the player, a character or an object. With `console`, `laser` or `glass` and an id, why that does nothing.",
        why,
    ),
    readout(
        "sim_ray",
        &[POINT, TARGET],
        "Name the first quad or body from one point to another, as a shot would meet it.",
        |game, args| {
            let (from, to) = (args.vector(0)?, args.vector(3)?);
            let Some(hit) = game.first_on_ray(from, to, QuadFlags::OBJECT_MASK, |_| true) else {
                game.print("the ray hits nothing");
                return Ok(());
            };
            game.print(format!(
                "the ray hits {} at {}, {} away, normal {}",
                game.explain(hit.other),
                point(hit.touch.point),
                number(from.distance(to) * hit.fraction),
                point(hit.touch.normal)
            ));
            Ok(())
        },
    ),
    readout("sim_objects", &[], "List the objects, with their figures.", |game, _| {
        let objects = Vec::from_iter(game.document.object_indices());
        if objects.is_empty() {
            game.print("there are no objects; `sim_spawn` adds one");
        }
        for line in game.list_of_objects(&objects) {
            game.print(line);
        }
        Ok(())
    }),
    action(
        "sim_put",
        &[OBJECT_ID, POINT],
        "Put an object somewhere else, at rest. Its entry is unchanged, so it keeps its radius.",
        put,
    ),
    action(
        "sim_impulse",
        &[BODY, POINT],
        "Add to an object's velocity, in units per tick, or to a character's knockback.",
        impulse,
    ),
    action(
        "sim_explode",
        &[POINT, float("RADIUS"), float("POWER")],
        "Push every body away; POWER is the speed at the centre, in units per tick.",
        |game, args| {
            let (centre, radius, power) = (args.vector(0)?, args.positive(3)?, args.float(4)?);
            let mut moved = 0;
            if let Some(props) = &mut game.props {
                moved += props.explode(&game.world, centre, radius, power);
            }
            moved += game.world.explode(&game.document, centre, radius, power);
            game.print(format!("the blast moves {moved} bodies"));
            Ok(())
        },
    ),
    action(
        "sim_shoot",
        &[PARTICLE_CLASS, POINT, VELOCITY],
        "Create one particle; its velocity is in units per second.",
        |game, args| {
            let class = particles::class(&game.document, args)?;
            let (position, velocity) = (args.vector(1)?, args.vector(4)?);
            let direction = velocity.normalize_or(Vec3::Y);
            let launch = Launch { position, direction, velocity, owner: None };
            game.world.spawn_particle(&game.document, class, launch);
            Ok(())
        },
    ),
    action(
        "sim_reset",
        &[OBJECT_IDS.optional()],
        "Put the level, or some objects, as at load. Overlays, fixes and assumptions stay.",
        |game, args| {
            if !args.has(0) {
                game.requests.restart();
                return Ok(());
            }
            for index in objects_with(&game.document, &args.ids(0, &game.document)?)? {
                game.recreate(index);
            }
            Ok(())
        },
    ),
    action(
        "sim_alone",
        &[POINT, float("FACING").optional()],
        "Remove every object, item, AI and script, and put the player here, as `check` does.",
        |game, args| {
            let (at, facing) =
                (args.vector(0)?, args.optional(3, Arguments::float)?.unwrap_or(0.0));
            game.world.remove_everything();
            game.props = None;
            game.requests.stop_scripts();
            let player = game.world.player_mut();
            (player.reel, player.errand) = (None, None);
            player.teleport(at);
            player.facing = facing;
            Ok(())
        },
    ),
    action(
        "sim_respawn",
        &[],
        "Bring the player back at full health, where it last stood still.",
        |game, _| {
            let at = game.history.last_rest(&game.world, game.world.focus);
            game.respawn();
            if let Some(at) = at {
                game.world.player_mut().teleport(at);
            }
            Ok(())
        },
    ),
];

fn why(game: &mut Game, args: Arguments) -> Outcome {
    let Some(id) = args.optional(1, Arguments::int)? else {
        let player = BodyId::Character(game.world.focus);
        game.print(game.why(args.0.first().map_or(Ok(player), |name| game.body_named(name))?));
        return Ok(());
    };
    let (level, why) = (&game.document, game.reasoning());
    let answers = match &*args.value(0)?.to_string().to_ascii_lowercase() {
        "console" => ids::consoles(level, id)?.into_iter().map(|it| why.console(it)).collect(),
        "laser" => ids::lasers(level, id)?.into_iter().map(|it| why.laser(it)).collect(),
        "glass" => vec![why.glass(id, ids::quads(level, id)?)],
        other => return Err(format!("an id follows `console`, `laser` or `glass`, not `{other}`")),
    };
    answers.into_iter().for_each(|answer| game.print(answer));
    Ok(())
}

fn put(game: &mut Game, args: Arguments) -> Outcome {
    for index in objects_between(&game.document, args.int(0)?, args.int(0)?)? {
        if game.present_object(index)?.is_driven {
            return Err("it is a prop; `sim_reset ID` makes it a plain object again".into());
        }
        game.world.objects[index].put(args.vector(1)?);
        game.history.forget(BodyId::Object(index));
    }
    Ok(())
}

fn impulse(game: &mut Game, args: Arguments) -> Outcome {
    let (body, push) = (game.body_named(args.value(0)?)?, args.vector(1)?);
    if let BodyId::Character(index) = body {
        game.world.activate(&game.document, index);
    }
    if let (BodyId::Object(index), Some(props)) = (body, &mut game.props) {
        let is_prop = props.push(&game.world, index, push);
        if is_prop {
            return Ok(());
        }
    }
    if !game.world.push(body, push) {
        game.say(Tone::Warning, format!("nothing moves: {}", game.why(body)));
    }
    Ok(())
}

impl Game {
    /// An object as its entry has it.
    pub fn recreate(&mut self, index: usize) {
        self.world.kill_object(index);
        self.history.forget(BodyId::Object(index));
        self.world.create_object(&self.document, index);
    }

    /// The player alive, where its record puts it.
    pub(super) fn respawn(&mut self) {
        let (focus, record) = (self.world.focus, self.world.player().spawn);
        let start =
            record.and_then(|record| self.document.spawns.get(record)).map(|spawn| spawn.position);
        self.progress.ending.take_if(|ending| *ending == Ending::Lose);
        self.world.revive(
            &self.document,
            focus,
            start.or(self.document.flags.first().map(|flag| flag.position)).unwrap_or_default(),
        );
        self.history.forget(BodyId::Character(focus));
    }
}
