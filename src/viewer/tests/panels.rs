//! The panels, driven by their labels and by a pretended pointer.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use glam::{Vec3, vec3};

use super::{Heard, KeyState, Viewer};
use crate::{
    render::Canvas,
    session::Session,
    testing::{Trial, block, cube, lab, memory_lab},
    viewer::{self, Taker},
};

struct Bench<'a>(Harness<'a, Viewer<'a>>);

fn with_bench(session: Session, act: impl FnOnce(&mut Bench)) {
    let (mut heard, mut history) = (Heard::default(), Vec::new());
    let viewer = Viewer::new(session, &mut heard, &mut history);
    let harness = Harness::builder().with_size([1280.0, 1000.0]).with_step_dt(0.02);
    let mut bench =
        Bench(harness.build_ui_state(|ui, viewer: &mut Viewer| viewer.panels(ui), viewer));
    bench.frames(2);
    act(&mut bench);
    drop(bench);
    assert_eq!(heard.failures, [""; 0]);
}

/// The lab's hovering crate and its bench, in view and at rest.
fn at_the_crate() -> Session {
    let mut lab = lab();
    lab.run("sleep 60; sim_camera 160 40 -40 160 5 20");
    lab.session
}

impl<'a> Bench<'a> {
    fn viewer(&mut self) -> &mut Viewer<'a> {
        self.0.state_mut()
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.0.step();
            let size = self.viewer().scene().size() / 8.0;
            self.viewer().draw(&mut Canvas::new(size.x as u32, size.y as u32));
        }
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.frames(3);
    }

    fn edits(&mut self) -> Vec<String> {
        self.viewer()
            .session
            .game()
            .home()
            .document()
            .steps()
            .iter()
            .map(|step| step.line())
            .collect()
    }

    /// Where the middle of an object is on the screen.
    fn place_of(&mut self, id: u16) -> Pos2 {
        let viewer = self.viewer();
        let (game, lens) = (viewer.session.game(), viewer.lens.as_ref().unwrap());
        let index =
            game.level().objects.iter().position(|entry| entry.script_id == Some(id)).unwrap();
        let (pixel, _) = lens.project(game.world().objects[index].mesh_box().centre).unwrap();
        viewer.scene.min
            + viewer.scene.size() * vec2(pixel.x / lens.width as f32, pixel.y / lens.height as f32)
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.0.hover_at(pos);
        self.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.frames(2);
    }

    fn drag(&mut self, from: Pos2, to: Pos2, meanwhile: impl FnOnce(&mut Self)) {
        self.button(from, true);
        for step in 1..=4 {
            self.0.hover_at(from.lerp(to, step as f32 / 4.0));
            self.frames(1);
        }
        self.frames(1);
        meanwhile(self);
        self.button(to, false);
    }

    fn choose(&mut self, id: u16) {
        let place = self.place_of(id);
        self.button(place, true);
        self.button(place, false);
    }

    fn key(&mut self, name: &str, text: &str, state: KeyState) -> Taker {
        self.viewer().key(&viewer::Key { name: name.into(), text: text.into(), state })
    }

    /// All in one frame, as on a slow machine.
    fn type_at_once(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.frames(6);
    }
}

