//! Reading a game's [`State`] and its hash off it.

use glam::Vec3;

use super::{
    Bodies, Character, Cloth, Collision, Console, Door, Item, Laser, Object, Prop, State, Turret,
    quad_of,
};
use crate::game::{Game, describe, events, forecast::Settled};
use crate::{
    collide::Aabb,
    document::edit::solid::Piece,
    level::Level,
    props::Reading,
    sim::{BODY_LIMIT, World, character::Footing, item::ItemKind},
};

impl Game {
    pub fn hash_text(&self) -> String {
        format!("{:016x}", self.hash())
    }

    pub fn hash(&self) -> u64 {
        let mut digest = self.world.digest();
        self.progress.digest(&mut digest);
        if let Some(props) = &self.props {
            props.digest(&mut digest);
        }
        digest.finish()
    }

    pub fn readings(&self) -> Vec<Reading> {
        self.props.as_ref().map_or_else(Vec::new, |props| props.readings(&self.world))
    }

    /// Each as the still object that it would be now.
    pub fn cloths(&self) -> Vec<Piece> {
        self.props.as_ref().map_or_else(Vec::new, |props| props.cloths())
    }

    pub fn state(&self) -> State {
        let level: &Level = &self.document;
        let world = &self.world;
        let settled = Settled::new(level, world, []);
        let characters = world.present_characters().map(|(index, _)| self.character_state(index));
        let objects =
            (0..world.objects.len()).filter_map(|index| self.object_state(index, &settled));
        let collisions = self.events().iter().filter_map(events::Collision::of);
        State {
            tick: world.tick,
            hash: self.hash_text(),
            diverged_at: None,
            fixes: world.fixes.iter().map(|fix| fix.to_string()).collect(),
            bodies: bodies_state(world),
            characters: characters.collect(),
            objects: objects.collect(),
            props: self.readings().iter().map(|reading| self.prop_state(reading)).collect(),
            cloths: self.cloths().iter().map(cloth_state).collect(),
            weapons: item_states(level, world, |kind| matches!(kind, ItemKind::Weapon(_))),
            powerups: item_states(level, world, |kind| matches!(kind, ItemKind::Powerup(_))),
            particles: particle_states(level, world),
            doors: door_states(level, world),
            consoles: console_states(level, world),
            lasers: laser_states(level, world),
            turrets: turret_states(level, world),
            broken_quads: world.broken_quads().collect(),
            outcome: self.ending().map(|ending| ending.to_string()),
            collisions: collisions.map(|collision| self.collision_state(collision)).collect(),
        }
    }

    fn character_state(&self, index: usize) -> Character {
        let character = &self.world.characters[index];
        let classes = &self.document.classes;
        let [bottom, top] =
            character.span(&self.world.tuning).map(|y| character.body.position.y + y);
        let reel = character.reel.as_ref().filter(|_| character.is_in_a_film());
        Character {
            name: character.name.to_string(),
            player: index == self.world.focus,
            position: character.body.position.into(),
            on_ground: character.on_ground(),
            health: character.health,
            max_health: character.max_health,
            facing: character.facing.rem_euclid(360.0),
            active: character.is_active(),
            fallen: character.is_lying(),
            class: classes.characters[character.class].name.clone(),
            weapon: character.weapon.map(|class| classes.weapons[class].name.clone()),
            floor_quad: match character.footing {
                Footing::Ground(floor) => floor.and_then(quad_of),
                _ => None,
            },
            animation: character.animator().map(|animator| animator.clip.name().to_owned()),
            frame: character.animator().map(|animator| animator.frame),
            bottom,
            top,
            film: reel.map(|reel| reel.film.name.clone()),
        }
    }

