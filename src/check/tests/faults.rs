//! For each code, levels that have its fault, and its advice put into practice.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::{
    advice::{
        Fault,
        Repair::{self, Advised, Edit, Lines, Rebuilt, Script},
    },
    butted_boxes,
    devices::room,
    edited,
    levels::{change_quads, lab_with, own_lab, packed},
    yard,
};
use crate::{
    check::{
        Blame::{self, Data, Engine},
        Code, Finding,
    },
    collide::{Aabb, Obb, Quad, QuadFlags},
    format::{FileError, collection::PatrolStep, object::ObjectFlags},
    level::{
        Level,
        placements::{Flag, Spawn},
        provenance::BuildWarning,
    },
    sim::tests::dummy::Dummy,
    testing::{arena, crowd_level, entry, floor, lab_level, quad},
};

/// A match with no arm for the rest, so that a new code cannot be left without a trial of its advice.
#[rustfmt::skip]
pub fn faults(code: Code) -> Vec<Fault> {
    let mended_bays = || [Rebuilt(|| packed("mended_bays"))];
    let bays = |words| fault(|| packed("bays"), words, Data, mended_bays());
    match code {
        Code::BodyBudget => vec![fault(crowd_level, "131", Data, [Edit(|level, _| level.objects.truncate(100))])],
        Code::LimitExceeded => vec![
            fault(lab(|it| it.weapons = vec![it.weapons[0].clone(); 65]), "weapons", Data, [Edit(|level, _| level.weapons.truncate(60))]),
            fault(in_yard(|it| it.spawns = vec![Spawn { present_at_start: true, ..Spawn::default() }; 129]), "limit is 128", Data,
                [Edit(|level, _| level.spawns[60..].iter_mut().for_each(|spawn| spawn.present_at_start = false))]),
            fault(lab(|it| it.volumes = vec![it.volumes[0].clone(); 5]), "volumes", Data, [Edit(|level, _| level.volumes[0].placement.translation.x += 40.0)]),
            fault(|| listing_rooms(65_537), "list of rooms", Engine, [Rebuilt(|| listing_rooms(65_536))]),
        ],
        Code::TransparentInView => vec![fault(|| packed("panes"), "", Data, [Edit(|level, _| change_quads(level, |quads| {
            quads.iter_mut().step_by(20).for_each(|quad| quad.flags.remove(QuadFlags::Transparent));
        }))])],
        Code::QuadsInView => vec![fault(|| packed("tiles"), "", Data, [Script("func main { gs_farclipplane_set 200 }")])],
        Code::FallsOutOfWorld => vec![fault(own_lab, "", Data, [Edit(|level, it| lid(level, it, 100.0))])],
        Code::SinksThrough => vec![fault(|| cell(slope(8.0)), "", Engine, [Rebuilt(|| cell(slope(14.0))), Rebuilt(|| cell(slope(0.0)))])],
        Code::Wedged => vec![fault(|| cell(slot(5.0)), "", Engine, [Rebuilt(|| cell(slot(8.0)))])],
        Code::QuadNotInOctree => vec![fault(in_yard(|it| Arc::get_mut(&mut it.environment).unwrap().in_octree.set(1, false)), "", Data, [Rebuilt(|| yard([]))])],
        Code::QuadsCrowded => vec![fault(|| yard((0..300).map(|i| quad(vec3(0.01 * i as f32, 9.0, 50.0), Vec3::Z, Vec3::X * 0.01))), "", Data,
            [Edit(|level, _| change_quads(level, |quads| quads[5..].iter_mut().for_each(|quad| quad.flags |= QuadFlags::NoCollision)))])],
        Code::OutsideWorld => vec![fault(|| yard([floor(0.0, 4000.0, 4200.0)]), "", Data, [Rebuilt(|| yard([floor(0.0, 3890.0, 4090.0)]))])],
        Code::ObjectFallsForever => vec![
            fault(alone(118), "NoCollision", Data, [Lines("sim_object 118 flags NoCollision NoGravity"), Lines("sim_object 118 flags InUse")]),
            fault(alone(126), "pushed into a wall", Engine, [Advised]),
            fault(crate_at(90.0, -1.0, -50.0), "under quad 0", Data, [Advised]),
            fault(crate_at(90.0, 5.0, -150.0), "no floor", Data, [Lines("sim_object 108 flags NoGravity"), Edit(|level, it| lid_at(level, place(it).with_y(0.0), 20.0))]),
            fault(in_yard(|it| flag_quad(it, 0, QuadFlags::NoObjectCollision)), "but has NoObjectCollision", Data, [Rebuilt(|| yard([]))]),
        ],
        Code::ObjectFileMissing => vec![
            fault(in_yard(|it| it.objects[0].absent_links.push("M3GMlid".into())), "M3GMlid", Data, [Rebuilt(|| yard([]))]),
            fault(|| lab_with("loose_ends"), "no leaf", Data, [Rebuilt(|| lab_with("tied_ends"))]),
        ],
        Code::ClassNotFound => vec![fault(|| lab_with("loose_ends"), "haevy", Data, [Rebuilt(|| lab_with("tied_ends"))])],
        Code::BuildWarning => vec![fault(in_yard(|it| it.build_warnings.push(BuildWarning {
            said: FileError::new("rooms.obj", "ghost is a 3-gon"), object: None, position: None, count: 2,
        })), "rooms.obj: ghost is a 3-gon (2 times)", Data, [Rebuilt(|| yard([]))])],
        Code::ObjectDropped => vec![fault(in_yard(|it| it.left_out.push("line 3".into())), "", Data, [Rebuilt(|| yard([]))])],
        Code::ObjectDisplaced => vec![fault(in_yard(|it| it.displaced = std::mem::take(&mut it.objects)), "", Data, [Edit(|level, _| level.objects = std::mem::take(&mut level.displaced))])],
        Code::ObjectHovers => vec![fault(alone(145), "", Engine, [Advised])],
        Code::ObjectSinks => vec![
            fault(alone(123), "", Engine, [Advised]),
            fault(|| edited(yard([quad(vec3(-200.0, 2.0, -70.0), Vec3::Z * 40.0, vec3(80.0, 24.0, 0.0))]), |it| {
                put(it, 108, vec3(-194.99, 8.73, -50.0));
            }), "never tilt", Engine, [Lines("sim_object 108 position 90 5 50")]),
        ],
        Code::ObjectWallGap => vec![fault(alone(146), "", Engine, [Advised])],
        Code::ObjectEntersWall => vec![fault(alone(122), "", Engine, [Advised])],
        Code::ObjectUnpushable => vec![fault(alone(113), "", Data, [Advised])],
        Code::ObjectHollowBox => vec![fault(|| edited(alone(122)(), |it| entry(it, 122).flags |= ObjectFlags::FaceCollision), "", Engine, [Advised])],
        Code::ObjectOverlaps => vec![
            fault(beside_crate(110, 94.0), "", Data, [Lines("sim_object 110 position 100 5 -50")]),
            fault(beside_crate(146, 90.0), "", Engine, [Lines("sim_object 146 position 90 15 -20"), Lines("sim_fit 146 3")]),
        ],
        Code::ObjectInWall => vec![
            fault(crate_at(90.0, 5.0, 98.0), "quad 1", Data, [Lines("sim_object 108 position 90 5 95")]),
            fault(crate_at(90.0, 2.0, -50.0), "quad 0", Data, [Lines("sim_object 108 position 90 5 -50")]),
            fault(|| edited(beside_crate(146, 0.0)(), |it| put(it, 146, vec3(50.0, 15.0, 92.0))), "sphere", Engine, [Lines("sim_object 146 position 50 15 85"), Lines("sim_fit 146 3")]),
            fault(alone(122), "sphere", Engine, [Advised]),
        ],
        Code::ObjectPlacementMismatch => vec![fault(in_yard(|it| it.objects[0].position.x += 9.0), "", Data, [Advised])],
        Code::ObjectIdRepeated => vec![fault(lab(|it| entry(it, 108).script_id = Some(107)), "", Data, [Edit(|level, _| entry(level, 107).script_id = Some(108))])],
        Code::ObjectPathBlocked => vec![
            fault(lab(|it| it.spawns[1].position = vec3(160.0, 0.0, 520.0)), "character", Engine, [Edit(|level, _| level.spawns[1].position.z = 420.0)]),
            fault(|| edited(own_lab(), |it| { let lift = entry(it, 142).position; lid_at(it, lift.with_y(20.0), 20.0) }), "quad", Data, [Lines("sim_object 142 animation spinner_anim")]),
        ],
        Code::ObjectRadius => vec![fault(alone(123), "", Engine, [Advised])],
        Code::ObjectRadiusVaries => vec![fault(alone(122), "", Engine, [Advised])],
        Code::ObjectNotWalkable => vec![fault(|| yard([]), "", Engine, [Edit(|level, it| lid_at(level, place(it).with_y(10.0), 10.0))])],
        Code::SlopeSwallows => vec![fault(|| cell(slope(8.0)), "", Engine, [Rebuilt(|| cell(slope(14.0))), Rebuilt(|| cell(slope(0.0))),
            Edit(|level, _| change_quads(level, |quads| quads.extend(slope(0.0))))])],
        Code::RiserBlocks => vec![fault(own_lab, "(37.5, 5, 160)", Data, [Edit(|level, it| flag_quad(level, it.quad.unwrap(), QuadFlags::NoCharacterCollision))])],
        Code::FloorCrack => vec![fault(|| cell(slot(5.0)), "", Data, [Rebuilt(|| cell(slot(2.9))), Edit(|level, it| lid(level, it, 70.0))])],
        Code::GapWedges => vec![fault(|| cell(slot(5.0)), "", Engine, [Rebuilt(|| cell(slot(8.0))), Edit(|level, it| lid(level, it, 70.0))])],
        Code::HiddenFaceSnags => [|| yard(butted_boxes()), own_lab as fn() -> Level].map(|level| {
            fault(level, "", Data, [Edit(|level, it| flag_with_its_twin(level, it.quad.unwrap()))])
        }).into(),
        Code::QuadBent => vec![fault(own_lab, "", Data, [Edit(|level, it| split(level, it.quad.unwrap()))])],
        Code::QuadInsideOut => vec![fault(|| yard(cube(1)), "", Data, [Rebuilt(|| yard(cube(0)))])],
        Code::BarrierPassesObjects => vec![fault(in_yard(|it| flag_quad(it, 1, QuadFlags::NoObjectCollision)), "", Data, [Rebuilt(|| yard([]))])],
        Code::StartNoFloor => vec![
            fault(flag_at(0.0, 0.0, 110.0), "flag 1", Data, [Edit(|level, _| level.flags[0].position.z = 95.0)]),
            fault(flag_at(0.0, -10.0, 50.0), "10.0 units under the floor", Data, [Edit(|level, _| level.flags[0].position.y = 0.0)]),
            fault(|| edited(flag_at(0.0, 0.0, 150.0)(), |it| change_quads(it, |quads| quads.push(floor(0.0, 200.0, 100.0)))), "faces down", Data, [Edit(|level, _| level.flags[0].position.z = 95.0)]),
        ],
        Code::StartInWall => vec![
            fault(lab(|it| it.flags[0].position = vec3(263.0, 0.0, 4.0)), "flag 0", Data, [Edit(|level, _| level.flags[0].position.z = -4.0)]),
            fault(lab(|it| it.spawns[1].position = vec3(263.0, 0.0, -1.0)), "kicker", Data, [Edit(|level, _| level.spawns[1].position.z = -3.0)]),
        ],
        Code::UnreachableOnFoot => vec![],
        Code::RoomNotConvex | Code::RoomInsideOut | Code::GhostUnlinked | Code::RoomFloorMismatch => vec![bays("")],
        Code::RoomCutOff => ["no ghost", "instead", "covered", "tolerance", "gap", "convex"].map(bays).into(),
        Code::PatrolInvalid => vec![
            fault(|| lab_with("bad_mode"), "mode", Data, [Edit(|level, _| level.patrols[0].steps[0] = PatrolStep::MovementMode(7))]),
            fault(|| lab_with("long_path"), "points", Data, [Edit(|level, _| level.patrols[0].steps.truncate(64))]),
            fault(patrol_with(PatrolStep::LoopFrom(99)), "loops", Data, [Edit(|level, _| level.patrols[0].steps[2] = PatrolStep::LoopFrom(0))]),
        ],
        Code::PatrolUnreachable => vec![
            fault(patrol_with(PatrolStep::MoveToFlag(44)), "no chain", Data, [Edit(|level, _| level.flags[44].position = level.flags[83].position)]),
            fault(lab(|it| it.flags[83].position = it.flags[44].position.with_y(0.0)), "tile", Data, [Edit(|level, _| level.flags[83].position.z -= 40.0)]),
            fault(lab(|it| it.flags[83].position.y = 25.0), "stuck", Data, [Edit(|level, _| level.flags[83].position.y = 0.0)]),
            fault(patrol_with(PatrolStep::MoveToFlag(900)), "flag 900", Data, [Edit(|level, _| level.flags.push(Flag { id: 900, ..level.flags[83].clone() }))]),
            fault(lab(|it| it.flags[83].position.z = 900.0), "no room", Data, [Edit(|level, _| level.flags[83].position.z = 520.0)]),
        ],
        Code::ConsoleUnusable => vec![
            fault(in_room(|it| it.consoles[0].position.y = 3.0), "no nearer", Data, [Edit(|level, _| level.consoles[0].position.y = 0.0)]),
            fault(|| room(Dummy::new(), Some(49.5), |_| {}), "", Data, [Rebuilt(|| room(Dummy::new(), Some(56.0), |_| {}))]),
        ],
        Code::NeverActivated => vec![Fault { script: Some("func main {}"), ..fault(in_room(|it| it.consoles[0].starts_active = false), "", Data,
            [Edit(|level, _| level.consoles[0].starts_active = true), Script("func main { console_activate 1 }")]) }],
        Code::LaserBlind => vec![
            fault(|| room(Dummy::new(), Some(-39.5), |_| {}), "", Data, [Edit(|level, _| flag_quad(level, 1, QuadFlags::NoObjectCollision))]),
            fault(in_room(|it| it.lasers[0].ticks_off = 9), "never on", Data, [Edit(|level, _| level.lasers[0].ticks_on = 9), Edit(|level, _| level.lasers[0].ticks_off = 0)]),
        ],
        Code::LaserRepeats => vec![fault(in_room(|it| it.lasers[0].emitters = 2), "", Engine, [Edit(|level, _| level.lasers[0].emitters = 1)])],
        Code::GlassUnbreakable => vec![Fault { script: Some("func main { env_broken 1 9 }"),
            ..fault(in_room(|it| _ = Arc::get_mut(&mut it.environment).unwrap().scripted.insert(7, vec![0])), "", Data, [Rebuilt(|| in_room(|_| {})())]) }],
        Code::AnimationFaulty => vec![fault(|| room(Dummy::new().set_short("back_rt", 0x160, 3), None, |_| {}), "", Data, [Rebuilt(|| in_room(|_| {})())])],
        Code::ClassIncomplete => vec![fault(|| room(Dummy::new().without("TRAMdummy_fly"), None, |_| {}), "", Data, [Rebuilt(|| in_room(|_| {})())])],
        Code::ScriptStalls => vec![Fault { level: Box::new(in_room(|_| {})),
            ..scripted("func main { chr_wait_animtype 0 kick }", "kick", "func main { chr_wait_animtype 0 jump }") }],
        Code::ScriptsNotFound => vec![fault(|| yard([]), "", Data, [Script("func main {}")])],
        Code::ScriptSyntax => vec![scripted("func main { if (1 == 2) dmsg x }", "`eq`", "func main { if (1 eq 2) dmsg x }")],
        Code::ScriptUnknownName => vec![scripted("func main { obj_craete 108 }", "`obj_create`", "func main { obj_create 108 }")],
        Code::ScriptMisuse => vec![scripted("func main { ai2_allpassive = 1 }", "`ai2_allpassive 1`", "func main { ai2_allpassive 1 }")],
        Code::ScriptArgumentCount => vec![scripted("func main { chr_teleport 0 }", "WHO FLAG", "func main { chr_teleport 0 1 }")],
        Code::ScriptMissingReference => vec![
            scripted("func main { obj_create 7 }", "only 108", "func main { obj_create 108 }"),
            Fault { level: Box::new(|| edited(yard([]), |it| it.particles = lab_level().particles[..1].into())),
                ..scripted("func main { particle steam start }", "particle tag", "func main {}") },
            fault(|| lab_with("missing_path"), "path 8", Data, [Rebuilt(lab_level)]),
        ],
        Code::ScriptNameCompare => vec![Fault { level: Box::new(lab_level), blame: Engine,
            ..scripted("func gate_in(string who) { if (who eq char_0) dmsg x }", "", "func gate_in(string who) { if (chr_is_player(who)) dmsg x }") }],
    }
}

