//! Commands that animate characters, carry them along an OBAN, and play films to them.

use std::sync::Arc;

use super::{Table, animation};
use crate::{
    bsl::{Reply, unknown_name},
    format::text::one_line,
    game::{
        Game,
        describe::{number, point},
        message::Tone,
        table::{Arguments, Outcome, action, parameters::*, query, readout, until, when},
    },
    level::{
        Level,
        body::{self, Film, State},
    },
    sim::{
        BodyId,
        character::{Character, acting::is_asked_for, reel::Opening},
    },
};

const CLIP: Parameter = Kind::Clip.named("TRAM");
const ANIMATION: &[Parameter] =
    &[WHO, CLIP, integer("TICKS").optional(), integer("BLEND").optional()];
const FILM: Parameter = Kind::Film.named("FILM");
const MODE: Parameter = Kind::Keyword(&["normal", "fromhere", "interp"]).named("MODE");
const PLAYBACK: &[Parameter] = &[WHO, FILM, MODE.optional(), integer("TICKS").optional()];
const CARRIAGE: &[Parameter] = &[WHO, OBAN, keyword(&["norotation"])];

pub const COMMANDS: Table = &[
    action(
        "chr_animate",
        ANIMATION,
        "Play a TRAM once, or again and again for TICKS, blending into it for BLEND ticks.",
        animate,
    ),
    query(
        "chr_animate_block",
        ANIMATION,
        "Wait for an earlier one to end, then do the same.",
        |game, args| {
            let is_busy = game.character(args)?.is_playing_a_scripted_animation();
            when(!is_busy, || animate(game, args))
        },
    ),
    query(
        "chr_wait_animation",
        &[WHO, CLIP.repeated()],
        "Wait until it plays one of these.",
        |game, args| wait(game, args, |name| Ok(Awaited::Clip(name))),
    ),
    query(
        "chr_wait_animtype",
        &[WHO, Kind::ClipType.named("TYPE").repeated()],
        "Wait until it plays an animation of one of these types.",
        |game, args| wait(game, args, Awaited::kind),
    ),
    query(
        "chr_wait_animstate",
        &[WHO, Kind::ClipState.named("STATE").repeated()],
        "Wait until it is in one of these states.",
        |game, args| wait(game, args, Awaited::state),
    ),
    readout("print_type", &[count("NUMBER")], "Print the name of a type.", |game, args| {
        game.print(body::Kind(short(args.count(0)?)).to_string());
        Ok(())
    }),
    readout("print_state", &[count("NUMBER")], "Print the name of a state.", |game, args| {
        game.print(State(short(args.count(0)?)).to_string());
        Ok(())
    }),
    action("chr_envanim", CARRIAGE, "Carry its pelvis along an OBAN, through walls.", carry),
    query(
        "chr_envanim_block",
        CARRIAGE,
        "Wait for an earlier one to end, then do the same.",
        |game, args| when(!game.character(args)?.has_frames_ahead(), || carry(game, args)),
    ),
    action("chr_envanim_stop", &[WHO], "End that early.", |game, args| {
        game.character(args)?.carried = None;
        Ok(())
    }),
    action(
        "playback",
        PLAYBACK,
        "Play a film in place of its own input: from the film's start, `fromhere`, or gliding to its start for `interp` TICKS.",
        play,
    ),
    action("chr_playback", PLAYBACK, "The same.", play),
    query(
        "playback_block",
        PLAYBACK,
        "Wait for an earlier film to end, then do the same.",
        play_next,
    ),
    query("chr_playback_block", PLAYBACK, "The same.", play_next),
    readout("playback_debug", &[FILM], "Print a film's start and length.", describe_film),
    readout("chr_playback_debug", &[FILM], "The same.", describe_film),
    action(
        "sim_film",
        &[WHO, text("NAME"), TICKS],
        "Record its next TICKS of input as the film NAME, for `playback` and `sim_export`.",
        |game, args| {
            game.start_filming(game.who(args.value(0)?)?, args.text(1)?.trim(), args.count(2)?)
        },
    ),
];

/// What a `chr_wait_` command can name.
pub enum Awaited {
    Clip(String),
    Kind(body::Kind),
    State(State),
}

impl Awaited {
    pub fn kind(name: String) -> Outcome<Self> {
        let unknown = || unknown_name("type of animation", &name, body::Kind::names());
        body::Kind::named(&name).map(Self::Kind).ok_or_else(unknown)
    }

    pub fn state(name: String) -> Outcome<Self> {
        let unknown = || unknown_name("state of animation", &name, State::names());
        State::named(&name).map(Self::State).ok_or_else(unknown)
    }

    fn is_shown_by(&self, character: &Character) -> bool {
        match self {
            Self::Clip(name) => character.animator().is_some_and(|it| is_called(&it.clip, name)),
            Self::Kind(kind) => character.doing().0 == *kind,
            Self::State(state) => character.doing().1 == *state,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Clip(name) => one_line(name),
            Self::Kind(kind) => kind.to_string(),
            Self::State(state) => state.to_string(),
        }
    }
}

fn is_called(clip: &body::Clip, name: &str) -> bool {
    [name, name.strip_prefix("TRAM").unwrap_or(name)]
        .iter()
        .any(|it| clip.name().eq_ignore_ascii_case(it))
}

