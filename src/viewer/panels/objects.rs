//! The list of objects, each with a dot for its verdict.

use egui::{Atom, Button, Id, Response, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::theme;
use crate::{
    format::text::one_line, level::objects::ObjectEntry, session::Session,
    viewer::workbench::Workbench,
};

/// In points.
pub const ROW_HEIGHT: f32 = 21.0;

/// As wide as its list.
pub fn row(ui: &mut Ui, is_chosen: bool, text: RichText) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.add(Button::selectable(is_chosen, (text, Atom::grow())).truncate().min_size(size))
}

fn title(entry: &ObjectEntry) -> String {
    let name = one_line(&entry.name);
    entry.script_id.map_or_else(|| name.clone(), |id| format!("{id}  {name}"))
}

pub fn show(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let (game, level) = (session.game(), session.game().home().level());
    if level.object_indices().next().is_none() {
        ui.weak("There are no objects. Drop a mesh on the window, or use Add mesh.");
        return;
    }
    let wanted = search_field(ui).to_lowercase();
    let listed = level
        .object_indices()
        .filter(|&index| title(&level.objects[index]).to_lowercase().contains(&wanted));
    let listed = Vec::from_iter(listed);

    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let list = ScrollArea::vertical().id_salt("objects").auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
        for &index in &listed[rows] {
            let verdict = bench.verdicts.of(game, index);
            let line = ui.horizontal(|ui| {
                theme::dot(
                    ui,
                    verdict.as_ref().map_or(theme::RAISED, |it| theme::of_outcome(it.passed)),
                );
                row(ui, bench.chosen().contains(&index), title(&level.objects[index]).into())
            });
            let response =
                line.inner.on_hover_text(verdict.map(|it| it.summary()).unwrap_or_default());
            if response.clicked() {
                choose(ui, session, bench, &listed, index);
            }
        }
    });
}

fn search_field(ui: &mut Ui) -> String {
    let id = Id::new("object search");
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.add(
        TextEdit::singleline(&mut text)
            .hint_text("Find by name or id")
            .desired_width(f32::INFINITY),
    );
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    text
}

fn choose(ui: &Ui, session: &Session, bench: &mut Workbench, listed: &[usize], index: usize) {
    let modifiers = ui.input(|input| input.modifiers);
    match bench.chosen().first() {
        Some(&first) if modifiers.shift => {
            let between = listed
                .iter()
                .copied()
                .filter(|&it| it != first && (first.min(index)..=first.max(index)).contains(&it));
            bench.choose_only([first].into_iter().chain(between));
        }
        _ => bench.choose(index, modifiers.command),
    }
    bench.start_orbit(session, true);
}
