//! What `check` finds, by cause. A click on a finding goes to it.

use egui::{Button, CollapsingHeader, Color32, Id, Label, RichText, ScrollArea, Sense, Ui};

use super::theme;
use crate::{
    check::{Finding, Severity, report::Group},
    format::text::printable,
    game::visit::Namesake,
    session::Session,
    viewer::workbench::{Voice, Workbench},
};

/// Of one cause. `sim_check` and the command line have the rest.
const MOST_LISTED: usize = 100;

fn colour_of(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => theme::BAD,
        Severity::Warning => theme::DOUBT,
        Severity::Note => theme::QUIET,
    }
}

pub fn show(ui: &mut Ui, session: &Session, bench: &mut Workbench) {
    let last = session.last_report();
    let title = if last.is_some() { "Check again" } else { "Check the level" };
    if last.is_none_or(|(_, holds)| !holds) && ui.button(title).clicked() {
        bench.order_at_home(session.game(), "sim_check", Voice::Brief);
    }
    let Some((report, holds)) = last else {
        ui.weak("It finds what will go wrong in the game. A large level takes some seconds.");
        return;
    };
    ui.weak(if holds {
        report.tally()
    } else {
        "The level has changed since this list was made.".into()
    });
    ScrollArea::vertical().id_salt("findings").auto_shrink(false).show(ui, |ui| {
        for group in report.groups() {
            ui.add_enabled_ui(holds, |ui| show_group(ui, &group, session, bench));
        }
    });
}

fn show_group(
    ui: &mut Ui,
    &Group { first, findings }: &Group,
    session: &Session,
    bench: &mut Workbench,
) {
    let Finding { severity, code, cause, blame, .. } = &findings[0];
    let title = RichText::new(format!("{code} ({})", findings.len())).color(colour_of(*severity));
    CollapsingHeader::new(title)
        .id_salt((code.to_string(), cause, *severity as u8))
        .show_unindented(ui, |ui| {
            ui.weak(format!("{cause} That is {}.", blame.words()));
            for (number, finding) in (first..).zip(findings).take(MOST_LISTED) {
                show_finding(ui, number, finding, session, bench);
            }
            ui.separator();
        });
}

fn show_finding(
    ui: &mut Ui,
    number: usize,
    finding: &Finding,
    session: &Session,
    bench: &mut Workbench,
) {
    let id = Id::new("open finding");
    let is_open = ui.data(|data| data.get_temp(id)) == Some(number);
    let text = RichText::new(format!("{number}. {}", printable(&finding.message)));
    let text = if is_open { text.color(theme::ACCENT) } else { text };
    let label = ui
        .add(Label::new(text).wrap().sense(Sense::CLICK))
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    if label.clicked() {
        ui.data_mut(|data| data.insert_temp(id, number));
        bench.order(format!("sim_check {number}"), Voice::Brief);
        bench.choose_only(
            finding.script_id.and_then(|id| Namesake::all(session.game().level(), id).next()),
        );
    }
    if is_open {
        ui.weak(&finding.advice);
        if !finding.replay.is_empty()
            && ui.add(Button::new("Replay it")).on_hover_text("From a fresh start").clicked()
        {
            bench.order(format!("sim_check {number} replay"), Voice::Brief);
        }
    }
}
