//! One picture with a plan of each storey, and each finding marked on its own. +X is right and +Z
//! is down.

mod ink;
mod marks;
mod plan;
mod sheet;
mod storeys;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::{IVec2, Vec3, Vec3Swizzles};

use self::{
    marks::Mark,
    sheet::{FOOTER, MARGIN, Sheet},
    storeys::{SUNKEN, Storeys},
};
use super::{
    Report, Severity,
    on_foot::{STANDING_SIDE, Standing, floors_in_play},
    trial::Ground,
};
use crate::{
    collide::QuadFlags,
    game::Game,
    render::{
        Canvas,
        canvas::{LINE_HEIGHT, text_width},
    },
    sim::character::floor::FLOOR_NORMAL_Y,
};

struct Map<'a> {
    game: &'a Game,
    report: &'a Report,
    start: Vec3,
    places: Vec<Standing>,
    /// The heights of those, by their cells.
    heights: BTreeMap<[i32; 2], Vec<f32>>,
    storeys: Storeys,
    sheet: Sheet,
}

pub fn draw(game: &Game, report: &Report) -> Canvas {
    Map::new(game, report).draw()
}

fn cell_at(point: Vec3) -> IVec2 {
    (point.xz() / STANDING_SIDE).floor().as_ivec2()
}

/// For a level in which nothing shows which floors are in play.
fn corners_of_all_floors(ground: &Ground) -> Vec<Standing> {
    let mut floors = ground.level.environment.colliding(QuadFlags::FLOOR_MASK);
    floors.retain(|(_, quad)| quad.plane.normal.y > FLOOR_NORMAL_Y);
    let corners = floors.into_iter().flat_map(|(index, quad)| {
        quad.corners.map(|feet| Standing {
            feet,
            quad: index,
            is_reached: true,
            is_in_a_room: true,
        })
    });
    corners.collect()
}

/// Such as "2 errors, 1 note".
fn tally(severities: impl Iterator<Item = Severity> + Clone) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        match severities.clone().filter(|&it| it == severity).count() {
            0 => None,
            1 => Some(format!("1 {severity}")),
            count => Some(format!("{count} {severity}s")),
        }
    });
    let counts = Vec::from_iter(counts.into_iter().flatten());
    if counts.is_empty() { "no findings".into() } else { counts.join(", ") }
}

impl<'a> Map<'a> {
    fn new(game: &'a Game, report: &'a Report) -> Self {
        let ground = Ground::new(game);
        let mut places = floors_in_play(&ground);
        if places.is_empty() {
            places = corners_of_all_floors(&ground);
        }
        let (start, storeys) = (ground.world.player().position, Storeys::of(game.level(), &places));
        let found = report.findings.iter().filter_map(|finding| finding.position.map(Vec3::from));
        let shown = Vec::from_iter(places.iter().map(|it| it.feet).chain(found).chain([start]));
        let sheet = Sheet::new(&shown, storeys.0.len());
        let mut heights = BTreeMap::<[i32; 2], Vec<f32>>::new();
        for place in &places {
            heights.entry(cell_at(place.feet).into()).or_default().push(place.feet.y);
        }
        Self { game, report, start, places, heights, storeys, sheet }
    }

    /// The heights of the floors in play at a point, or just beside it.
    fn floors_at(&self, at: Vec3) -> impl Iterator<Item = f32> {
        let cells = (0..9).map(move |near| cell_at(at) + IVec2::new(near % 3, near / 3) - 1);
        cells.filter_map(|cell| self.heights.get(&cell.to_array())).flatten().copied()
    }

    /// That of the floor under it, so that what hangs high in a hall is not put on the gallery.
    fn storey_of(&self, at: Vec3) -> usize {
        let floor = self.floors_at(at).filter(|&floor| floor - SUNKEN <= at.y).reduce(f32::max);
        self.storeys.at(floor.unwrap_or(at.y))
    }

    fn draw(&self) -> Canvas {
        let size = self.sheet.size;
        let mut canvas = Canvas::new(size.x as u32, size.y as u32);
        canvas.fill([0, 0], size.into(), ink::PAPER, 256);
        let floors = self.floor_quads();
        for storey in 0..self.storeys.0.len() {
            let (corner, marks) = (self.sheet.corner(storey), self.marks_on(storey));
            self.draw_plan(&mut canvas, storey, &floors);
            marks::draw(&mut canvas, [corner, corner + self.sheet.plan_size], &marks);
            let title = corner - IVec2::Y * (2 * LINE_HEIGHT + 8);
            canvas.text(title.into(), &self.title(storey, &marks), ink::TEXT);
        }
        canvas.text([MARGIN, MARGIN], &self.heading(), ink::TEXT);
        draw_key(&mut canvas);
        canvas
    }

    fn marks_on(&self, storey: usize) -> Vec<Mark> {
        let marks = (1..).zip(&self.report.findings).filter_map(|(number, finding)| {
            let at = Vec3::from(finding.position?);
            let mark =
                Mark { at: self.sheet.pixel(storey, at), number, severity: finding.severity };
            (self.storey_of(at) == storey).then_some(mark)
        });
        marks.collect()
    }

    fn title(&self, storey: usize, marks: &[Mark]) -> String {
        let found = tally(marks.iter().map(|mark| mark.severity));
        format!("Storey {}, floor at y = {}: {found}", storey + 1, self.storeys.0[storey] + 0.0)
    }

    fn heading(&self) -> String {
        let unplaced = self.report.findings.iter().filter(|finding| finding.position.is_none());
        let unplaced = match unplaced.count() {
            0 => String::new(),
            count => format!(" ({count} not in any one place)"),
        };
        format!(
            "{}: {}{unplaced}. +X is right, +Z is down; numbers are those of `check --all`.",
            self.report.level,
            tally(self.report.findings.iter().map(|finding| finding.severity))
        )
    }
}

fn draw_key(canvas: &mut Canvas) {
    let marks = [
        (ink::of_severity(Severity::Error), "error"),
        (ink::of_severity(Severity::Warning), "warning"),
        (ink::of_severity(Severity::Note), "note"),
        (ink::WALL, "wall"),
        (ink::LOW_WALL, "low wall"),
        (ink::CLEAR_WALL, "glass or invisible wall"),
        (ink::DOOR, "door"),
        (ink::OBJECT, "object"),
        (ink::FLAG, "flag"),
    ];
    let floors = [
        (ink::FLOOR, "floor"),
        (ink::RAISED, "raised"),
        (ink::SUNKEN, "sunken"),
        (ink::SLOPE, "ramp or stairs"),
        (ink::CUT_OFF, "cannot be reached on foot"),
        (ink::BELOW, "a storey below"),
    ];
    for (row, entries) in (0..).zip([&marks[..], &floors[..]]) {
        let mut at = IVec2::new(MARGIN, canvas.height() - FOOTER + row * (LINE_HEIGHT + 6));
        for &(colour, name) in entries {
            ink::square(canvas, (at + LINE_HEIGHT / 2).as_vec2(), 12, colour);
            canvas.text([at.x + LINE_HEIGHT + 2, at.y], name, ink::TEXT);
            at.x += text_width(name) + 2 * LINE_HEIGHT + 4;
        }
    }
}
