//! That the commands do as their tables declare.

use std::sync::Arc;

use proptest::prelude::*;

use super::{all, find};
use crate::{
    bsl::{Function, Program, Reply, Source, Value, parse_line},
    game::{
        Game, only_reads,
        table::{Command, Effect, Kind, action, parameters::ON},
    },
    level::devices::Turret,
    sim::tests::{dummy::Dummy, forge::level_of},
    testing::{assert_mentions, lab, seeded},
};

fn statement(line: &str) -> Arc<Function> {
    parse_line(&Source::console("", 1, line)).unwrap().remove(0)
}

/// The lab, with something for every command to act on.
fn busy_lab() -> Game {
    let program = Program::compile([Source::script("test.bsl", "func main {}")]);
    let mut level = level_of(&Dummy::new().open());
    level.turrets.push(Turret {
        id: 1,
        class: String::new(),
        position: Default::default(),
        ticks_on: 0,
    });
    let mut game = Game::new(level.into(), program.into());
    for line in ["ai2_spawnall", "p3_startall", "prop_rigid 110"] {
        game.run(&statement(line));
    }
    game.step(Default::default());
    game
}

/// A value for each parameter, with other things of the level for each `attempt`.
fn plausible_arguments(command: &Command<Game>, game: &Game, attempt: usize) -> Vec<Value> {
    let count = command.parameters.iter().map(|parameter| parameter.kind.width()).sum();
    let value = |index: usize| {
        let kind = command.kind_at(index).unwrap();
        let candidates = kind.candidates(game);
        let word = match kind {
            _ if !candidates.is_empty() => candidates[attempt % candidates.len()].clone(),
            Kind::NewId => "5000".into(),
            _ => (index + 1).to_string(),
        };
        Value::literal(&word).unwrap_or(Value::Text(word.into()))
    };
    (0..count).map(value).collect()
}

/// The game after the first call that succeeds, and its reply.
fn call_successfully(command: &Command<Game>, game: &Game) -> Option<(Game, Reply)> {
    // Its second argument goes only with certain words.
    let special =
        (command.name == "sim_why").then(|| vec![Value::Text("console".into()), Value::Int(1)]);
    let attempts = 0..game.document.objects.len();
    for arguments in
        attempts.map(|attempt| plausible_arguments(command, game, attempt)).chain(special)
    {
        let mut after = game.clone();
        if let Ok(reply) = command.call(&mut after, &arguments) {
            return Some((after, reply));
        }
    }
    None
}

/// `Arguments` asserts that it is read as declared, so it is enough to run each handler to its end.
#[test]
fn every_handler_reads_its_arguments_as_it_declares_them() {
    // These need what the others have built, or figures that fit together.
    let scene = "prop_rigid 110 20 0.5 0.1; prop_weld 110 world; prop_free 110
        prop_slider 110 world 0 1 0 -1 1; prop_hinge 110 world 0 0 0 0 1 0 -1 1
        prop_motor 110 1 45 100; prop_socket 110 world 0 0 0; prop_tether 110 world 0 0 0 50 10
        prop_vehicle 110; prop_drive 110; prop_drive 110 1 50; prop_take scene 1 2
        prop_cloth 5000 0 20 0 10 10; prop_pin 5000 0 20 0; prop_freeze 5000";
    if cfg!(feature = "props") {
        lab().run(scene);
    }
    // The lab has no AISA.
    assert_mentions(&lab().refuse("chr_create 1 start"), &["no AISA entry with script id 1"]);

    let game = busy_lab();
    for command in all() {
        let has_run = command.name == "chr_create" || scene.contains(command.name);
        assert!(has_run || call_successfully(command, &game).is_some(), "{}", command.name);
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "declared as Some(Switch), but read as Number"]
fn a_handler_that_reads_another_type_is_caught() {
    let command: Command<()> = action("wrong", &[ON], "", |(), args| args.float(0).map(drop));
    _ = command.call(&mut (), &[Value::Int(1)]);
}

#[test]
fn a_command_that_reads_changes_nothing() {
    let fingerprint = |game: &Game| {
        let mut later = game.clone();
        later.step(Default::default());
        (game.hash_text(), serde_json::to_string(&game.state()).unwrap(), later.hash_text())
    };
    let game = busy_lab();
    for command in all().filter(|command| command.effect == Effect::Reads) {
        let (after, reply) = call_successfully(command, &game).expect(command.name);
        assert_ne!(reply, Reply::Wait, "{}", command.name);
        assert!(fingerprint(&after) == fingerprint(&game), "{}", command.name);
        assert!(crate::game::variables::differences(&game, &after).is_empty(), "{}", command.name);
    }
}

#[test]
fn a_statement_only_reads_if_all_that_it_does_only_reads() {
    for line in ["sim_why 0", "ph_active", "if (chr_is_player(0)) dprint(1 + save_point);"] {
        assert!(only_reads(&statement(line)), "{line}");
    }
    for line in [
        "ph_active = 0",
        "fork who",
        "schedule who at 5",
        "sleep 1",
        "cm_wait",
        "main",
        "dprint(goto(0, 0, 0));",
        "{ who; chr_delete 1 }",
    ] {
        assert!(!only_reads(&statement(line)), "{line}");
    }
    let hiding = Program::compile([Source::script("test.bsl", "func who { goto 0 0 0 }")]);
    assert!(hiding.is_called_by(&statement("who")));
    assert!(!hiding.is_called_by(&statement("where")));
}

#[test]
fn the_count_and_the_types_are_checked_before_a_command_runs() {
    for (line, cause) in [
        ("chr_location 0 1 2", "too few arguments; the form is `chr_location INDEX [X Y Z]`"),
        ("chr_teleport nobody there", "`there` is neither a number nor a variable"),
        ("chr_holdkey nobody jump -1", "-1 is negative"),
        ("trigvolume_enable none 1 sideways", "`sideways` is not one of"),
    ] {
        assert_mentions(&lab().refuse(line), &[cause]);
    }
    lab().run("cm_reset any thing; begin_cutscene jello; chr_forceholster 0 1 whatever");
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_line_makes_the_same_call_or_is_refused(bits: u32, int: i32, truth: bool, text in "[a-z0-9 #;(){}\"\n-]{0,6}") {
        let float = f32::from_bits(bits);
        let can_be_written = float.is_finite() && !text.contains(['"', '\n']);
        let values = [Value::Float(float), Value::Float(-0.0), Value::Int(int), Value::Bool(truth), Value::Text(text.into())];
        let line = find("dprint").unwrap().line(&values);
        prop_assert_eq!(line.is_ok(), can_be_written);
        if let Ok(line) = line {
            let statement = statement(&line);
            let read = Vec::from_iter(statement.only_call().unwrap().arguments.iter().flatten());
            // Unlike `==`, this tells -0.0 from 0.0.
            prop_assert_eq!(format!("{read:?}"), format!("{values:?}"));
        }
    }
}
