//! The bar at the top.

use egui::{Align, Label, Layout, RichText, Ui};

use super::{edits, theme};
use crate::{
    format::text::one_line,
    session::Session,
    viewer::{
        console::Console,
        workbench::{Voice, Workbench},
    },
};

/// In points.
const NARROWEST_FOR_ONE_ROW: f32 = 920.0;

pub fn show(
    ui: &mut Ui,
    session: &Session,
    bench: &mut Workbench,
    console: &mut Console,
    has_sides: bool,
) {
    let (game, is_one_row) = (session.game(), ui.available_width() >= NARROWEST_FOR_ONE_ROW);
    ui.horizontal(|ui| {
        ui.label(RichText::new(one_line(&game.home().level().name)).strong().size(15.0));
        ui.separator();
        edits::buttons(ui, game, bench);
        ui.separator();
        ui.add_enabled_ui(!game.is_visiting(), |ui| file_buttons(ui, bench, console));
        if session.source().is_lab()
            && ui.button("Tour").on_hover_text("Oni's famous faults, one by one").clicked()
        {
            bench.choose_only([]);
            bench.order_at_home(game, "sim_tour", Voice::Brief);
        }
        if is_one_row {
            switches(ui, session, bench, console);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| switches(ui, session, bench, console));
    }
    if !has_sides {
        ui.weak("Widen the window for the lists and the inspector.");
    }
}

fn file_buttons(ui: &mut Ui, bench: &mut Workbench, console: &mut Console) {
    if bench.wants_picker.is_none() {
        for (title, start) in [("Add mesh…", "sim_spawn \""), ("Export…", "sim_export \"")] {
            let hint = "Starts the line in the console, where Tab completes a path";
            if ui.button(title).on_hover_text(hint).clicked() {
                console.open_with(start);
            }
        }
        return;
    }
    if ui.button("Add mesh…").clicked() {
        bench.wants_picker = Some(true);
    }
    if ui.button("Export").on_hover_text("The files for the game, as a zip").clicked() {
        bench.order("sim_export \"onisim-export\"", Voice::Aloud);
    }
}

fn switches(ui: &mut Ui, session: &Session, bench: &mut Workbench, console: &mut Console) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.toggle_value(&mut bench.shows_keys, "Keys (F1)");
        bench.is_open &= !ui.selectable_label(false, "Hide panels (Tab)").clicked();
        if ui.selectable_label(console.is_open(), "Console").clicked() {
            console.toggle();
        }
        camera_and_visit(ui, session, bench);
    });
}

fn camera_and_visit(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let game = session.game();
    if game.is_visiting() {
        if ui.button("Back (Esc)").clicked() {
            bench.order("sim_leave", Voice::Brief);
        }
        ui.add(Label::new(RichText::new("On the proving ground").color(theme::DOUBT)).truncate());
    } else if (bench.orbit.is_some() || !game.follows_the_player())
        && ui.button("Back to the player").clicked()
    {
        bench.end_orbit();
        if !game.follows_the_player() {
            bench.order("cm_reset", Voice::Brief);
        }
    }
}