fn pressed(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn each_action_of_the_inspector_is_one_line_that_is_shown() {
    with_bench(at_the_crate(), |bench| {
        bench.choose(145);
        bench.0.get_by_label("FAILS: hovers");
        bench.click("Repair");
        bench.0.get_by_label("> sim_fit 145 5 rest");
        bench.0.get_by_label("it rests on the floor");
        for label in ["FaceCollision", "Duplicate", "Remove", "Undo"] {
            bench.click(label);
        }
        bench.0.get_by_label("note: took back `sim_remove 147`");
        let edits = bench.edits();
        assert_eq!(edits[..2], ["sim_fit 145 5 rest", "sim_object 145 flags FaceCollision"]);
        assert!(edits.len() == 3 && edits[2].starts_with("sim_duplicate 145 147 "));

        bench.click("Edits");
        bench.click("As the files have it");
        assert!(bench.edits().is_empty());
        bench.click("sim_object 145 flags FaceCollision");
        assert_eq!(bench.edits(), edits[..2]);
    });
}

#[test]
fn a_drag_is_one_edit_that_leaves_the_object_under_the_pointer() {
    with_bench(at_the_crate(), |bench| {
        let (from, to) = (bench.place_of(145), bench.place_of(145) + vec2(-90.0, 60.0));
        bench.drag(from, to, |bench| assert!(bench.edits().is_empty()));
        assert!(
            matches!(&bench.edits()[..], [only] if only.starts_with("sim_object 145 position "))
        );
        assert!(bench.place_of(145).distance(to) < 15.0, "{:?} {to:?}", bench.place_of(145));

        bench.drag(to, from, |bench| _ = bench.key("escape", "", KeyState::Pressed));
        assert_eq!(bench.edits().len(), 1);
    });
}

#[test]
fn a_figure_that_is_left_half_typed_changes_only_its_own_object() {
    with_bench(at_the_crate(), |bench| {
        bench.choose(145);
        let scale = bench.0.get_all_by_role(Role::SpinButton).last().unwrap().rect().center();
        bench.button(scale, true);
        bench.button(scale, false);
        bench.type_at_once([Event::Text("3".into())]);
        bench.click("103  crate_patrol");
        bench.frames(3);
        assert_eq!(bench.edits(), ["sim_object 145 scale 3"]);
    });
}

#[test]
fn several_objects_each_show_their_verdict_and_are_repaired_together() {
    let files = [("c.obj", &*block(vec3(-5.0, 0.0, -5.0), vec3(5.0, 10.0, 5.0)))];
    let (_, mut lab) = memory_lab(&files, &[]);
    let first = lab.session.game().level().objects.len();
    lab.run("sim_spawn c.obj; sim_spawn c.obj");
    with_bench(lab.session, |bench| {
        bench.viewer().bench.choose_only([first, first + 1]);
        bench.frames(4);
        bench.0.get_by_label_contains("148 c: FAILS");
        bench.click("Repair all");
        assert_eq!(bench.edits()[2..], ["sim_fit 147 5 rest", "sim_fit 148 5 rest"]);
    });
}

#[test]
fn the_tool_bars_buttons_never_overlap() {
    with_bench(at_the_crate(), |bench| {
        for width in (520..1100).step_by(40) {
            bench.0.set_size(vec2(width as f32, 400.0));
            bench.frames(2);
            let [left, right] =
                ["Tour", "Back to the player"].map(|it| bench.0.get_by_label(it).rect());
            assert!(!left.intersects(right) && right.left() > 0.0, "{width}");
        }
    });
}

#[test]
fn a_held_key_is_one_edit() {
    with_bench(at_the_crate(), |bench| {
        bench.choose(145);
        for state in [KeyState::Pressed, KeyState::Repeated, KeyState::Repeated] {
            bench.key("i", "i", state);
            bench.frames(1);
        }
        bench.key("i", "", KeyState::Released);
        assert_eq!(bench.edits(), ["sim_object 145 move 0 0 3"]);
    });
}

#[test]
fn the_timeline_is_dragged_back_and_forth_and_says_what_it_takes_back() {
    let mut lab = lab();
    let end = lab.run("sleep 200; sim_fit 146; sleep 280").session.game().hash();
    with_bench(lab.session, |bench| {
        let bar = bench.0.get_by_label("Timeline").rect();
        let quarter = bar.left_center().lerp(bar.right_center(), 0.25);
        bench.drag(bar.right_center() - vec2(4.0, 0.0), quarter, |bench| {
            bench.0.get_by_label("note: took back `sim_fit 146`");
        });
        bench.0.get_by_label("note: took back `sim_fit 146`");
        assert!(bench.viewer().tick().abs_diff(120) <= 3 && bench.edits().is_empty());
        bench.drag(quarter, bar.right_center(), |_| {});
        assert_eq!(bench.viewer().session.game().hash(), end);
    });
}

#[test]
fn the_console_completes_and_runs_in_the_order_typed_and_pasted_lines_wait_their_turn() {
    let (_, Trial { session, .. }) = memory_lab(&[("my crate.obj", &cube(4.0))], &[]);
    with_bench(session, |bench| {
        assert_eq!(bench.key("grave", "`", KeyState::Pressed), Taker::Game);
        let text = |text: &str| Event::Text(text.into());
        bench.type_at_once([
            text("sim_spa"),
            pressed(Key::Tab),
            text("my"),
            pressed(Key::Tab),
            text("500"),
            pressed(Key::Enter),
        ]);
        assert!(bench.edits()[0].starts_with("sim_spawn \"my crate.obj\" 500 "));

        bench.type_at_once([
            Event::Paste("# a replay\nsleep 10\nsim_remove 500\n".into()),
            pressed(Key::Enter),
        ]);
        bench.viewer().wait_ticks(9);
        assert_eq!(bench.edits().len(), 1);
        bench.viewer().wait_ticks(2);
        assert_eq!(bench.edits()[1], "sim_remove 500");
    });
}

#[test]
fn the_console_key_types_a_quote_or_a_digit_where_the_layout_has_one_there() {
    for (text, shuts) in
        [("`", true), ("", true), ("²", true), ("\"", false), ("0", false), ("ё", false)]
    {
        with_bench(lab().session, |bench| {
            assert_eq!(bench.key("grave", text, KeyState::Pressed), Taker::Game);
            assert_eq!(bench.key("grave", text, KeyState::Pressed) == Taker::Game, shuts, "{text}");
            assert_eq!(bench.viewer().console.is_open(), !shuts);
        });
    }
}

#[test]
fn a_finding_and_a_listed_object_each_take_the_camera_there() {
    with_bench(lab().session, |bench| {
        let looks_at = |bench: &mut Bench, point: Vec3| {
            bench.viewer().wait_ticks(60);
            bench.frames(1);
            let camera = bench.viewer().lens.as_ref().unwrap().camera;
            (point - camera.eye).normalize().dot(camera.forward) > 0.999
                && point.distance(camera.eye) < 80.0
        };
        bench.click("103  crate_patrol");
        let game = bench.viewer().session.game();
        let place = game.world().objects[3].body.position;
        assert_eq!(game.level().objects[3].script_id, Some(103));
        assert!(looks_at(bench, place.with_y(5.0)));

        for label in ["Findings", "Check the level", "falls-out-of-world (1)"] {
            bench.click(label);
        }
        bench.frames(20);
        bench.0.get_by_label_contains("1. a character that runs off").click();
        bench.frames(2);
        let place = bench.viewer().session.last_report().unwrap().0.findings[0].position.unwrap();
        assert!(looks_at(bench, place.into()));
    });
}

#[test]
fn with_the_panels_away_the_scene_has_the_whole_window_and_a_hint() {
    with_bench(lab().session, |bench| {
        bench.click("Overlays");
        bench.click("Sphere trees");
        bench.0.get_by_label("leaf");
        assert!(bench.viewer().session.game().view().show.sphere_trees);
        let beside_panels = bench.viewer().scene().width();
        bench.viewer().tap("tab");
        bench.frames(2);
        assert!(beside_panels < 700.0 && bench.viewer().scene().width() > 1250.0);
        bench.0.get_by_label_contains("F1 for the keys");
    });
}