fn fault(
    level: impl Fn() -> Level + Send + Sync + 'static,
    words: &'static str,
    blame: Blame,
    repairs: impl Into<Vec<Repair>>,
) -> Fault {
    Fault { level: Box::new(level), script: None, words, blame, repairs: repairs.into() }
}

fn scripted(script: &'static str, words: &'static str, mended: &'static str) -> Fault {
    Fault { script: Some(script), ..fault(|| yard([]), words, Data, [Script(mended)]) }
}

fn lab(edit: fn(&mut Level)) -> impl Fn() -> Level {
    move || edited(lab_level(), edit)
}

fn in_yard(edit: fn(&mut Level)) -> impl Fn() -> Level {
    move || edited(yard([]), edit)
}

fn in_room(edit: fn(&mut Level)) -> impl Fn() -> Level {
    move || room(Dummy::new(), None, edit)
}

/// The lab with only this object.
fn alone(id: u16) -> impl Fn() -> Level {
    move || {
        edited(lab_level(), |level| {
            level.objects.retain(|entry| entry.script_id == Some(id) || entry.is_door());
            level.attach_particles();
        })
    }
}

fn listing_rooms(entries: usize) -> Level {
    edited(yard([]), |it| {
        Arc::get_mut(&mut it.environment).unwrap().rooms.octree.pad_rooms(entries)
    })
}

