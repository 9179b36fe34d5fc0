//! The page of `onisim test`: a contact sheet, the table, and a card for each object.

use image::ImageFormat;
use maud::{Markup, html};
use rayon::prelude::*;

use super::{Filter, Privacy, page, picture, side_view};
use crate::{
    game::table::Outcome,
    proving::{
        OF_EVERY_OBJECT, Subject, Verdict,
        table::{self, COLUMNS, KEY},
    },
};

const PORTRAIT: [u32; 2] = [256, 192];

/// The subjects are in step with their verdicts.
pub fn render(
    title: &str,
    subjects: &[Subject],
    verdicts: &[Verdict],
    privacy: &Privacy,
) -> Outcome<String> {
    let portrait = |(subject, verdict): (&Subject, &Verdict)| {
        Ok(picture(&subject.portrait(PORTRAIT[0], PORTRAIT[1])?, ImageFormat::Jpeg, &verdict.name))
    };
    let portraits: Vec<Markup> =
        subjects.par_iter().zip(verdicts).map(portrait).collect::<Outcome<_>>()?;
    let content = html! {
        section.sheet aria-label="Contact sheet" {
            @for (index, (verdict, portrait)) in verdicts.iter().zip(portraits).enumerate() {
                a class=(classes(verdict)) href={ "#object-" (index) } {
                    (portrait) b { (verdict.label()) } span.verdict { (brief(verdict)) }
                }
            }
        }
        h2 { "Figures" }
        div.wide { (figures(verdicts.iter().enumerate())) }
        p.quiet { (KEY) " A radius in brackets is what the mesh can get near the plane z = 0 (OB-4)." }
        h2 { "What Oni does to every object" }
        ul { @for fact in OF_EVERY_OBJECT { li { (fact) } } }
        h2 { "Each object" }
        @for (index, verdict) in verdicts.iter().enumerate() { (card(index, verdict, privacy)) }
    };
    Ok(page(&privacy.text(title), &table::tally(verdicts), &filters(verdicts), content))
}

fn filters(verdicts: &[Verdict]) -> Vec<Filter> {
    let passed = verdicts.iter().filter(|verdict| verdict.passed).count();
    let outcomes = [("failed", verdicts.len() - passed), ("passed", passed)]
        .map(|(name, count)| (name.into(), count));
    let causes =
        table::by_cause(verdicts).into_iter().map(|(cause, all)| (cause.to_string(), all.len()));
    outcomes.into_iter().chain(causes).map(|(name, count)| Filter { name, count }).collect()
}

fn outcome(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

fn classes(verdict: &Verdict) -> String {
    let causes = String::from_iter(verdict.faults.iter().map(|fault| format!(" {}", fault.cause)));
    format!("item {}{causes}", outcome(verdict.passed))
}

fn brief(verdict: &Verdict) -> String {
    verdict.symptoms().first().map_or("passes", |symptom| symptom).into()
}

/// A row is a link to its card, unless it is a variant's.
fn figures<'a>(verdicts: impl Iterator<Item = (usize, &'a Verdict)>) -> Markup {
    html! {
        table.figures {
            thead { tr {
                th { "object" } th { "radius" } @for (title, _) in COLUMNS { th { (title) } } th { "verdict" }
            } }
            tbody {
                @for (index, verdict) in verdicts {
                    tr class=(if verdict.variant.is_some() { outcome(verdict.passed).into() } else { classes(verdict) }) {
                        @match &verdict.variant {
                            Some(variant) => td { (variant) },
                            None => td { a href={ "#object-" (index) } { (verdict.label()) } },
                        }
                        td { (verdict.radius_cell()) }
                        @for (_, name) in COLUMNS {
                            td.bad[verdict.trial(name).is_some_and(|it| !it.passed)] { (verdict.cell(name)) }
                        }
                        td.verdict { (verdict.summary()) }
                    }
                }
            }
        }
    }
}

fn card(index: usize, verdict: &Verdict, privacy: &Privacy) -> Markup {
    html! {
        article class=(classes(verdict)) id={ "object-" (index) } {
            h3 {
                (verdict.label()) " " span.verdict { (verdict.summary()) }
                @if let Some(file) = &verdict.file { " " small { (privacy.text(file)) } }
            }
            div.columns {
                (side_view::draw(verdict))
                table.trials {
                    @for trial in &verdict.trials {
                        tr { th { (trial.name) } td.bad[!trial.passed] { (trial.message) } }
                    }
                }
            }
            @for fault in &verdict.faults {
                p { b { "Why: " } (fault.why) br; b { "Repair: " } (fault.advice)
                    @if !fault.repair.is_empty() { " " code { (fault.repair.join("; ")) } }
                }
            }
            @if !verdict.variants.is_empty() { div.wide { (figures(verdict.variants.iter().enumerate())) } }
            @if let Some((id, trial)) = verdict.script_id.zip(verdict.most_telling_trial()) {
                p.quiet { "To watch, open it in onisim and type " code { "sim_test " (id) " " (trial.name) } "." }
            }
        }
    }
}
