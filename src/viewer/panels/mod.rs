//! The panels. None changes the game itself: each asks the workbench for a console line.

mod edits;
mod findings;
mod inspector;
mod keys;
mod objects;
mod overlays;
pub mod theme;
mod timeline;
mod toolbar;
mod trials;

use egui::{Align, CentralPanel, Frame, Layout, Panel, RichText, Ui, UiBuilder, vec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Viewer, workbench::Grip};

/// Of the list at the left.
#[derive(
    Clone, Copy, Default, PartialEq, Deserialize, Serialize, strum::Display, strum::VariantArray,
)]
pub enum Tab {
    #[default]
    Objects,
    Findings,
    Edits,
    Overlays,
}

/// In points. A narrower window has room only for the scene, the tool bar and the timeline.
const NARROWEST_FOR_SIDES: f32 = 760.0;
/// The share of the scene's height that the console covers.
const CONSOLE_SHARE: f32 = 0.4;
/// In characters, of the line that OniSplit has last printed.
const LONGEST_PROGRESS: usize = 40;

impl Viewer<'_> {
    /// Lays out and runs all that is not the scene itself.
    pub fn panels(&mut self, ui: &mut Ui) {
        self.console.take_keys(ui);
        let shows_bench = self.bench.is_open && !self.has_mouse;
        if shows_bench {
            self.bench_panels(ui);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            self.scene = ui.max_rect();
            if !self.has_mouse {
                self.point_in_scene(ui);
            }
            self.over_the_scene(ui, shows_bench);
            if self.console.is_shown() {
                self.drop_down(ui);
            }
        });
        let is_lab = self.session.source().is_lab();
        keys::window(ui.ctx(), &mut self.bench.shows_keys, self.session.bindings(), is_lab);

        self.is_typing = ui.ctx().text_edit_focused() && !self.console.is_shown();
        let is_still = ui.input(|input| !input.pointer.any_down() && input.keys_down.is_empty());
        self.bench.let_go(self.session.game(), |grip| grip == Grip::Pointer && is_still);
        self.obey_panels();
    }

    fn bench_panels(&mut self, ui: &mut Ui) {
        let Self { session, bench, console, .. } = self;
        bench.verdicts.begin_frame(session.game());
        let frame = Frame::side_top_panel(ui.style()).inner_margin(vec2(10.0, 6.0));
        let has_sides = ui.available_width() >= NARROWEST_FOR_SIDES;
        Panel::top("tool bar")
            .frame(frame)
            .show(ui, |ui| toolbar::show(ui, session, bench, console, has_sides));
        Panel::bottom("timeline").frame(frame).show(ui, |ui| timeline::show(ui, session, bench));
        if !has_sides {
            return;
        }
        // The inspector comes first, so that its object is the first to be judged.
        let inspector =
            Panel::right("inspector").frame(frame).default_size(324.0).size_range(324.0..=460.0);
        inspector.show(ui, |ui| inspector::show(ui, session, bench));
        Panel::left("lists").frame(frame).default_size(272.0).size_range(272.0..=520.0).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 1.0;
                    for &tab in Tab::VARIANTS {
                        ui.selectable_value(&mut bench.tab, tab, tab.to_string());
                    }
                });
                ui.separator();
                match bench.tab {
                    Tab::Objects => objects::show(ui, session, bench),
                    Tab::Findings => findings::show(ui, session, bench),
                    Tab::Edits => edits::show(ui, session.game(), bench),
                    Tab::Overlays => overlays::show(ui, session.game(), bench),
                }
            },
        );
    }

    fn over_the_scene(&mut self, ui: &mut Ui, shows_bench: bool) {
        let (room, game) = (self.scene.shrink(10.0), self.session.game());
        let mut corner =
            |room: egui::Rect, layout| ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
        let mut top_right = corner(room, Layout::top_down(Align::RIGHT));
        if !shows_bench {
            let back = if self.has_mouse { "Esc lets go" } else { "Tab for the panels" };
            theme::chip(&mut top_right, RichText::new(format!("F1 for the keys, {back}")).small());
            for state in timeline::states(&self.session) {
                theme::chip(&mut top_right, state);
            }
        }
        if let Some((task, latest)) = self.session.chore_status() {
            let latest = String::from_iter(latest.chars().take(LONGEST_PROGRESS));
            let text = format!("{task} with OniSplit… {latest}");
            theme::chip(&mut top_right, RichText::new(text).color(theme::ACCENT));
        }
        if self.is_flying() {
            theme::chip(&mut top_right, RichText::new("free camera; Enter goes back"));
        }
        if !game.world().player().is_alive() {
            let text = "You are dead. Space respawns, Backspace rewinds, and Y says why.";
            theme::chip(&mut top_right, RichText::new(text).color(theme::DOUBT));
        }
        // The caption is part of the picture, and lies at its foot.
        let caption_height = if self.session.display().caption.is_empty() { 0.0 } else { 100.0 };
        if !self.console.is_shown() {
            let above_caption = room.with_max_y(room.max.y - caption_height);
            self.toasts.show(&mut corner(above_caption, Layout::bottom_up(Align::LEFT)));
        }
    }

    fn drop_down(&mut self, ui: &mut Ui) {
        // Not an `Area`, whose first frame only measures and would lose the first keys typed.
        let mut ui = ui.new_child(UiBuilder::new().id_salt("console").max_rect(self.scene));
        let height = self.scene.height() * CONSOLE_SHARE;
        let frame = Frame::NONE.fill(theme::WELL).inner_margin(8.0);
        let entered = frame.show(&mut ui, |ui| self.console.show(ui, height, self.session.game()));
        self.console.height = entered.response.rect.height();
        if let Some(line) = entered.inner {
            self.run(&line);
        }
    }
}