fn put(level: &mut Level, id: u16, position: Vec3) {
    let entry = entry(level, id);
    entry.position = position;
    entry.transform = entry.placement();
}

fn crate_at(x: f32, y: f32, z: f32) -> impl Fn() -> Level {
    move || edited(yard([]), |level| put(level, 108, vec3(x, y, z)))
}

/// The yard with another of the lab's objects. The bench, 146, is narrow along z.
fn beside_crate(id: u16, x: f32) -> impl Fn() -> Level {
    move || {
        edited(yard([]), |level| {
            level.objects.push(entry(&mut lab_level(), id).clone());
            put(level, id, if id == 146 { vec3(x, 15.0, -40.0) } else { vec3(x, 5.0, -50.0) });
        })
    }
}

fn flag_at(x: f32, y: f32, z: f32) -> impl Fn() -> Level {
    let flag = move || Flag { id: 1, note: String::new(), position: vec3(x, y, z), facing: 0.0 };
    move || edited(yard([]), |level| level.flags.push(flag()))
}

fn patrol_with(step: PatrolStep) -> impl Fn() -> Level {
    move || edited(lab_level(), |level| level.patrols[0].steps.insert(2, step))
}

fn place(finding: &Finding) -> Vec3 {
    finding.position.unwrap().into()
}

