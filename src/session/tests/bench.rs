//! What the workbench asks of a session: edits of several objects, visits, and moving about in time.

use glam::Vec3;

use crate::{
    collide::QuadFlags,
    document::{
        edit::{Edit, Field, Ids, fit::Fit},
        proving_ground::{self, YARD},
    },
    format::object::ObjectFlags,
    level::objects::{PhysicsType, RadiusRule},
    sim::heading,
    testing::{Trial, assert_mentions, cube, lab, memory_lab, replayed},
};

fn fitted(trial: &Trial) -> Vec<u16> {
    let objects = trial.session.game().level().objects.iter();
    objects.filter(|entry| entry.is_fitted()).filter_map(|entry| entry.script_id).collect()
}

#[test]
fn one_edit_takes_a_range_a_list_or_all_and_is_undone_as_one() {
    for (ids, expected) in [
        ("106-108", vec![106, 107, 108]),
        ("106..107", vec![106, 107]),
        ("\"110, 145-900 106\"", vec![106, 110, 145, 146]),
    ] {
        let mut lab = lab();
        assert_eq!(fitted(lab.run(&format!("sim_fit {ids} 6"))), expected);
        assert_eq!(fitted(lab.run("sim_undo")), [0; 0]);
        assert_mentions(&lab.remarks, &["took back `sim_fit "]);
    }
    assert_eq!(
        lab().run("sim_remove ALL").ask("sim_objects"),
        "there are no objects; `sim_spawn` adds one"
    );
    assert_eq!(lab().ask("sim_objects").lines().count(), 46);
}

#[test]
fn a_range_is_not_taken_for_a_radius_and_a_wrong_one_changes_nothing() {
    let mut lab = lab();
    for (line, cause) in [
        ("sim_fit 106 110", "`sim_fit 106-110` for the range"),
        ("sim_fit 110-106", "runs backwards"),
        ("sim_fit 900-910", "no object has a script id in `900-910`"),
        ("sim_fit \"106 900\"", "no object has script id 900"),
        ("sim_test 106-107 drop", "one object"),
        ("sim_remove crate", "`crate` is not a script id"),
        ("sim_object 106-107 position 0 5 0", "`move` shifts them all"),
    ] {
        assert_mentions(&lab.refuse(line), &[cause]);
    }
    assert!(lab.session.game().document().steps().is_empty());
    assert_eq!(lab.run("sim_fit 106 110.0").object(106).body.radius(), 110.0);
}

#[test]
fn an_edits_own_line_makes_the_same_edit() {
    let ids = || Ids::of([106, 107, 145]);
    let fields = [
        Field::Type(PhysicsType::Static),
        Field::Flags(ObjectFlags::NoGravity | ObjectFlags::FaceCollision),
        Field::Flags(ObjectFlags::InUse),
        Field::Move(Vec3::new(0.1, -1e-3, 7.0)),
        Field::Rotation(Vec3::new(1.0 / 3.0, 90.0, 0.0)),
        Field::Ground,
        Field::Scale(1.1),
        Field::Animation(Some("lift_anim".into())),
    ];
    let others = [
        Edit::Remove(ids()),
        Edit::Fit(ids(), Fit::Resting(Some(4.5)), RadiusRule::ONI),
        Edit::Duplicate { of: 146, id: 900, position: Vec3::new(1.5, 30.0, 60.0) },
    ];
    for edit in fields.map(|field| Edit::Set(ids(), field)).into_iter().chain(others) {
        let (line, mut made) = (edit.line().unwrap(), lab());
        made.session.make_edit(edit).unwrap();
        assert_eq!(
            lab().run(&line).run("sleep 9").session.game().hash(),
            made.run("sleep 9").session.game().hash(),
            "{line}"
        );
    }
}

#[test]
fn spawned_and_copied_objects_stand_clear_of_each_other_and_replay() {
    let (files, mut lab) = memory_lab(&[("c.obj", &cube(6.0))], &[]);
    lab.run("sim_spawn c.obj; sim_spawn c.obj; sim_duplicate 147; sim_duplicate 147; sim_fit 147-150; sleep 30");
    let places = [147, 148, 149, 150].map(|id| lab.place(id));
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(*place) > 12.0), "{places:?}");
    }
    replayed(&files, &mut lab);
}

