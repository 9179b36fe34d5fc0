//! The chosen object's entry, and what can be done to it.

use egui::{Button, ComboBox, DragValue, Grid, Label, RichText, ScrollArea, Ui};
use glam::Vec3;
use strum::VariantArray;

use super::{keys, theme, trials};
use crate::{
    document::{
        edit::{Edit, Field, Ids},
        load::mods::degrees_of,
    },
    format::{object::ObjectFlags, text::one_line},
    game::{Game, describe::point, visit::Namesake},
    level::objects::{ObjectEntry, PhysicsType},
    session::Session,
    viewer::workbench::{Grip, Voice, Workbench},
};

const FLAGS: [(ObjectFlags, &str, &str); 3] = [
    (
        ObjectFlags::FaceCollision,
        "FaceCollision",
        "Others meet its box, where that is inside its sphere",
    ),
    (ObjectFlags::NoCollision, "NoCollision", "Nothing meets it, and no floor holds it"),
    (ObjectFlags::NoGravity, "NoGravity", "It does not fall"),
];
/// In points.
const NUMBER_SIZE: [f32; 2] = [66.0, 20.0];

pub fn show(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let game = session.game();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Some((index, entry)) = bench.first_chosen(game) else {
            ui.heading("Inspector");
            ui.weak("Click an object, in the scene or in the list.");
            return keys::first_steps(ui, session.bindings(), session.source().is_lab());
        };
        title(ui, game.home(), bench, index);
        if let Some(ids) = bench.ids(game) {
            // A figure that is half typed must not pass to the next object that is chosen.
            ui.push_id(ids.to_string(), |ui| fields(ui, game, bench, entry, &ids));
            actions(ui, session, bench, entry, &ids);
        }
        match bench.chosen().len() {
            1 => trials::show(ui, game, bench, index),
            _ => trials::show_several(ui, game, bench),
        }
    });
}

fn title(ui: &mut Ui, game: &Game, bench: &Workbench, index: usize) {
    let (entry, object) = (&game.level().objects[index], &game.world().objects[index]);
    let others = match bench.chosen().len() {
        1 => String::new(),
        count => format!(" and {} more", count - 1),
    };
    ui.add(
        Label::new(RichText::new(one_line(&entry.name) + &others).heading().strong()).truncate(),
    );
    let id = match entry.script_id.map(|id| (id, Namesake::all(game.level(), id).count())) {
        None => "No script id, so it cannot be edited".into(),
        Some((id, 1)) => format!("Script id {id}"),
        Some((id, count)) => {
            format!("Script id {id}, which {count} share; an edit changes them all")
        }
    };
    let place = match object.created {
        true => format!("now at {}", point((object.matrix.translation * 10.0).round() / 10.0)),
        false => "not in the world".into(),
    };
    ui.weak(format!("{id}; {place}"));
}

fn fields(ui: &mut Ui, game: &Game, bench: &mut Workbench, entry: &ObjectEntry, ids: &Ids) {
    let (mut position, mut degrees, mut scale) =
        (entry.position, degrees_of(entry.rotation), entry.scale);
    match bench.draft() {
        Some(&Field::Position(at)) => position = at,
        Some(&Field::Move(offset)) => position += offset,
        Some(&Field::Rotation(angles)) => degrees = angles,
        Some(&Field::Scale(factor)) => scale = factor,
        _ => {}
    }
    theme::heading(ui, "Entry");
    if let Some(field) = ui.horizontal(|ui| flag_switches(ui, entry)).inner {
        bench.make(game, &Edit::Set(ids.clone(), field));
    }
    Grid::new("entry").num_columns(2).min_col_width(56.0).show(ui, |ui| {
        ui.spacing_mut().interact_size = NUMBER_SIZE.into();
        if let Some(field) = labelled(ui, "Type", |ui| type_menu(ui, entry)) {
            bench.make(game, &Edit::Set(ids.clone(), field));
        }
        let placed =
            labelled(ui, "Position", |ui| vector(ui, position, 0.1)).map(|at| match ids.only() {
                Some(_) => Field::Position(at),
                None => Field::Move(at - entry.position),
            });
        let turned = labelled(ui, "Rotation", |ui| vector(ui, degrees, 1.0)).map(Field::Rotation);
        let scaled = labelled(ui, "Scale", |ui| number(ui, scale, 0.01))
            .map(|it| Field::Scale(it.max(0.01)));
        if let Some(field) = placed.or(turned).or(scaled) {
            bench.sketch_edit(game, field, Grip::Pointer);
        }
        if let Some(animation) = &entry.animation {
            labelled(ui, "OBAN", |ui| ui.add(Label::new(one_line(&animation.name)).truncate()));
        }
    });
}

