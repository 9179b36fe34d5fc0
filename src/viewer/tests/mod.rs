//! The viewer, driven by key names and a pretended clock.

mod panels;

use std::{path::Path, time::Duration};

use super::{Key, KeyState, Viewer};
use crate::{
    game::message::{Message, Tone},
    render::Canvas,
    session::{Observer, Session, Trust},
    testing::{Trial, lab, memory_lab},
};

#[derive(Default)]
struct Heard {
    /// Each tick, with its hash.
    ticks: Vec<(u32, u64)>,
    failures: Vec<String>,
}

impl Observer for Heard {
    fn hear(&mut self, message: Message) {
        self.failures.extend((message.tone == Tone::Failure).then_some(message.text));
    }

    fn ticked(&mut self, session: &Session) {
        self.ticks.push((session.game().world().tick, session.game().hash()));
    }
}

fn watch(session: Session, act: impl FnOnce(&mut Viewer)) -> (Session, Heard) {
    let (mut heard, mut history) = (Heard::default(), Vec::new());
    let mut viewer = Viewer::new(session, &mut heard, &mut history);
    act(&mut viewer);
    (viewer.into_session(), heard)
}

impl Viewer<'_> {
    fn tap(&mut self, name: &str) {
        for state in [KeyState::Pressed, KeyState::Released] {
            self.key(&Key { name: name.into(), text: String::new(), state });
        }
    }

    fn wait_ticks(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.advance(Duration::from_nanos(16_666_667));
        }
    }

    fn tick(&self) -> u32 {
        self.session.game().world().tick
    }
}

/// About to replay 200 ticks in which the player is moved, walks, and has an object edited.
fn replay() -> (Session, u64) {
    let (files, mut original) = memory_lab(&[], &[]);
    original.run("chr_teleport 0 131; sim_play 70 forward 0.1; sim_fit 146; sim_play 130 \"forward jump\"; sim_record \"r.oniconsole\"");
    let mut session = memory_lab(&[], &[]).1.session;
    let text = String::from_utf8(files.get("r.oniconsole").unwrap()).unwrap();
    session.enqueue_file(Path::new("r.oniconsole"), &text);
    (session, original.session.game().hash())
}

#[test]
fn the_same_input_gives_the_same_hash_at_any_frame_rate_and_headless() {
    let lines = "chr_teleport 0 131\nsim_play 100 \"forward\" 0.05\nsim_play 20 \"forward jump\"\nchr_holdkey 0 stepleft 50\nsleep 120";
    let headless = lab().run(lines).session.game().hash();
    for frames_per_second in [20, 60, 144] {
        let (mut session, mut canvas) = (lab().session, Canvas::new(64, 36));
        session.enqueue("test", lines, Trust::User);
        let (_, heard) = watch(session, |viewer| {
            for _ in 0..frames_per_second * 5 {
                viewer.advance(Duration::from_secs(1) / frames_per_second);
                viewer.draw(&mut canvas);
            }
        });
        assert!(heard.ticks.len().abs_diff(300) <= 1, "five seconds are 300 ticks");
        assert_eq!(heard.ticks[239].1, headless, "at {frames_per_second} frames a second");
    }
}

#[test]
fn a_tap_between_two_ticks_is_not_lost() {
    let (session, _) = watch(lab().session, |viewer| {
        viewer.tap("space");
        viewer.wait_ticks(1);
    });
    assert!(!session.game().world().player().on_ground());
}

#[test]
fn ticks_that_are_stepped_are_observed_like_any_other() {
    let (_, heard) = watch(lab().session, |viewer| {
        viewer.wait_ticks(2);
        viewer.tap("period");
        viewer.run("sim_step 2; sim_play 2 forward");
    });
    assert!(heard.ticks.iter().map(|&(tick, _)| tick).eq(1..=7));
}

#[test]
fn a_replay_pauses_steps_and_goes_back_and_then_plays_on_in_step() {
    let (session, last_hash) = replay();
    let (mut session, heard) = watch(session, |viewer| {
        viewer.wait_ticks(68);
        viewer.tap("p");
        viewer.wait_ticks(30);
        assert_eq!(viewer.tick(), 68);
        // Across the edit, in both directions.
        (0..4).for_each(|_| viewer.tap("period"));
        viewer.tap("comma");
        assert_eq!(viewer.tick(), 71);
        viewer.tap("1");
        viewer.tap("backspace");
        assert_eq!(viewer.tick(), 11);
        viewer.tap("p");
        viewer.wait_ticks(189);
    });
    assert_eq!((heard.failures, session.game().hash()), (Vec::new(), last_hash));
    assert!(session.game().view().show.sphere_trees && session.conclude());
}

#[test]
fn a_replay_that_has_ended_can_be_watched_again_and_a_meddling_line_taken_back() {
    let (session, last_hash) = replay();
    let (mut session, _) = watch(session, |viewer| {
        viewer.wait_ticks(230);
        viewer.tap("backspace");
        viewer.wait_ticks(5);
        viewer.run("goto 0 0 0");
        viewer.wait_ticks(5);
        assert!(viewer.session.divergence().is_some());
        viewer.tap("backspace");
        viewer.wait_ticks(80);
    });
    assert_eq!(session.game().hash(), last_hash);
    assert!(session.divergence().is_none() && session.conclude());
}

#[test]
fn a_save_is_read_once_it_has_been_left_alone() {
    let script = |text| format!("func main {{ dmsg \"{text}\" }} func {text} {{ }}");
    let (files, Trial { session, .. }) = memory_lab(&[("m/a.bsl", &script("old"))], &["m"]);
    let (_, heard) = watch(session, |viewer| {
        let has_new =
            |viewer: &Viewer| viewer.session.game().scripts().program.functions.contains_key("new");
        for half_written in ["func ma", "func main { dm"] {
            files.insert("m/a.bsl", half_written);
            viewer.wait_ticks(6);
        }
        files.insert("m/a.bsl", script("new"));
        viewer.wait_ticks(6);
        assert!(!has_new(viewer));
        viewer.wait_ticks(12);
        assert!(has_new(viewer));
    });
    assert_eq!(heard.failures, [""; 0]);
}
