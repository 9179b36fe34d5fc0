//! The panels' colours, and the small parts that several of them use.

use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Label, Margin, RichText, Sense, Stroke,
    TextStyle, Theme, Ui, vec2,
};

use crate::{game::message::Tone, render::canvas::Colour};

pub const PANEL: Color32 = Color32::from_rgb(27, 31, 38);
pub const WELL: Color32 = Color32::from_rgb(17, 20, 25);
pub const RAISED: Color32 = Color32::from_rgb(46, 53, 65);
pub const INK: Color32 = Color32::from_rgb(226, 230, 236);
pub const QUIET: Color32 = Color32::from_rgb(150, 160, 176);
pub const ACCENT: Color32 = Color32::from_rgb(116, 190, 255);
pub const GOOD: Color32 = Color32::from_rgb(98, 212, 140);
pub const DOUBT: Color32 = Color32::from_rgb(242, 193, 78);
pub const BAD: Color32 = Color32::from_rgb(255, 138, 126);
/// Behind text that lies over the scene.
pub const VEIL: Color32 = Color32::from_rgba_premultiplied(12, 14, 18, 242);

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        let sizes = [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.5);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.weak_text_color = Some(QUIET);
        visuals.selection.bg_fill = Color32::from_rgb(36, 84, 138);
        visuals.selection.stroke.color = Color32::WHITE;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (INK, INK);
        (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (RAISED, RAISED);
        let lit = Color32::from_rgb(62, 72, 88);
        (widgets.hovered.bg_fill, widgets.hovered.weak_bg_fill) = (lit, lit);
    });
}

pub fn colour_of(tone: Tone) -> Color32 {
    match tone {
        Tone::Output | Tone::Caption => INK,
        Tone::Note => QUIET,
        Tone::Warning => DOUBT,
        Tone::ScriptError | Tone::Failure => BAD,
    }
}

pub fn of_overlay(colour: Colour) -> Color32 {
    let [red, green, blue, _] = colour.0.to_le_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn of_outcome(passed: bool) -> Color32 {
    if passed { GOOD } else { BAD }
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(QUIET).extra_letter_spacing(0.8));
}

pub fn dot(ui: &mut Ui, colour: Color32) {
    let (place, _) =
        ui.allocate_exact_size(vec2(10.0, ui.spacing().interact_size.y), Sense::hover());
    ui.painter().circle_filled(place.center(), 4.0, colour);
}

/// Text that can be read over anything.
pub fn chip(ui: &mut Ui, text: RichText) {
    let frame = Frame::NONE
        .fill(VEIL)
        .corner_radius(CornerRadius::same(4))
        .inner_margin(Margin::symmetric(8, 3));
    frame.show(ui, |ui| ui.add(Label::new(text).wrap()));
}
