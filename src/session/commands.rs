//! The commands that act on a session rather than on its game: time, files and help.

use super::{
    Pace, Session, Trust, editing::FIELDS, output, packing::PLATFORMS, queue::Wait,
    spawning::SHAPES, trail::Trail, trials::TRIALS,
};
use crate::game::{
    Change, describe,
    table::{Arguments, Command, Outcome, action, parameters::*, query, readout},
};

type Table = &'static [Command<Session>];

const TOUR: &str = include_str!("../../data/lab/tour.oniconsole");

pub const GROUPS: [(&str, Table); 5] = [
    ("The console", GENERAL),
    ("Time", TIME),
    ("Editing", EDITING),
    ("Trials", TRYING),
    ("Recordings, tests and pictures", RECORDS),
];

const GENERAL: Table = &[
    readout(
        "help",
        &[Kind::Name.named("NAME").optional()],
        "Explain a name, or list those that contain it.",
        |session, args| session.help(args),
    ),
    action(
        "bind",
        &[text("KEY").optional(), keyword(&["to"]), Kind::Action.named("ACTION").repeated()],
        "Give a key an action, as a line of key_config.txt does; alone, list the keys.",
        |session, args| session.rebind("bind", args),
    ),
    action("unbind", &[text("KEY").repeated()], "Take its action away.", |session, args| {
        session.rebind("unbind", args)
    }),
    action("unbindall", &[], "Take every key's action away.", |session, args| {
        session.rebind("unbindall", args)
    }),
    action("quit", &[], "Leave.", |session, _| {
        session.quit();
        Ok(())
    }),
    action(
        "script_reload",
        &[],
        "Read the scripts again. Running ones end; type `main` to start them afresh.",
        |session, _| session.reload_scripts(),
    ),
    action(
        "sim_check",
        &[count("N").optional(), choice("replay", &["replay"]).optional()],
        "List what `onisim check` finds; with a number, look at that finding, or replay it.",
        |session, args| session.check(args),
    ),
    readout(
        "sim_in_view",
        &[],
        "Count the quads that the game would want to draw from behind the player, against its limits.",
        |session, _| session.count_in_view(),
    ),
    readout(
        "sim_waiting",
        &[],
        "List the script lines that are waiting, with what to type for those that cannot end here.",
        |session, _| {
            let waits =
                Vec::from_iter(session.game.scripts().waits().map(|it| describe::wait(&it)));
            if waits.is_empty() {
                session.game.print("no script is waiting, but for `sleep`");
            }
            waits.into_iter().for_each(|line| session.game.print(line));
            Ok(())
        },
    ),
    readout(
        "sim_route",
        &[Kind::Flag.named("FROM").optional(), Kind::Flag.named("TO").optional()],
        "Can an AI run from one flag to another? Tell and draw the way, or what blocks it; alone, rub it out.",
        |session, args| session.route(args),
    ),
    readout(
        "sim_sweep",
        &[OBJECT_ID.optional(), OBAN.optional()],
        "Tell and draw what an object's mesh clips, and whom it passes through, in its animation or in another; alone, rub it out.",
        |session, args| session.sweep(args),
    ),
    action("sim_tour", &[], "Show Oni's famous faults one by one, in the lab.", start_tour),
    action(
        "sim_caption",
        &[TEXT.optional()],
        "Show a caption in the window and in pictures; without text, remove it.",
        |session, args| {
            let caption = args.optional(0, Arguments::text)?.unwrap_or_default();
            if !caption.is_empty() {
                session.game.print(&caption);
            }
            session.display.caption = caption;
            Ok(())
        },
    ),
];

