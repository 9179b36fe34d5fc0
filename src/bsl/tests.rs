use super::{Program, Source, parse_line, spelling::SUGGESTION_LIMIT};
use crate::{
    format::text::decode_text,
    game::Game,
    testing::{Trial, arena, assert_mentions, data, floor, lab_level},
};

fn script(text: &str) -> Trial {
    let mut trial = Trial::scripted(arena([floor(0.0, -50.0, 50.0)]), Some(text));
    trial.run("sleep 600");
    trial
}

#[test]
fn the_example_scripts_print_what_is_expected_however_they_are_saved() {
    let files = crate::testing::files_under(&data("scripts"), &["bsl"]);
    assert_eq!(files.len(), 10);
    for file in files {
        let expected = std::fs::read_to_string(file.with_extension("expected")).unwrap();
        let text = std::fs::read_to_string(&file).unwrap();
        let utf16: Vec<u8> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let savings = [
            text.clone().into(),
            format!("\u{FEFF}{text}").into(),
            text.replace('\n', "\r").into(),
            [b"# caf\xE9 \x93\n", text.as_bytes()].concat(),
            utf16,
        ];
        for bytes in savings {
            let trial = script(&decode_text(&bytes));
            assert_eq!(
                (trial.output, trial.remarks),
                (expected.lines().map(String::from).collect(), String::new()),
                "{}",
                file.display()
            );
        }
    }
}

#[test]
fn functions_take_parameters_give_results_and_convert_types() {
    let trial = script(
        "var int n = 2.9; var bool b = 7; var string s;
         func int sum(int upto) { if (upto eq 0) return 0; return upto + sum(upto - 1); }
         func void main(void) {
             var int big = 2147483647;
             dmsg(sum(n + 2), b, big + 1, -n, !b)
             s = word
             if (s eq \"other\") dmsg no
             else if (s eq word and 1 < 2 or false)
             { dmsg at -30 a-b.c 01_x, n; }
             else dmsg no
         }",
    );
    assert_eq!(
        (trial.output, trial.remarks),
        (vec!["10 1 -2147483648 -2 0".into(), "at -30 a-b.c 01_x 2".into()], String::new())
    );
}

#[test]
fn sleep_fork_schedule_and_timers_keep_exact_time() {
    let text = "func say(string what) { dmsg what }
        func main { schedule say(once) at 30; schedule say again repeat 2 every 7\n fork say forked\n dmsg first\n timer_start 1 late\n sleep f10\n dmsg slept }
        func late { dmsg late }";
    let mut trial = Trial::scripted(lab_level(), Some(text));
    let heard = trial.watch(70, |trial| (trial.world().tick, trial.output.join(" ")));
    let expected =
        [(1, "first again forked"), (8, "again"), (11, "slept"), (31, "once"), (60, "late")];
    assert_eq!(
        Vec::from_iter(
            heard
                .iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(tick, text)| (*tick, text.as_str()))
        ),
        expected
    );
}

#[test]
fn an_error_shows_the_line_with_a_caret_and_a_spelling_and_the_script_goes_on() {
    let trial = script(
        "var int count;\nfunc main {\n  chr_teleprot 0 1\n  if (cuont eq 0) dmsg no\n  DMSG x\n  dmsg on\n}",
    );
    let parts = [
        "test.bsl:3:3",
        "^^^^^^^^^^^^",
        "did you mean `chr_teleport`",
        "did you mean `count`",
        "letter case matters",
    ];
    assert_mentions(&trial.remarks, &parts);
    assert_eq!(trial.output, ["on"]);
    for (broken, cause) in [
        ("if (1 == 1) dmsg x }", "write `eq`"),
        ("var int n\n}", "expected `;`"),
        ("dmsg \"x\n}", "no closing quote"),
        ("dmsg x", "never closed"),
        ("// why\n}", "a comment starts with `#`"),
    ] {
        let trial = script(&format!("func main {{ dmsg kept }}\nfunc other {{ {broken}"));
        assert_mentions(&trial.remarks, &[cause, "test.bsl:2"]);
        assert_eq!(trial.output, ["kept"]);
    }
}

