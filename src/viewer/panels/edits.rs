//! The list of edits, with undo and redo.

use egui::{Button, RichText, ScrollArea, Ui};

use super::theme;
use crate::{
    document::Step,
    game::Game,
    viewer::workbench::{Voice, Workbench},
};

fn made(game: &Game) -> impl DoubleEndedIterator<Item = &Step> {
    game.home().document().steps().iter().map(AsRef::as_ref).filter(|step| step.is_made())
}

pub fn buttons(ui: &mut Ui, game: &Game, bench: &mut Workbench) {
    let next = game.home().document().undone().last().map(AsRef::as_ref);
    for (title, line, step) in
        [("Undo", "sim_undo", made(game).next_back()), ("Redo", "sim_redo", next)]
    {
        let button = ui.add_enabled(step.is_some(), Button::new(title));
        if button
            .on_hover_ui(|ui| _ = ui.monospace(step.map(Step::line).unwrap_or_default()))
            .clicked()
        {
            bench.order_at_home(game, line, Voice::Brief);
        }
    }
}

/// A click on one goes to just after it.
pub fn show(ui: &mut Ui, game: &Game, bench: &mut Workbench) {
    let (count, undone) = (made(game).count(), game.home().document().undone());
    let steps = Vec::from_iter(made(game).chain(undone.iter().rev().map(AsRef::as_ref)));
    let list = ScrollArea::vertical().id_salt("edits").auto_shrink(false).stick_to_bottom(true);
    list.show_rows(ui, super::objects::ROW_HEIGHT, steps.len() + 1, |ui, rows| {
        for row in rows {
            let text = match row.checked_sub(1) {
                None => RichText::new("As the files have it"),
                Some(step) if row > count => RichText::new(steps[step].line())
                    .monospace()
                    .color(theme::QUIET)
                    .strikethrough(),
                Some(step) => RichText::new(steps[step].line()).monospace(),
            };
            if super::objects::row(ui, row == count, text).clicked() && row != count {
                let line = if row < count { "sim_undo" } else { "sim_redo" };
                bench.order_at_home(
                    game,
                    &vec![line; row.abs_diff(count)].join("; "),
                    Voice::Brief,
                );
            }
        }
    });
}
