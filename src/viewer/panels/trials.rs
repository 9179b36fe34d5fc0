//! The chosen object's trials, which follow each edit: the verdict, the repair, and each replay.

use egui::{Button, Label, RichText, Sense, Ui};

use super::theme;
use crate::{
    game::{Game, describe::tenths, visit::Namesake},
    proving::{TrialResult, fault::Fault},
    viewer::workbench::{Voice, Workbench},
};

pub fn show(ui: &mut Ui, game: &Game, bench: &mut Workbench, index: usize) {
    let Some(verdict) = bench.verdicts.of(game, index) else { return };
    theme::heading(
        ui,
        &format!("Trials on a bare floor, with a radius of {}", tenths(verdict.radius)),
    );
    ui.label(RichText::new(verdict.summary()).color(theme::of_outcome(verdict.passed)));
    for fault in &verdict.faults {
        repair(ui, game, bench, fault);
    }
    ui.add_space(3.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let id = verdict
        .script_id
        .filter(|&id| Namesake::all(game.home().level(), id).next() == Some(index));
    for trial in &verdict.trials {
        if is_clicked(ui, trial) {
            let line = id.map_or_else(
                || trial.replay.join("\n"),
                |id| format!("sim_test {id} {}", trial.name),
            );
            bench.order(line, Voice::Brief);
        }
    }
}

/// A verdict for each, and one button for all their safe repairs.
pub fn show_several(ui: &mut Ui, game: &Game, bench: &mut Workbench) {
    theme::heading(ui, "Trials on a bare floor");
    let chosen = bench.chosen().to_vec();
    let verdicts =
        Vec::from_iter(chosen.iter().filter_map(|&index| bench.verdicts.of(game, index)));
    let repairs = verdicts.iter().flat_map(|verdict| verdict.safe_repairs());
    let line = Vec::from_iter(repairs.filter_map(|edit| edit.line().ok())).join("; ");
    let is_ready = verdicts.len() == chosen.len() && !line.is_empty();
    if ui.add_enabled(is_ready, Button::new("Repair all")).on_hover_text(&line).clicked() {
        bench.order_at_home(game, &line, Voice::Brief);
    }
    for verdict in &verdicts {
        ui.horizontal(|ui| {
            theme::dot(ui, theme::of_outcome(verdict.passed));
            ui.add(Label::new(format!("{}: {}", verdict.label(), verdict.summary())).truncate());
        });
    }
}

fn repair(ui: &mut Ui, game: &Game, bench: &mut Workbench, fault: &Fault) {
    ui.label(RichText::new(fault.why).small().weak());
    let (title, line) =
        (if fault.is_safe { "Repair" } else { "Change it" }, fault.repair.join("; "));
    ui.horizontal(|ui| {
        if !line.is_empty() && ui.button(title).on_hover_text(&line).clicked() {
            bench.order_at_home(game, &line, Voice::Brief);
        }
        ui.add(Label::new(RichText::new(fault.advice).small()).wrap());
    });
}

fn is_clicked(ui: &mut Ui, trial: &TrialResult) -> bool {
    let row = ui.horizontal(|ui| {
        theme::dot(ui, theme::of_outcome(trial.passed));
        ui.add(
            Label::new(&trial.message)
                .truncate()
                .show_tooltip_when_elided(false)
                .sense(Sense::CLICK),
        )
    });
    let hint = format!("{}: {}. Click to watch it.", trial.name, trial.message);
    row.inner.on_hover_text(hint).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