const TIME: Table = &[
    action(
        "sim_pause",
        &[ON.optional()],
        "Pause the window, or let it run on.",
        |session, args| {
            let wanted = args.optional(0, Arguments::bool)?;
            session.pace.is_paused = wanted.unwrap_or(!session.pace.is_paused);
            Ok(())
        },
    ),
    action(
        "sim_step",
        &[TICKS.optional()],
        "Let ticks pass, even while paused.",
        |session, args| {
            session.wait_for(args.optional(0, Arguments::count)?.unwrap_or(1), Wait::Steps)
        },
    ),
    action(
        "sim_rewind",
        &[TICKS],
        "Go back in time, as far as the last save that was read. Everything is restored but the overlays.",
        |session, args| {
            session.rewind(args.count(0)? as usize);
            Ok(())
        },
    ),
    action(
        "sim_seek",
        &[count("TICK")],
        "Go to so many ticks after the files were read: back, or forward again if nothing else has happened since a rewind.",
        |session, args| session.seek(args.count(0)? as usize),
    ),
    action(
        "sim_speed",
        &[float("FACTOR")],
        "Run the window slower or faster; 1 is real time.",
        |session, args| {
            let factor = args.float(0)?;
            if !(0.01..=100.0).contains(&factor) {
                return Err("the factor must be from 0.01 to 100".into());
            }
            session.pace.speed = factor;
            Ok(())
        },
    ),
    action(
        "sim_trail",
        &[BODY.optional()],
        "Draw where a character or an object has been in the last ten seconds; without one, stop.",
        |session, args| {
            let body = args.0.first().map(|name| session.game.body_named(name)).transpose()?;
            let body = body.map(|body| session.game.world().handle(body));
            session.display.trail = body.map(|body| Trail::recall(body, &session.timeline));
            Ok(())
        },
    ),
];

const EDITING: Table = &[
    action(
        "sim_object",
        &[OBJECT_IDS, choice("FIELD", FIELDS).optional(), Kind::Any.named("VALUE").repeated()],
        "Change their `type`, `flags`, `position`, `rotation`, `scale` or `animation`, `move` them by X Y Z, or `ground` their meshes on the floor, and create them afresh; with no field, measure them.",
        |session, args| session.edit_object(args),
    ),
    action(
        "sim_spawn",
        &[
            Kind::FileToRead.named("MESH"),
            NEW_ID.optional(),
            POINT.optional(),
            choice("above", &["above"]).optional(),
        ],
        "Add a pushable entry from an .oni, .obj or .dae, at a point, clear `above` it, or in front of the player.",
        |session, args| session.spawn_object(args),
    ),
    action(
        "sim_shape",
        &[
            choice("KIND", SHAPES),
            NEW_ID,
            POINT,
            Kind::Vector.named("WIDTH HEIGHT DEPTH"),
            text("TEXTURE").optional(),
        ],
        "Add a pushable `box`, `ball`, `wheel`, `tray` (open at the top) or `case` (open toward -Z), centred on a point.",
        |session, args| session.add_shape(args),
    ),
    action(
        "sim_duplicate",
        &[OBJECT_ID, Kind::NewId.named("NEW_ID").optional(), POINT.optional()],
        "Add a copy of an entry, at a point or beside it.",
        |session, args| session.duplicate_object(args),
    ),
    action("sim_remove", &[OBJECT_IDS], "Take entries out of the level.", |session, args| {
        session.remove_objects(args)
    }),
    action(
        "sim_fit",
        &[OBJECT_IDS, float("RADIUS").optional(), choice("rest", &["rest"]).optional()],
        "Change its mesh, invisibly, so that the game's own rule gives this radius. With `rest`, or with no radius, also move its origin and stand it on the floor.",
        |session, args| session.fit_objects(args),
    ),
    action("sim_undo", &[], "Take back the last edit.", |session, _| session.undo()),
    action("sim_redo", &[], "Make again the edit that was last undone.", |session, _| {
        session.change(Change::Redo)
    }),
    query(
        "sim_export",
        &[Kind::FileToWrite.named("FOLDER"), choice("drop", &["drop"]).optional()],
        "Write the ONLV, all that its objects need, and a physics file, for OniSplit, once any bake has ended. `drop` leaves out the objects that a physics file displaced.",
        |session, args| session.export(args),
    ),
    query(
        "sim_pack",
        &[Kind::FileToWrite.named("FILE.dat"), choice("PLATFORM", PLATFORMS).optional()],
        "Have OniSplit pack the level with its mods and edits, for `windows` or `mac`. It is read back, and written only if it is what is being played.",
        |session, args| session.pack(args),
    ),
    action(
        "sim_reload",
        &[],
        "Read the level, its mods and its scripts again, once any bake has ended. The window and the prompt do so whenever one is saved.",
        |session, _| session.reload(),
    ),
];

