//! Pictures of a session, with or without a window.

use std::io::Cursor;

use image::{
    Delay, Frame, ImageFormat,
    codecs::gif::{GifEncoder, Repeat},
};

use super::{
    Session, Timeline,
    access::Disclosure,
    output::{Kind, Output},
    questions::Answers,
    trail::Trail,
};
use crate::{
    game::{
        Game,
        camera::{Camera, Moment, Shot},
        table::{Arguments, Outcome},
    },
    render::{Canvas, Renderer, canvas::Colour, hud, overlay::Sketch},
    sim::TICKS_PER_SECOND,
};

const SCREENSHOT_SIZE: [u32; 2] = [960, 540];
const CLIP_SIZE: [u32; 2] = [640, 360];
const LARGEST_SIDE: u32 = 8192;
/// GIF times are in hundredths of a second, so 20 frames a second is exact.
const TICKS_PER_CLIP_FRAME: u32 = 3;
const LONGEST_CLIP: u32 = 60 * TICKS_PER_SECOND;
const LARGEST_CLIP_SIDE: u32 = 1280;

/// How a session is shown. None of it is part of the game, or of a recording.
#[derive(Default)]
pub struct Display {
    pub renderer: Renderer,
    /// Where the free camera is, which pictures are then taken from.
    pub viewpoint: Option<Camera>,
    pub caption: String,
    pub(super) trail: Option<Trail>,
    pub(super) answers: Answers,
}

impl Display {
    /// After each tick.
    pub(super) fn follow(&mut self, game: &Game) {
        if let Some(trail) = &mut self.trail {
            trail.extend(game);
        }
    }

    pub(super) fn recall_trail(&mut self, timeline: &Timeline) {
        self.trail = self.trail.take().map(|trail| Trail::recall(trail.body(), timeline));
    }

    /// What was drawn of one world means nothing in another.
    pub(super) fn drop_marks(&mut self) {
        self.trail = None;
        self.answers = Answers::default();
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        camera: Camera,
        moment: Moment,
        extra: Sketch,
    ) {
        self.renderer.draw(canvas, game, camera, moment, extra);
        hud::draw(canvas, game, camera, self.renderer.faces_drawn);
        if !self.caption.is_empty() {
            canvas.paragraph(canvas.height() - 40, &self.caption, Colour::WHITE);
        }
    }
}

impl Session {
    /// The view with its overlays, status lines and caption; of a `preview`, if there is one.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        preview: Option<&Game>,
        camera: Camera,
        moment: Moment,
        mut extra: Sketch,
    ) {
        if let Some(trail) = &self.display.trail {
            trail.sketch(&mut extra);
        }
        self.display.answers.sketch(&self.game, &mut extra);
        self.display.draw(canvas, preview.unwrap_or(&self.game), camera, moment, extra);
    }

    pub(super) fn screenshot(&mut self, args: Arguments) -> Outcome {
        let output = self.picture_file(args.text(0)?, Kind::Png)?;
        let mut canvas = canvas(args.rest(1), SCREENSHOT_SIZE, LARGEST_SIDE)?;
        let camera = self.display.viewpoint.unwrap_or_else(|| self.game.camera(Moment::NOW));
        self.draw(&mut canvas, None, camera, Moment::NOW, Sketch::default());
        output.write(&png(&canvas)?)
    }

    fn picture_file(&self, path: String, kind: Kind) -> Outcome<Output> {
        self.check_disclosure(Disclosure::Picture)?;
        self.guard(self.origin.trust).output(path, kind)
    }

    /// The ticks just past, played again with the overlays that are on now.
    pub(super) fn clip(&mut self, args: Arguments) -> Outcome {
        let output = self.picture_file(args.text(0)?, Kind::Gif)?;
        let (ticks, now) = (args.count(1)?, self.timeline.steps().len());
        if !(1..=LONGEST_CLIP).contains(&ticks) {
            return Err(format!("a clip is from 1 to {LONGEST_CLIP} ticks long"));
        }
        if now == 0 {
            return Err(
                "a clip shows the ticks just past, and none has passed; `sleep` first".into()
            );
        }
        let mut canvas = canvas(args.rest(2), CLIP_SIZE, LARGEST_CLIP_SIDE)?;
        let fixed = if let Shot::Fixed(camera) = self.game.shot() { Some(*camera) } else { None };
        let held = self.display.viewpoint.or(fixed);

        let mut bytes = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 20);
        let mut result = encoder.set_repeat(Repeat::Infinite);
        let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_CLIP_FRAME, TICKS_PER_SECOND);
        let mut count = 0;
        self.timeline.replay(now.saturating_sub(ticks as usize) + 1, now, |past| {
            if count % TICKS_PER_CLIP_FRAME == 0 && result.is_ok() {
                past.view_mut().clone_from(self.game.view());
                let camera = held.unwrap_or_else(|| past.camera(Moment::NOW));
                self.display.draw(&mut canvas, past, camera, Moment::NOW, Sketch::default());
                result = encoder.encode_frame(Frame::from_parts(canvas.to_image(), 0, 0, delay));
            }
            count += 1;
        });
        drop(encoder);
        result.map_err(|error| error.to_string())?;
        output.write(&bytes)
    }
}

pub fn png(canvas: &Canvas) -> Outcome<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let opaque = image::DynamicImage::from(canvas.to_image()).into_rgb8();
    opaque.write_to(&mut bytes, ImageFormat::Png).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}

fn canvas(size: Arguments, usual: [u32; 2], largest: u32) -> Outcome<Canvas> {
    let [width, height] = if size.has(0) { [size.count(0)?, size.count(1)?] } else { usual };
    if width.min(height) < 16 || width.max(height) > largest {
        return Err(format!("each side must be from 16 to {largest} pixels"));
    }
    Ok(Canvas::new(width, height))
}
