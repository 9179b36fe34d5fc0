//! Commands for particles.

use std::collections::BTreeMap;

use strum::VariantNames;

use super::Table;
use crate::{
    bsl::unknown_name,
    game::{
        Game,
        describe::point,
        message::Tone,
        table::{Arguments, Outcome, action, parameters::*, readout},
    },
    level::{
        Level,
        particle_class::{Action, Trigger},
    },
    sim::particle::{Launch, Particle},
};

pub const COMMANDS: Table = &[
    action(
        "particle",
        &[
            Kind::ParticleTag.named("TAG"),
            Kind::Word(&["create", "kill", "reset", "do", "start", "stop", "die"]).named("VERB"),
            Kind::Word(Trigger::VARIANTS).named("EVENT").optional(),
        ],
        "Tell the placed particles with this tag to `create`, `kill` or `reset`, or send them an event such as `start` or `die`, with or without `do`.",
        command_placed,
    ),
    action(
        "p3_spawn",
        &[PARTICLE_CLASS, float("SPEED").optional()],
        "Create one particle at the player, along its aim; the speed is in units per second.",
        |game, args| {
            let (class, player) = (class(&game.document, args)?, game.world.player());
            let velocity = player.aim() * args.optional(1, Arguments::float)?.unwrap_or(0.0);
            let launch = Launch {
                position: player.body.centre(),
                direction: player.aim(),
                velocity,
                owner: Some(game.world.focus),
            };
            game.world.spawn_particle(&game.document, class, launch);
            Ok(())
        },
    ),
    action(
        "p3_callevent",
        &[PARTICLE_CLASS, count("EVENT")],
        "Send an event, by number, to every particle of a class.",
        |game, args| {
            let class = class(&game.document, args)?;
            let trigger =
                Trigger::from_repr(args.count(1)? as usize).ok_or("events are numbered 0 to 15")?;
            send(game, trigger, |particle| particle.class == class)
        },
    ),
    action("p3_startall", &[], "Create and start every placed particle.", |game, _| {
        for placed in 0..game.document.particles.len() {
            game.world.create_placed_particle(&game.document, placed);
        }
        send(game, Trigger::Start, |particle| particle.placed.is_some())
    }),
    action("p3_stopall", &[], "Stop them all.", |game, _| {
        send(game, Trigger::Stop, |particle| particle.placed.is_some())
    }),
    action("p3_killall", &[], "Delete every particle.", |game, _| kill(game, |_| true)),
    action(
        "p3_killnearest",
        &[ignored("NO_RECREATE")],
        "Delete the one nearest the player.",
        |game, _| {
            let player = game.world.player().position;
            let nearest = game
                .world
                .particles
                .iter()
                .map(|particle| particle.position.distance(player))
                .fold(f32::INFINITY, f32::min);
            kill(game, |particle| particle.position.distance(player) == nearest)
        },
    ),
    action("p3_removedangerous", &[], "Delete those that can do damage.", |game, _| {
        remove_dangerous(game)
    }),
    readout("p3_count", &[], "Print how many there are of each class.", print_counts),
    readout("p3_writeusedparticles", &[], "The same.", print_counts),
    readout("p3_dumpparticles", &[], "Print every particle.", |game, _| {
        for particle in game.world.particles.clone() {
            game.print(format!(
                "{} at {}",
                game.document.classes.particles[particle.class].name,
                point(particle.position)
            ));
        }
        Ok(())
    }),
    readout("p3_printtags", &[], "List the tagged placed particles.", |game, _| {
        let level = game.document.clone();
        for placed in level.particles.iter().filter(|placed| !placed.tag.is_empty()) {
            game.print(format!("{}: {}", placed.tag, level.classes.particles[placed.class].name));
        }
        Ok(())
    }),
    readout("p3_listcollision", &[], "Print the classes that collide.", |game, _| {
        let level = game.document.clone();
        for class in
            level.classes.particles.iter().filter(|class| class.hits_walls || class.hits_bodies)
        {
            game.print(format!(
                "{}: walls {}, bodies {}, radius {}",
                class.name,
                u8::from(class.hits_walls),
                u8::from(class.hits_bodies),
                class.radius
            ));
        }
        Ok(())
    }),
    action("particle_temp_start", &[], "New particles count as temporary.", |game, _| {
        temporary(game, true)
    }),
    action("particle_temp_stop", &[], "End that.", |game, _| temporary(game, false)),
    action("particle_temp_kill", &[], "Delete the temporary ones.", |game, _| {
        kill(game, |particle| particle.temporary)
    }),
];

