//! Commands for weapons and powerups.

use glam::Vec3;
use strum::VariantArray;

use super::{Table, class_named, flag};
use crate::{
    bsl::{Reply, Value, unknown_name},
    game::{
        Game,
        table::{Arguments, Outcome, action, lookup, parameters::*},
    },
    level::classes::Powerup,
};

const WEAPON: Parameter = Kind::WeaponClass.named("CLASS");
const POWERUP: Parameter = Kind::Powerup.named("KIND");

pub const COMMANDS: Table = &[
    action(
        "weapon_spawn",
        &[WEAPON, FLAG.optional()],
        "Create a loose weapon at a flag, or at the player.",
        |game, args| {
            let class = weapon_class(game, args.value(0)?)?;
            let (position, facing) = place(game, args)?;
            game.world.place_weapon(&game.document, class, position, facing);
            Ok(())
        },
    ),
    action("weapon_reset", &[], "Put the loose weapons back as at the start.", |game, _| {
        game.world.place_weapons(&game.document);
        Ok(())
    }),
    action(
        "powerup_spawn",
        &[POWERUP, FLAG.optional()],
        "Place a powerup: `ammo`, `cell`, `hypo`, `shield`, `invis` or `lsi`.",
        |game, args| {
            let kind = powerup(args, 0)?;
            let (position, _) = place(game, args)?;
            game.world.place_powerup(&game.document, kind, position);
            Ok(())
        },
    ),
    action("powerup_reset", &[], "Put the powerups back as at the start.", |game, _| {
        game.world.place_powerups(&game.document);
        Ok(())
    }),
    action("chr_giveweapon", &[WHO, WEAPON], "Hand over a new weapon.", |game, args| {
        arm(game, game.who(args.value(0)?)?, args.value(1)?)
    }),
    action(
        "chr_weapon",
        &[INDEX, WEAPON],
        "The same, by index; the class may be a number.",
        |game, args| arm(game, game.indexed(args.value(0)?)?, args.value(1)?),
    ),
    action(
        "chr_disarm",
        &[INDEX.optional()],
        "Take the weapon from one character, or from all.",
        |game, args| {
            let only = args.0.first().map(|index| game.indexed(index)).transpose()?;
            for (index, character) in game.world.characters.iter_mut().enumerate() {
                if only.is_none_or(|only| only == index) {
                    character.weapon = None;
                }
            }
            Ok(())
        },
    ),
    action(
        "chr_forceholster",
        &[WHO, Kind::Switch.named("HOLSTER"), ignored("FORCE_DRAW")],
        "Put its weapon away, or take it out.",
        |game, args| super::characters::switch(game, args, |character| &mut character.holstered),
    ),
    action(
        "chr_givepowerup",
        &[WHO, POWERUP, integer("AMOUNT").optional()],
        "Add to what it carries, and drops when it dies.",
        |game, args| give(game, game.who(args.value(0)?)?, args.rest(1)),
    ),
    action(
        "give_powerup",
        &[POWERUP, integer("AMOUNT").optional(), INDEX.optional()],
        "The same, for the player or by index.",
        |game, args| {
            let index = args.0.get(2).map_or(Ok(game.world.focus), |index| game.indexed(index))?;
            give(game, index, args)
        },
    ),
    action("chr_inv_reset", &[WHO], "Empty its inventory.", |game, args| {
        let character = game.character(args)?;
        character.weapon = None;
        character.powerups.fill(0);
        Ok(())
    }),
    lookup("chr_has_lsi", &[WHO], "True if it carries the mission item.", |game, args| {
        Ok(Reply::Value(Value::Bool(game.character(args)?.powerups[Powerup::Lsi as usize] > 0)))
    }),
];

fn place(game: &Game, args: Arguments) -> Outcome<(Vec3, f32)> {
    let player = game.world.player();
    match args.optional(1, Arguments::int)? {
        Some(id) => flag(&game.document, id).map(|flag| (flag.position, flag.facing)),
        None => Ok((player.position, player.facing)),
    }
}

fn weapon_class(game: &Game, class: &Value) -> Outcome<usize> {
    class_named(
        "weapon class",
        class,
        game.document.classes.weapons.iter().map(|class| &class.name),
    )
}

fn powerup(args: Arguments, index: usize) -> Outcome<Powerup> {
    let name = args.text(index)?;
    name.parse().map_err(|_| {
        unknown_name("powerup", &name, Powerup::VARIANTS.iter().map(Powerup::to_string))
    })
}

fn arm(game: &mut Game, index: usize, class: &Value) -> Outcome {
    let class = weapon_class(game, class)?;
    if game.world.characters[index].weapon.is_some() || game.world.has_room_for_weapon() {
        game.world.characters[index].weapon = Some(class);
    }
    Ok(())
}

/// `args` are the kind and the amount.
fn give(game: &mut Game, index: usize, args: Arguments) -> Outcome {
    let amount = args.optional(1, Arguments::int)?.filter(|&amount| amount >= 0).unwrap_or(1);
    let count = &mut game.world.characters[index].powerups[powerup(args, 0)? as usize];
    *count = count.saturating_add(amount.min(255) as u8);
    Ok(())
}
