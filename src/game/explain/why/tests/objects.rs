use super::*;

/// From the level floor to the lowest point of its mesh.
fn hover(trial: &Trial, id: u16) -> f32 {
    trial.object(id).mesh_box().bounds().min.y
}

#[test]
fn a_mesh_that_hovers_or_sinks_is_brought_to_the_floor() {
    let at_rest = |who| Scene::lab("", "sleep 90").of(who);
    let hovering = at_rest("145").says(&["hovers 5"]);
    hovering.assert_changed_by(&["fix_box_collision = 1", "sim_fit 145"], |trial| {
        hover(trial, 145) > 0.3
    });
    let sunk = at_rest("123").says(&["is sunk", "OB-4"]);
    sunk.assert_changed_by(&["fix_mesh_radius = 1", "sim_fit 123"], |trial| {
        hover(trial, 123) < -0.01
    });
    at_rest("135").never_says("was stopped by");
}

#[test]
fn a_bench_stops_short_until_it_is_pushed_away() {
    let pushed = || Scene::from_flag(131, 300).of("146");
    let gap = |trial: &Trial| 66.0 - trial.object(146).mesh_box().bounds().max.z;
    pushed()
        .says(&["units short of it", "OB-8"])
        .assert_changed_by(&["fix_box_collision = 1"], |it| gap(it) > 1.0);
    assert!(gap(&pushed().play_with("sim_fit 146 3 rest")) < 1.0);
    let why = pushed().play().ask("goto 0 0 0; sim_impulse 146 0 0 -3; sleep 30; sim_why 146");
    assert!(!why.contains("was stopped"), "{why}");
}

#[test]
fn what_cannot_be_pushed_can_be_made_to() {
    let shoved = |id: u16, who, remedy| {
        let start = Scene::lab("", "").play().place(id).z;
        let scene = Scene::lab("", &format!("sim_impulse {id} 0 0 2; sleep 9")).of(who);
        scene.says(&["OB"]).assert_changed_by(&[remedy], |trial| trial.place(id).z == start);
    };
    shoved(113, "113", "sim_object 113 animation none");
    shoved(112, "112", "sim_object 112 animation none; sim_object 112 type 4");
    let run = Scene::from_flag(103, 100).says(&["met the box of object 119", "cannot be pushed"]);
    run.assert_changed_by(&["sim_object 119 type 4"], |trial| trial.place(119).z == 480.0);
}

#[test]
fn flags_and_commands_that_make_an_object_fall_float_or_wait() {
    let left = |setup, who| Scene::lab(setup, "sleep 60").of(who);
    let vanishing = left("", "118").says(&["fell out of the world", "OB-1"]);
    vanishing.assert_changed_by(&["sim_object 118 flags NoCollision NoGravity"], |trial| {
        trial.place(118).y < 0.0
    });
    left("", "116")
        .says(&["floats"])
        .assert_changed_by(&["sim_object 116 flags None"], |trial| trial.place(116).y == 30.0);
    let hidden =
        left("obj_hide 108", "108").says(&["`obj_hide` turns its collision off"]).never_says(DATA);
    hidden.assert_changed_by(&["obj_kill 108; obj_create 108"], |trial| trial.place(108).y < 0.0);
    left("obj_hide 107", "107")
        .assert_changed_by(&["obj_show 107"], |trial| trial.object(107).hidden);
    left("obj_kill 107", "107")
        .assert_changed_by(&["obj_create 107"], |trial| !trial.object(107).created);
    left("", "114")
        .assert_changed_by(&["env_anim 114"], |trial| trial.place(114) == vec3(190.0, 5.0, 480.0));
}