fn flag_quad(level: &mut Level, index: u32, flags: QuadFlags) {
    change_quads(level, |quads| quads[index as usize].flags |= flags);
}

fn flag_with_its_twin(level: &mut Level, index: u32) {
    let centre = level.quads()[index].centre();
    change_quads(level, |quads| {
        let butted = quads.iter_mut().filter(|quad| quad.centre().distance(centre) < 0.1);
        butted.for_each(|quad| quad.flags |= QuadFlags::NoCollision);
    });
}

fn split(level: &mut Level, index: u32) {
    change_quads(level, |quads| {
        let [a, b, c, d] = quads[index as usize].corners;
        quads[index as usize] = Quad::wall_or_floor([a, b, c, c]);
        quads.push(Quad::wall_or_floor([a, c, d, d]));
    });
}

fn lid(level: &mut Level, finding: &Finding, side: f32) {
    lid_at(level, place(finding), side);
}

/// An invisible floor, which objects meet from below too.
fn lid_at(level: &mut Level, centre: Vec3, side: f32) {
    let lid = quad(centre - vec3(side, 0.0, side) / 2.0, Vec3::Z * side, Vec3::X * side);
    let flags = lid.flags | QuadFlags::Invisible | QuadFlags::TwoSided;
    change_quads(level, |quads| quads.push(Quad { flags, ..lid }));
}

