//! The page of `onisim check`: the map, and a card for each cause with pictures of its worst places.

use std::collections::BTreeMap;

use image::ImageFormat;
use maud::{Markup, html};

use super::{Filter, Privacy, page, picture, prose};
use crate::{
    check::{Blame, Finding, Report, Severity, map, report::Group},
    game::{Game, camera::Moment},
    render::{Canvas, Renderer, canvas::Colour, overlay::Sketch},
    sim::{Input, TICKS_PER_SECOND},
};

const PICTURE: [u32; 2] = [400, 250];
/// Of one cause. The rest are folded away.
const PICTURED: usize = 3;

struct Studio {
    game: Game,
    renderer: Renderer,
}

impl Studio {
    /// Two seconds in, when the objects have come to rest.
    fn new(game: &Game) -> Self {
        let mut game = game.snapshot();
        (0..2 * TICKS_PER_SECOND).for_each(|_| game.step(Input::default()));
        Self { game, renderer: Renderer::default() }
    }

    fn picture(&mut self, finding: &Finding) -> Option<Canvas> {
        let camera = self.game.camera_on(finding.position?.into());
        let (view, is_of_object) = (self.game.view_mut(), finding.script_id.is_some());
        view.highlighted_quad =
            finding.quad.filter(|_| !is_of_object).map_or(-1, |quad| quad as i32);
        (view.show.object_shapes, view.show.gaps) = (is_of_object, is_of_object);
        (view.label_distance, view.field_of_view) = (80.0, 42.0);
        let (mut canvas, mut sketch) = (Canvas::new(PICTURE[0], PICTURE[1]), Sketch::default());
        sketch.star(finding.position?.into(), 2.0, Colour::RED);
        self.renderer.draw(&mut canvas, &self.game, camera, Moment::NOW, sketch);
        Some(canvas)
    }
}

pub fn render(game: &Game, report: &Report, privacy: &Privacy) -> String {
    let mut studio = Studio::new(game);
    let content = html! {
        p { "It wants " (report.bodies) "." }
        @if !report.fixes.is_empty() { p.bad { "Not as in Oni: checked with " (report.fixes.join(", ")) "." } }
        @if !report.warnings.is_empty() {
            ul { @for warning in &report.warnings { li { (prose(&privacy.text(warning))) } } }
        }
        details open {
            summary { "The map" }
            (picture(&map::draw(game, report), ImageFormat::Png, "A plan of each storey, with the findings numbered"))
        }
        @for group in report.groups() { (card(&group, &mut studio, privacy)) }
    };
    page(&privacy.text(&report.level), &report.tally(), &filters(report), content)
}

fn blame_class(blame: Blame) -> &'static str {
    if blame == Blame::Engine { "engine" } else { "data" }
}

fn filters(report: &Report) -> Vec<Filter> {
    let mut counts = BTreeMap::<_, usize>::new();
    for Finding { severity, blame, code, .. } in &report.findings {
        let names = [
            (*severity as usize, severity.to_string()),
            (3, blame_class(*blame).into()),
            (4, code.to_string()),
        ];
        names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
    }
    counts.into_iter().map(|((_, name), count)| Filter { name, count }).collect()
}

fn card(Group { first, findings }: &Group, studio: &mut Studio, privacy: &Privacy) -> Markup {
    let Finding { severity, code, blame, cause, advice, .. } = &findings[0];
    let pictured = if *severity == Severity::Note { 1 } else { PICTURED };
    let shares_advice = findings.iter().all(|finding| finding.advice == *advice);
    let numbered = || (*first..).zip(*findings);
    let told = |number: usize, finding: &Finding| {
        html! {
            b { (number) ". " } (prose(&privacy.text(&finding.message))) "."
            @if !shares_advice { " " (prose(&finding.advice)) }
            @if !finding.replay.is_empty() {
                details { summary { "Replay" } pre { (finding.replay.join("\n")) } }
            }
        }
    };
    html! {
        article class={ "item " (severity) " " (blame_class(*blame)) " " (code) } {
            h3 { span.verdict { (severity) } " " (code) " " small { (findings.len()) ", " (blame.words()) } }
            p { b { "Why: " } (prose(cause)) @if shares_advice { br; b { "Repair: " } (prose(advice)) } }
            div.places {
                @for (number, finding) in numbered().take(pictured) {
                    figure {
                        @if let Some(canvas) = studio.picture(finding) { (picture(&canvas, ImageFormat::Jpeg, "The place")) }
                        figcaption { (told(number, finding)) }
                    }
                }
            }
            @if findings.len() > pictured {
                details {
                    summary { (findings.len() - pictured) " more" }
                    @for (number, finding) in numbered().skip(pictured) { div.more { (told(number, finding)) } }
                }
            }
        }
    }
}