/// Whether no key, fall or console makes a character of this class show it.
pub fn never_plays(level: &Level, class: usize, awaited: &Awaited) -> bool {
    let repertoire = level.classes.characters[class].anatomy.rig().ok().map(|(_, it)| it);
    let playable = || {
        let asked_for =
            (0..).map(body::Kind).take(body::Kind::names().count()).filter(|&it| is_asked_for(it));
        asked_for.flat_map(|kind| repertoire.into_iter().flat_map(move |it| it.of_kind(kind)))
    };
    match *awaited {
        Awaited::Clip(ref name) => !playable().any(|clip| is_called(clip, name)),
        Awaited::Kind(kind) => {
            !Character::stand_in_shows(kind) && !playable().any(|it| it.kind == kind)
        }
        Awaited::State(state) => {
            !Character::STAND_IN_STATES.contains(&state) && !playable().any(|it| it.to == state)
        }
    }
}

/// SA-2.
fn wait(game: &mut Game, args: Arguments, read: fn(String) -> Outcome<Awaited>) -> Outcome<Reply> {
    let index = game.who(args.value(0)?)?;
    let awaited = (1..args.0.len().max(2)).map(|place| read(args.text(place)?));
    let (awaited, character) =
        (awaited.collect::<Outcome<Vec<_>>>()?, &game.world.characters[index]);
    Ok(until(awaited.iter().any(|it| it.is_shown_by(character)), || {
        let is_hopeless = awaited.iter().all(|it| never_plays(&game.document, character.class, it));
        (is_hopeless && !character.is_directed()).then(|| {
            format!(
                "waits until {} plays {}, which no key does here; type `sim_skip`",
                game.name(BodyId::Character(index)),
                Vec::from_iter(awaited.iter().map(Awaited::name)).join(" or ")
            )
        })
    }))
}

fn short(number: u32) -> u16 {
    number.try_into().unwrap_or(u16::MAX)
}

fn animate(game: &mut Game, args: Arguments) -> Outcome {
    let (index, name) = (game.who(args.value(0)?)?, args.text(1)?);
    let ticks = |place| Ok::<_, String>(args.optional(place, Arguments::int)?.filter(|&it| it > 0));
    let (hold, blend) = (ticks(2)?.map(|it| it as u32), short(ticks(3)?.unwrap_or(0) as u32));
    let classes = &game.document.classes;
    let class = &classes.characters[game.world.characters[index].class];
    if let Err(lack) = class.anatomy.rig() {
        let class = one_line(&class.name);
        game.say_once(
            Tone::Note,
            format!("`chr_animate` does nothing to class {class}, as {lack}"),
        );
        return Ok(());
    }
    let unknown = || unknown_name("TRAM", &name, classes.library.names("TRAM"));
    match classes.library.clip(&name).ok_or_else(unknown)? {
        Ok(clip) => game.world.animate(&game.document, index, &clip, hold, blend),
        Err(fault) => game.warn_of_file(format!("{fault}; it is left out")),
    }
    Ok(())
}

fn carry(game: &mut Game, args: Arguments) -> Outcome {
    let animation = animation(game, &args.text(1)?)?;
    let index = game.who(args.value(0)?)?;
    game.world.carry(&game.document, index, animation, !args.mentions(2, "norotation"));
    Ok(())
}

/// `None`, with a warning, for one that cannot be read.
fn film(game: &mut Game, name: &str) -> Outcome<Option<Arc<Film>>> {
    let made = game.filming.film(name).cloned().map(Ok);
    let found = made.or_else(|| game.document.classes.library.film(name));
    let found = found.ok_or_else(|| unknown_name("film", name, Kind::Film.candidates(game)))?;
    Ok(found.map_err(|fault| game.warn_of_file(format!("{fault}; it is left out"))).ok())
}

fn play(game: &mut Game, args: Arguments) -> Outcome {
    let index = game.who(args.value(0)?)?;
    let Some(film) = film(game, &args.text(1)?)? else { return Ok(()) };
    let opening = match args.optional(3, Arguments::int)?.unwrap_or(0) {
        _ if args.mentions(2, "fromhere") => Opening::FromHere,
        ticks if args.mentions(2, "interp") => Opening::Gliding(ticks.max(0) as u32),
        _ => Opening::AtItsStart,
    };
    for name in film.animations.iter().filter(|name| !name.is_empty()) {
        if game.document.classes.library.clip(name).is_none_or(|clip| clip.is_err()) {
            let (film, name) = (one_line(&film.name), one_line(name));
            game.say_once(
                Tone::Note,
                format!("FILM{film} plays without TRAM{name}, which is lacking"),
            );
        }
    }
    game.world.play_film(&game.document, index, film, opening);
    Ok(())
}

/// UN-23.
fn play_next(game: &mut Game, args: Arguments) -> Outcome<Reply> {
    let blocks_to_end = game.world.tuning.films_block_to_their_end;
    let character = game.character(args)?;
    let is_free = !character.is_in_a_film();
    if !blocks_to_end || !is_free {
        return when(is_free, || play(game, args));
    }
    // The call is made again on each tick, so the first must be told from the last.
    if std::mem::take(&mut character.is_film_awaited) {
        return when(true, || Ok(()));
    }
    play(game, args)?;
    game.character(args)?.is_film_awaited = true;
    Ok(Reply::Wait)
}

fn describe_film(game: &mut Game, args: Arguments) -> Outcome {
    let Some(film) = film(game, &args.text(0)?)? else { return Ok(()) };
    game.print(format!(
        "FILM{} starts at {}, facing {}, and has {} entries in {} ticks",
        one_line(&film.name),
        point(film.position),
        number(film.facing),
        film.entries.len(),
        film.ticks
    ));
    Ok(())
}