    fn object_state(&self, index: usize, settled: &Settled) -> Option<Object> {
        let entry = &self.document.objects[index];
        let object = &self.world.objects[index];
        if !object.created || !entry.is_object() {
            return None;
        }
        let forecast = settled.forecast(index);
        Some(Object {
            script_id: entry.script_id,
            name: entry.name.clone(),
            position: object.body.position.into(),
            radius: object.body.radius(),
            hover: forecast.hover(),
            wall_gaps: forecast.wall_gaps,
            velocity: object.body.velocity.into(),
            rotation: object.pose().0.to_array(),
            hidden: object.hidden,
            frame: object.playback.as_ref().map(|playback| playback.frame),
        })
    }

    fn prop_state(&self, reading: &Reading) -> Prop {
        let up = self.world.objects[reading.object].pose().0 * Vec3::Y;
        Prop {
            script_id: self.document.objects[reading.object].script_id,
            mass: reading.mass,
            centre: reading.centre.into(),
            velocity: reading.velocity.into(),
            speed: reading.velocity.length(),
            spin: reading.spin.into(),
            tilt: libm::atan2f(up.with_y(0.0).length(), up.y).to_degrees(),
            travel: reading.travel,
            held: reading.is_held,
        }
    }

    fn collision_state(
        &self,
        events::Collision { mover, other, touch }: events::Collision,
    ) -> Collision {
        let quad = quad_of(other);
        Collision {
            tick: self.world.tick,
            mover: self.describer().mover(mover),
            other: quad
                .map_or_else(|| self.describer().party(other), |quad| format!("quad {quad}")),
            quad,
            point: touch.point.into(),
            normal: touch.normal.into(),
        }
    }
}

fn bodies_state(world: &World) -> Bodies {
    let kinds =
        describe::bodies_by_kind(world).map(|(kind, count)| (kind.replace(' ', "_"), count));
    Bodies {
        used: world.bodies_in_use.len(),
        limit: BODY_LIMIT,
        refused: world.refused_bodies(),
        peak: world.peak_bodies,
        kinds: kinds.into(),
    }
}

fn item_states(level: &Level, world: &World, is_wanted: fn(ItemKind) -> bool) -> Vec<Item> {
    let wanted = world.loose_items().filter(|(_, item)| is_wanted(item.kind));
    let states = wanted.map(|(_, item)| Item {
        class: match item.kind {
            ItemKind::Weapon(class) => level.classes.weapons[class].name.clone(),
            ItemKind::Powerup(kind) => kind.to_string(),
        },
        position: item.body.position.into(),
        velocity: item.body.velocity.into(),
        radius: item.body.radius(),
    });
    states.collect()
}

fn particle_states(level: &Level, world: &World) -> Vec<Item> {
    let states = world.particles.iter().map(|particle| {
        let class = &level.classes.particles[particle.class];
        Item {
            class: class.name.clone(),
            position: particle.position.into(),
            velocity: particle.velocity.into(),
            radius: class.radius,
        }
    });
    states.collect()
}

fn door_states(level: &Level, world: &World) -> Vec<Door> {
    let states = level.doors.iter().zip(&world.doors).map(|(door, state)| Door {
        id: door.id,
        state: state.phase.to_string(),
        locked: state.locked,
    });
    states.collect()
}

fn console_states(level: &Level, world: &World) -> Vec<Console> {
    let all = level.consoles.iter().zip(&world.consoles);
    all.map(|(it, state)| Console { id: it.id, active: state.active, used: state.used }).collect()
}

fn laser_states(level: &Level, world: &World) -> Vec<Laser> {
    let states = level.lasers.iter().zip(&world.lasers).map(|(laser, state)| Laser {
        id: laser.id,
        active: state.active,
        set_off: state.set_off,
        hidden: state.hidden,
    });
    states.collect()
}

fn turret_states(level: &Level, world: &World) -> Vec<Turret> {
    let all = level.turrets.iter().zip(&world.turrets);
    all.map(|(turret, state)| Turret { id: turret.id, active: state.on_since.is_some() }).collect()
}

fn cloth_state(cloth: &Piece) -> Cloth {
    let Aabb { min, max } =
        Aabb::around(cloth.surface.points.iter().map(|&point| point + cloth.position));
    Cloth { script_id: cloth.id, min: min.into(), max: max.into() }
}