#[test]
fn meshes_are_laid_out_apart_within_the_yard_and_with_their_usual_radius() {
    let reaches = Vec::from_iter((0..128).map(|index| 1.0 + (index * 7 % 20) as f32));
    let places = proving_ground::places_for(&reaches);
    for (index, (place, reach)) in places.iter().zip(&reaches).enumerate() {
        assert!(YARD.contains(*place + Vec3::splat(*reach)) && place.z > 2.0 * reach, "{place}");
        let is_clear =
            |(other, its): (&Vec3, &f32)| (*other - *place).abs().max_element() > reach + its + 8.0;
        assert!(places[..index].iter().zip(&reaches).all(is_clear), "{place}");
    }
}

#[test]
fn the_proving_ground_is_closed_all_round() {
    let level = proving_ground::level().unwrap();
    assert_eq!(level.environment.textures.len(), 3);
    for (start, turn) in
        (0..720).map(|it| (Vec3::new(-150.0, 1.0 + (it / 360 * 120) as f32, 570.0), it % 360))
    {
        let solid = |_, quad: &crate::collide::Quad| !quad.flags.intersects(QuadFlags::OBJECT_MASK);
        let hit = level.quads().cast(start, start + heading(turn as f32) * 3000.0, solid).unwrap();
        let is_a_face = start.y > 100.0
            || hit.point.x >= -500.01
            || (300.0..=840.0).contains(&hit.point.z.round());
        assert!(is_a_face || hit.normal.y > 0.9, "{turn}: {}", hit.point);
    }
}

#[test]
fn a_visit_leaves_the_level_as_it_was_and_is_recorded() {
    let (files, mut lab) = memory_lab(&[], &[]);
    let before = lab.run("sim_fit 145; chr_teleport 0 131; sleep 20").session.game().hash();
    lab.run("sim_test 146 wall+z; sim_fit 1");
    assert_eq!(lab.session.game().level().objects.len(), 1);
    assert_mentions(&lab.refuse("sim_export out"), &["`sim_leave`"]);
    assert!(lab.session.has_unexported_work());
    assert_eq!(lab.run("sim_ground 145; sim_reset; sim_leave").session.game().hash(), before);
    assert_eq!(fitted(&lab), [145]);
    replayed(&files, lab.run("sleep 5"));
    assert_mentions(&lab.refuse("sim_leave"), &["no `sim_ground`"]);
}

#[test]
fn a_save_during_a_visit_goes_back_to_the_level_with_its_edits() {
    let (files, mut lab) = memory_lab(&[("c.obj", &cube(3.0))], &[]);
    lab.run("sim_spawn c.obj; sim_ground 147; sim_remove 1");
    files.insert("c.obj", cube(4.0));
    assert_eq!(lab.run("sleep 1").object(147).body.radius(), 4.0);
    assert!(!lab.session.game().is_visiting());
}

#[test]
fn time_can_be_sought_back_and_forth_until_something_else_happens() {
    let (files, mut lab) = memory_lab(&[], &[]);
    lab.run("chr_teleport 0 131; sim_play 150 forward; sim_fit 146; sim_play 50 \"forward jump\"");
    let middle = lab.session.game().hash();
    let end = lab.run("sim_play 100 backward").session.game().hash();
    assert_eq!(fitted(lab.run("sim_seek 10")), [0; 0]);
    assert_mentions(&lab.remarks, &["took back `sim_fit 146`"]);
    assert_eq!(lab.run("ob_show_debug = 1; sim_seek 200").session.game().hash(), middle);
    assert_eq!(lab.run("sim_seek 0; sim_seek 300").session.game().hash(), end);
    assert!(lab.session.game().view().show.object_shapes && fitted(&lab) == [146]);
    replayed(&files, &mut lab);
    assert_mentions(
        &lab.run("sim_seek 100; sim_remove 145").refuse("sim_seek 101"),
        &["ends at 100"],
    );
}
