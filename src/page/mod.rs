//! A report as one page that needs no other file. It has no script: maud escapes every text, and the
//! filters are radio buttons that the style sheet reads.

pub mod findings;
pub mod objects;
mod side_view;

use std::path::{MAIN_SEPARATOR, Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{DynamicImage, ImageFormat};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{format::text::printable, render::Canvas};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const CAVEAT: &str = "Made by onisim, which follows the community's notes on Oni's physics. Nobody has compared it with the running game. Rule ids such as OB-4 are those of its manual.";

/// It leaves in sight only the items that have its name among their classes.
struct Filter {
    /// Always a word of ours, since it goes into the style sheet.
    name: String,
    count: usize,
}

/// The folders of the user's files. A page is for sending on, so it names none from the root.
pub struct Privacy(Vec<String>);

impl Privacy {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let folders = paths
            .into_iter()
            .filter(|path| path.is_absolute())
            .flat_map(|path| path.ancestors().skip(1));
        let folders = folders.filter(|folder| folder.parent().is_some());
        let mut prefixes =
            Vec::from_iter(folders.map(|it| format!("{}{MAIN_SEPARATOR}", it.display())));
        prefixes.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        prefixes.dedup();
        Self(prefixes)
    }

    fn text(&self, text: &str) -> String {
        printable(&self.0.iter().fold(text.to_owned(), |text, prefix| text.replace(prefix, "")))
    }
}

fn page(title: &str, summary: &str, filters: &[Filter], content: Markup) -> String {
    let hiding = |Filter { name, .. }: &Filter| {
        format!("body:has(#only-{name}:checked) .item:not(.{name}) {{ display: none; }}\n")
    };
    let filters = Vec::from_iter(filters.iter().filter(|filter| filter.count > 0));
    let style = include_str!("style.css").to_owned()
        + &String::from_iter(filters.iter().copied().map(hiding));
    let page = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " - onisim" }
                style { (PreEscaped(style)) }
            }
            body {
                header { h1 { (title) } p { (summary) } }
                nav aria-label="Filters" {
                    label { input type="radio" name="only" checked; "all" }
                    @for Filter { name, count } in filters {
                        label { input type="radio" name="only" id={ "only-" (name) }; (name) " " b { (count) } }
                    }
                }
                main { (content) }
                footer { (CAVEAT) }
            }
        }
    };
    format!("{}\n{}\n", DOCTYPE.0, page.into_string())
}

fn picture(canvas: &Canvas, format: ImageFormat, description: &str) -> Markup {
    let mut bytes = std::io::Cursor::new(Vec::new());
    // Encoding to memory cannot fail.
    _ = DynamicImage::from(canvas.to_image()).into_rgb8().write_to(&mut bytes, format);
    let source = format!(
        "data:{};base64,{}",
        format.to_mime_type(),
        BASE64_STANDARD.encode(bytes.get_ref())
    );
    html! { img src=(source) width=(canvas.width()) height=(canvas.height()) alt=(description); }
}

/// With what is between backticks set as code.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