fn labelled<T>(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> T) -> T {
    ui.weak(label);
    let value = ui.horizontal(field).inner;
    ui.end_row();
    value
}

fn type_menu(ui: &mut Ui, entry: &ObjectEntry) -> Option<Field> {
    let title = |kind: PhysicsType| {
        let meaning = if kind.moves_by_velocity() { "can be pushed" } else { "fixed" };
        format!("{} {kind}: {meaning}", kind as u32)
    };
    let mut kind = entry.physics_type;
    ComboBox::from_id_salt("type")
        .width(3.0 * NUMBER_SIZE[0] + 12.0)
        .selected_text(title(kind))
        .show_ui(ui, |ui| {
            for &other in PhysicsType::VARIANTS {
                ui.selectable_value(&mut kind, other, title(other));
            }
        });
    (kind != entry.physics_type).then_some(Field::Type(kind))
}

fn flag_switches(ui: &mut Ui, entry: &ObjectEntry) -> Option<Field> {
    let mut flags = entry.flags;
    for (flag, name, meaning) in FLAGS {
        let mut is_on = flags.contains(flag);
        ui.checkbox(&mut is_on, name).on_hover_text(meaning);
        flags.set(flag, is_on);
    }
    (flags != entry.flags).then_some(Field::Flags(flags))
}

/// Gives it back if it has been changed.
fn number(ui: &mut Ui, shown: f32, per_point: f32) -> Option<f32> {
    let mut value = shown;
    let field =
        DragValue::new(&mut value).speed(per_point).max_decimals(3).update_while_editing(false);
    ui.add(field);
    // Leaving a field gives back the figure as it was shown, which is no edit.
    (value.is_finite() && (value - shown).abs() > 0.0006).then_some(value)
}

fn vector(ui: &mut Ui, shown: Vec3, per_point: f32) -> Option<Vec3> {
    let value =
        Vec3::from(shown.to_array().map(|part| number(ui, part, per_point).unwrap_or(part)));
    (value != shown).then_some(value)
}

fn actions(ui: &mut Ui, session: &Session, bench: &mut Workbench, entry: &ObjectEntry, ids: &Ids) {
    let first = entry.script_id.or(ids.iter().next()).unwrap_or_default();
    let actions = [
        (
            "Fit",
            "Centre its origin, and stand it on the floor (H)",
            format!("sim_fit {ids}"),
            Voice::Brief,
        ),
        (
            "Ground",
            "Move it down or up until its mesh stands on the floor",
            format!("sim_object {ids} ground"),
            Voice::Brief,
        ),
        ("Duplicate", "Add a copy beside it (N)", format!("sim_duplicate {first}"), Voice::Brief),
        ("Reset", "Put it back where its entry has it", format!("sim_reset {ids}"), Voice::Brief),
        ("Remove", "Take it out of the level (Delete)", format!("sim_remove {ids}"), Voice::Brief),
        ("Why?", "What last stopped, held or pushed it", format!("sim_why {first}"), Voice::Aloud),
        ("Measure", "Its gaps where it stands", format!("sim_object {ids}"), Voice::Aloud),
    ];
    let sweep = entry.animation.as_ref().map(|_| {
        ("Sweep", "What its animation takes it through", format!("sim_sweep {first}"), Voice::Aloud)
    });
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        for (title, meaning, line, voice) in actions.into_iter().chain(sweep) {
            if ui.button(title).on_hover_text(meaning).clicked() {
                bench.order_at_home(session.game(), &line, voice);
            }
        }
        let is_orbiting = bench.orbit.is_some();
        let orbit = ui.add(Button::new("Orbit").selected(is_orbiting));
        match orbit
            .on_hover_text("Circle it with a right drag, and come nearer with the wheel (V)")
            .clicked()
        {
            true if is_orbiting => bench.end_orbit(),
            true => bench.start_orbit(session, true),
            false => {}
        }
    });
}