const TRYING: Table = &[
    action(
        "sim_test",
        &[OBJECT_IDS.optional(), choice("TRIAL", TRIALS).optional()],
        "Put objects through the trials of `onisim test`; with a trial's name, play it.",
        |session, args| session.test(args),
    ),
    action(
        "sim_ground",
        &[count("ID").optional(), count("NTH").optional()],
        "Set the level aside and go to the proving ground, with a copy of an object as id 1. NTH picks among those that share an id, and 65535 is no id. Edits made there are not kept.",
        |session, args| session.visit(args),
    ),
    action("sim_leave", &[], "Come back from there to the level as it was left.", |session, _| {
        session.leave()
    }),
];

const RECORDS: Table = &[
    action(
        "sim_expect",
        &[text("PATH"), Kind::Any.named("VALUE"), float("TOLERANCE").optional()],
        "Assert on a field of the state, such as \"player.position.y\".",
        |session, args| session.expect(args),
    ),
    action(
        "sim_screenshot",
        &[
            Kind::FileToWrite.named("FILE.png"),
            count("WIDTH").optional(),
            count("HEIGHT").optional(),
        ],
        "Save the view.",
        |session, args| session.screenshot(args),
    ),
    action(
        "sim_clip",
        &[
            Kind::FileToWrite.named("FILE.gif"),
            TICKS,
            count("WIDTH").optional(),
            count("HEIGHT").optional(),
        ],
        "Save the ticks just past as an animated GIF.",
        |session, args| session.clip(args),
    ),
    action(
        "sim_record",
        &[Kind::FileToWrite.named("FILE.oniconsole")],
        "Write everything since the files were read as a file that `run` and `play` replay.",
        |session, args| {
            session.record(
                &session
                    .guard(session.origin.trust)
                    .output(args.text(0)?, output::Kind::Recording)?,
            )
        },
    ),
    action(
        "sim_play",
        &[
            TICKS,
            text("KEYS"),
            float("TURN").optional(),
            float("TILT").optional(),
            text("CHECKS").optional(),
        ],
        "Let ticks pass with these keys held, turning by so many degrees in each.",
        |session, args| session.play(args),
    ),
    action(
        "sim_hash",
        &[text("HASH").optional()],
        "Print the hash, or assert it.",
        |session, args| session.hash(args),
    ),
    action(
        "sim_recording",
        &[integer("FORMAT"), integer("PHYSICS")],
        "The first line of a recording: its two versions.",
        |session, args| session.begin_replay(args),
    ),
    action(
        "sim_level",
        &[Kind::FileToRead.named("PATH")],
        "At the top of a console file: the level to open for it.",
        read_before_running,
    ),
    action("sim_with", &[Kind::FileToRead.named("PATH")], "Likewise, a mod.", read_before_running),
    action(
        "sim_scripts",
        &[Kind::FileToRead.named("PATH")],
        "Likewise, the scripts.",
        read_before_running,
    ),
    action(
        "sim_input",
        &[text("NAME"), text("DIGEST")],
        "In a recording: a file as it was read, so that a divergence can name one that has changed.",
        |session, args| session.note_recorded_input(args),
    ),
    action(
        "sim_carry",
        &[text("DATA"), choice("more", &["more"]).optional()],
        "In a recording: a bake, a film or a frozen cloth from before a save was read.",
        |session, args| session.carry(args),
    ),
];

fn start_tour(session: &mut Session, _: Arguments) -> Outcome {
    if !session.source().is_lab() {
        return Err("the tour needs the built-in lab; start onisim without a level".into());
    }
    // Asked for again at the keyboard, it starts over.
    if session.origin.place().is_none() {
        session.stop_queue();
    }
    session.interject("tour", TOUR);
    session.pace = Pace::REAL_TIME;
    Ok(())
}

fn read_before_running(session: &mut Session, _: Arguments) -> Outcome {
    if session.origin.trust == Trust::Stranger && session.origin.is_in_header {
        Ok(())
    } else {
        Err("this works only at the top of a console file".into())
    }
}

pub fn all() -> impl Iterator<Item = &'static Command<Session>> {
    GROUPS.into_iter().flat_map(|(_, commands)| commands)
}

pub fn find(name: &str) -> Option<&'static Command<Session>> {
    all().find(|command| command.name == name)
}