#[test]
fn runaway_scripts_are_stopped_at_a_limit_and_others_go_on() {
    let runaways = [
        ("func f { f }", "64 deep"),
        ("func f { fork f }", "200000 steps"),
        ("func f { sleep 1\n fork f\n fork f }", "1024 script threads"),
        ("func f { g(40) } func g(int n) { if (n > 0) { g(n - 1); g(n - 1); } }", "200000 steps"),
    ];
    for (runaway, limit) in runaways {
        let mut trial = Trial::scripted(
            lab_level(),
            Some(&format!("{runaway} func main {{ fork f\n sleep 20\n dmsg alive }}")),
        );
        assert_mentions(&trial.run("sleep 30").remarks, &[limit]);
        assert_eq!(trial.output, ["alive"]);
    }
    assert_mentions(
        &script(&format!("func main {{ dmsg{}", "(".repeat(100_000))).remarks,
        &["nested more than 64"],
    );
}

#[test]
fn a_name_outside_physics_says_so_once_and_ours_are_out_of_reach() {
    let mut trial = script(
        "func main { fade_in 5\n fade_in 5\n gl_fog_red=.2\n dmsg(gl_fog_red, difficulty())\n crash\n meddle }\nfunc meddle { sim_screenshot x.png\n fix_unwedge = 1 }",
    );
    assert_eq!(trial.output, ["0.200000 0"]);
    assert_eq!(trial.remarks.matches("`fade_in` is not simulated").count(), 1);
    assert_mentions(
        &trial.remarks,
        &["`sim_screenshot` is onisim's own", "`fix_unwedge` is onisim's own"],
    );
    assert!(
        trial.run("meddle").session.game().state().fixes.is_empty(),
        "not even when the console calls the function"
    );
}

#[test]
fn a_cutscene_waits_for_the_camera_and_takes_the_keys_away() {
    let text = "func main { begin_cutscene\n obj_create 113\n env_anim 113\n cm_interpolate lift_anim 30\n cm_anim_block both oban_linear_anim\n dmsg flying\n cm_wait\n dmsg landed\n end_cutscene }";
    let mut trial = Trial::scripted(lab_level(), Some(text));
    assert!(trial.run("sim_play 30 forward").output.is_empty() && trial.feet().z == 0.0);
    assert_eq!(trial.run("sleep 60").output, ["flying"]);
    assert_eq!(
        trial.session.game().camera(crate::game::camera::Moment::NOW).eye,
        glam::vec3(160.0, 5.0, 505.0)
    );
    assert_eq!(trial.run("sleep 62").output, ["landed"]);
    assert_eq!(trial.place(113).z, 530.0);
}

#[test]
fn characters_and_doors_call_their_scripts() {
    let mut level = lab_level();
    level.spawns[3].scripts[0] = "born".into();
    level.spawns[3].scripts[1] = "died".into();
    level.spawns[4].script_id = Some(1001);
    let mut name = [0; 32];
    name[..6].copy_from_slice(b"opened");
    level.doors[0].events =
        vec![crate::format::device::Signal::Script(crate::format::primitive::Text(name))];
    let mut trial = Trial::scripted(
        level,
        Some(
            "func main {} func born(string who) { dmsg born who } func died { dmsg died } func opened { dmsg opened }",
        ),
    );
    assert_eq!(
        trial.run("ai2_spawn sleeper; sleep 1; ai2_kill sleeper; door_open 1; sleep 1").output,
        ["born sleeper", "died", "opened"]
    );
    trial.run("chr_delete dummy; chr_create 1001; chr_teleport 1001 1; sim_expect character.dummy.position.x 220");
}

#[test]
fn a_header_may_break_between_any_two_of_its_words() {
    let words = ["func", "int", "sum", "(", "int", "a", ",", "int", "b", ")", "{ return a + b; }"];
    for gap in 1..words.len() {
        let header = format!("{} # why\n\n{}", words[..gap].join(" "), words[gap..].join(" "));
        let trial = script(&format!("{header}\nfunc\nmain(\nvoid\n)\n{{ dmsg(sum(2, 3)); }}"));
        assert_eq!((trial.output, trial.remarks), (vec!["5".into()], String::new()), "{header}");
    }
}