/// The class that the first argument names.
pub fn class(level: &Level, args: Arguments) -> Outcome<usize> {
    let name = args.text(0)?;
    level.classes.particle(&name).ok_or_else(|| {
        unknown_name(
            "particle class",
            &name,
            level.classes.particles.iter().map(|class| &class.name),
        )
    })
}

enum Verb {
    Create,
    Kill,
    Reset,
    Send(Trigger),
    /// `do`, with no event after it.
    Nothing,
}

impl Verb {
    fn of(args: Arguments) -> Outcome<Self> {
        let event = match args.text(1)?.to_ascii_lowercase().as_str() {
            "create" => return Ok(Self::Create),
            "kill" => return Ok(Self::Kill),
            "reset" => return Ok(Self::Reset),
            "do" if !args.has(2) => return Ok(Self::Nothing),
            "do" => args.text(2)?,
            event => event.to_owned(),
        };
        let known = Trigger::VARIANTS.iter().chain(&["kill", "reset"]);
        event.parse().map(Self::Send).map_err(|_| unknown_name("event", &event, known))
    }
}

fn command_placed(game: &mut Game, args: Arguments) -> Outcome {
    let (level, tag, verb) = (game.document.clone(), args.text(0)?, Verb::of(args)?);
    let tagged: Vec<usize> = (0..level.particles.len())
        .filter(|&placed| level.particles[placed].tag.eq_ignore_ascii_case(&tag))
        .collect();
    if tagged.is_empty() {
        return Err(unknown_name(
            "particle tag",
            &tag,
            level.particles.iter().map(|placed| &placed.tag),
        ));
    }
    let is_tagged =
        |particle: &Particle| particle.placed.is_some_and(|placed| tagged.contains(&placed));
    match verb {
        Verb::Send(trigger) => return send(game, trigger, is_tagged),
        Verb::Kill => return kill(game, is_tagged),
        Verb::Reset => kill(game, is_tagged)?,
        Verb::Create => {}
        Verb::Nothing => {
            game.say_once(Tone::Note, "`particle TAG do` without an event does nothing".into());
            return Ok(());
        }
    }
    for &placed in &tagged {
        game.world.create_placed_particle(&level, placed);
    }
    Ok(())
}

fn send(game: &mut Game, trigger: Trigger, wanted: impl Fn(&Particle) -> bool) -> Outcome {
    for index in 0..game.world.particles.len() {
        if wanted(&game.world.particles[index]) {
            game.world.send(&game.document, index, trigger);
        }
    }
    game.world.sweep_particles();
    Ok(())
}

fn kill(game: &mut Game, doomed: impl Fn(&Particle) -> bool) -> Outcome {
    for particle in &mut game.world.particles {
        if doomed(particle) {
            particle.alive = false;
        }
    }
    game.world.sweep_particles();
    Ok(())
}

pub fn remove_dangerous(game: &mut Game) -> Outcome {
    let level = game.document.clone();
    let harms = |action: &Action| matches!(action, Action::Hurt { .. } | Action::Blast { .. });
    kill(game, |particle| {
        particle.placed.is_none()
            && level.classes.particles[particle.class].actions.iter().flatten().any(harms)
    })
}

fn temporary(game: &mut Game, on: bool) -> Outcome {
    game.world.tuning.switches.particles_are_temporary = on;
    Ok(())
}

fn print_counts(game: &mut Game, _: Arguments) -> Outcome {
    let mut counts = BTreeMap::<usize, usize>::new();
    for particle in &game.world.particles {
        *counts.entry(particle.class).or_default() += 1;
    }
    game.print(format!("{} particles", game.world.particles.len()));
    for (class, count) in counts {
        game.print(format!("{count} {}", game.document.classes.particles[class].name));
    }
    Ok(())
}