/// A cube with so many of its faces turned over.
fn cube(turned: usize) -> Vec<Quad> {
    let faces = Obb::from(Aabb::at(Vec3::splat(30.0)).grown(5.0)).faces().into_iter().enumerate();
    let face = |(index, (_, [a, b, _, d])): (usize, (Vec3, [Vec3; 4]))| {
        if index < turned { quad(a, d - a, b - a) } else { quad(a, b - a, d - a) }
    };
    faces.map(face).collect()
}

/// Four high walls round x -15 to 15 and z -15 to 45, with floor up to z = 15 and these beyond.
pub fn cell(beyond: impl IntoIterator<Item = Quad>) -> Level {
    let (corner, up) = (vec3(-15.0, -30.0, -15.0), Vec3::Y * 150.0);
    let (across, along) = (Vec3::X * 30.0, Vec3::Z * 60.0);
    let walls = [
        quad(corner, across, up),
        quad(corner, up, along),
        quad(corner + along, up, across),
        quad(corner + across, along, up),
    ];
    arena(walls.into_iter().chain([strip(vec3(0.0, 0.0, -15.0), Vec3::Z * 30.0)]).chain(beyond))
}

/// A quad from side to side of the cell.
pub fn strip(from: Vec3, span: Vec3) -> Quad {
    quad(from.with_x(-15.0), span, Vec3::X * 30.0)
}

/// It rises by 24 over this many units, to a floor.
fn slope(run: f32) -> [Quad; 2] {
    let top = vec3(0.0, 24.0, 15.0 + run);
    [strip(Vec3::Z * 15.0, top - Vec3::Z * 15.0), strip(top, Vec3::Z * (30.0 - run))]
}

/// A slot in the floor, this wide and 30 deep.
fn slot(width: f32) -> [Quad; 4] {
    let (near, far, down) = (Vec3::Z * 15.0, Vec3::Z * (15.0 + width), Vec3::NEG_Y * 30.0);
    let beyond = strip(far, Vec3::Z * (30.0 - width));
    [strip(near, down), strip(near + down, far - near), strip(far + down, -down), beyond]
}