#[test]
fn the_forms_that_retail_scripts_use_are_obeyed() {
    let calls = "door_lock 1 7\n sleep 1 2\n env_anim 111 1\n chr_unstoppable 0\n ai2_dopath walker\n cm_interpolate lift_anim\n particle mist do";
    let mut trial = Trial::scripted(lab_level(), Some(&format!("func main {{ {calls} }}")));
    assert!(!trial.run("sleep 5").remarks.contains("error"), "{}", trial.remarks);
    assert_mentions(&trial.remarks, &["spare arguments to `door_lock ID`", "runs backwards"]);
    let is_playing = |id| trial.object(id).playback.as_ref().unwrap().playing;
    assert!(trial.world().doors[0].locked && is_playing(111) && !is_playing(112));
    assert_mentions(&trial.refuse("sim_alone 0 0 0 0 0"), &["too many arguments"]);
}

#[test]
fn an_event_reaches_a_particle_with_or_without_do() {
    let events = "update pulse start stop bgfx_start bgfx_stop hit_wall hit_char lifetime explode brokenlink die newattractor delay_start delay_stop";
    let after = |line: String| crate::testing::lab().ask(&format!("sleep 2; {line}; sim_hash"));
    for event in events.split(' ') {
        assert_eq!(
            after(format!("particle gun {event}")),
            after(format!("particle gun do {event}"))
        );
    }
    assert_ne!(after("particle gun hit_wall".into()), after("sleep 0".into()));
}

#[test]
fn a_mistake_of_kind_is_named_as_one() {
    let trial = script(&decode_text(b"func main { ai2_allpassive=1\n main = 2\n if (\"\xE9\" eq \"\xE8\") dmsg same\n dmsg on }"));
    assert_mentions(
        &trial.remarks,
        &["write `ai2_allpassive 1`", "`main` is a function", "not UTF-8"],
    );
    assert_eq!(trial.output, ["on"]);
}

#[test]
fn an_error_is_old_only_if_the_same_file_had_it_on_a_line_that_says_the_same() {
    let compile = |name, text| Program::compile([Source::script(name, text)]);
    let old = compile("a.bsl", "func f {\n x = * 1\n}");
    let is_new = |name, text| compile(name, text).first_new_error(&old).is_some();
    assert!(!is_new("a.bsl", "func f {}"));
    assert!(!is_new("a.bsl", "func g {}\n\nfunc f {\n\tx = * 1\n}"));
    assert!(is_new("b.bsl", "func f {\n x = * 1\n}"));
    assert!(is_new("a.bsl", "func f {\n y = * 2\n x = * 1\n}"));
}

#[test]
fn a_line_end_belongs_to_the_line_that_it_ends() {
    let source = Source::script("a", "ab\n\nc");
    assert_eq!(
        [0, 2, 3, 4, 5].map(|offset| source.place(offset)),
        ["a:1", "a:1", "a:2", "a:3", "a:3"]
    );
}

#[test]
fn a_threads_id_names_no_later_thread_after_a_reset_or_a_rewind() {
    let statement = |line| parse_line(&Source::console("", 1, line)).unwrap().remove(0);
    let start = Game::new(arena([floor(0.0, -50.0, 50.0)]).into(), Default::default());
    let first = statement("sleep 100");
    let mut game = start.clone();
    let id = game.run(&first);
    assert_eq!(game.scripts().is_blocked(id), Some(false));

    game.run(&statement("sim_reset"));
    for mut later in [game, start.clone()] {
        later.run(&statement("sleep 200"));
        assert_eq!(later.scripts().is_blocked(id), None);
    }
    assert_eq!(start.clone().run(&first), id);
}

#[test]
fn scripts_get_only_so_many_spellings_but_the_console_still_gets_one() {
    let count = 2 * SUGGESTION_LIMIT;
    let globals = (0..count).map(|n| format!("var int crates_{n} = crtes_{n};\n"));
    let mut trial = script(&(String::from_iter(globals) + "func main {}"));
    assert_eq!(trial.remarks.matches("unknown variable").count(), count);
    assert_eq!(trial.remarks.matches("did you mean").count(), SUGGESTION_LIMIT);
    assert_mentions(&trial.refuse("crats_0 = 1"), &["did you mean `crates_0`"]);
}
