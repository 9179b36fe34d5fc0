//! A switch for each overlay, with what its colours mean.

use egui::{RichText, ScrollArea, Ui};

use super::theme;
use crate::{
    game::{Game, variables},
    render::overlay::legend::{Legend, legends},
    viewer::{
        shortcuts::toggle,
        workbench::{Voice, Workbench},
    },
};

pub fn show(ui: &mut Ui, game: &Game, bench: &mut Workbench) {
    ScrollArea::vertical().id_salt("overlays").auto_shrink(false).show(ui, |ui| {
        for Legend { variable, title, colours } in legends() {
            let Some(known) = variables::find(variable) else { continue };
            let mut is_on = known.get(game).is_true() == Ok(true);
            let switch =
                ui.checkbox(&mut is_on, title).on_hover_text(format!("{variable}: {}", known.help));
            if let Some(line) = toggle(game, variable).filter(|_| switch.changed()) {
                bench.order(line, Voice::Brief);
            }
            for (colour, meaning) in colours.into_iter().filter(|_| is_on) {
                ui.horizontal(|ui| {
                    ui.add_space(18.0);
                    theme::dot(ui, theme::of_overlay(colour));
                    ui.label(RichText::new(meaning).small().weak());
                });
            }
        }
    });
}
