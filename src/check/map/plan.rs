//! One storey, cut just over a character's head: its floors, its walls and what stands on it.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3};

use super::{Map, ink, storeys::HEADROOM};
use crate::{
    check::on_foot::{STANDING_SIDE, Standing},
    collide::{Quad, QuadFlags},
    render::{
        Canvas,
        canvas::{Colour, LINE_HEIGHT, text_width},
    },
    sim::character::floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
};

/// On a storey with more flags than this, they are not numbered.
const MOST_NUMBERED_FLAGS: usize = 24;
/// The least room between two coordinates on a ruler, in pixels.
const RULER_SPACING: f32 = 70.0;

impl Map<'_> {
    /// For each storey, the floors that one stands on or beside, the lowest first. That leaves out
    /// roofs, and floors that are walled off.
    pub(super) fn floor_quads(&self) -> Vec<Vec<u32>> {
        let mut floors = vec![BTreeSet::new(); self.storeys.0.len()];
        for place in &self.places {
            floors[self.storeys.at(place.feet.y)].insert(place.quad);
        }
        let quads = self.game.level().quads();
        for (index, quad) in (0..).zip(quads.all()) {
            for storey in self.storeys_showing(quad) {
                floors[storey].insert(index);
            }
        }
        let sorted = |indices: BTreeSet<u32>| {
            let mut floor = Vec::from_iter(indices);
            floor.sort_by(|&a, &b| quads[a].bounds.max.y.total_cmp(&quads[b].bounds.max.y));
            floor
        };
        floors.into_iter().map(sorted).collect()
    }

    /// For a quad that nobody stands on: stairs, the bottom of a pit, or the top of furniture.
    fn storeys_showing(&self, quad: &Quad) -> Vec<usize> {
        let centre = quad.centre();
        if quad.flags.contains(QuadFlags::Stairs) {
            [quad.bounds.min.y, quad.bounds.max.y].map(|end| self.storeys.at(end)).into()
        } else if quad.plane.normal.y <= FLOOR_NORMAL_Y || quad.flags.intersects(QuadFlags::UNDRAWN)
        {
            Vec::new()
        } else if centre.y < self.storeys.0[0] - STEP_LIMIT {
            vec![0]
        } else {
            let is_near = |feet: &f32| (-STEP_LIMIT..=HEADROOM).contains(&(centre.y - feet));
            self.floors_at(centre).filter(is_near).map(|feet| self.storeys.at(feet)).collect()
        }
    }

    pub(super) fn draw_plan(&self, canvas: &mut Canvas, storey: usize, floors: &[Vec<u32>]) {
        let (corner, size) = (self.sheet.corner(storey), self.sheet.plan_size);
        canvas.fill(corner.into(), size.into(), ink::BACKGROUND, 256);
        for &quad in floors[..storey].iter().flatten() {
            ink::polygon(canvas, self.outline(storey, quad), ink::BELOW);
        }
        self.draw_floors(canvas, storey, &floors[storey]);
        self.draw_walls(canvas, storey);
        self.draw_contents(canvas, storey);
        self.draw_rulers(canvas, storey);
    }

    fn outline(&self, storey: usize, quad: u32) -> [Vec2; 4] {
        self.game.level().quads()[quad].corners.map(|corner| self.sheet.pixel(storey, corner))
    }

    /// A quad that is cut off only in part is tinted square by square.
    fn draw_floors(&self, canvas: &mut Canvas, storey: usize, floors: &[u32]) {
        let here = self.places.iter().filter(|it| self.storeys.at(it.feet.y) == storey);
        let (reached, cut_off): (Vec<&Standing>, Vec<&Standing>) =
            here.partition(|it| it.is_reached);
        let [is_reached, is_cut_off] =
            [&reached, &cut_off].map(|places| BTreeSet::from_iter(places.iter().map(|it| it.quad)));
        for index in floors {
            let colour = floor_colour(&self.game.level().quads()[*index], self.storeys.0[storey]);
            let is_tinted = is_cut_off.contains(index) && !is_reached.contains(index);
            let colour = if is_tinted && colour != ink::SLOPE { ink::CUT_OFF } else { colour };
            ink::polygon(canvas, self.outline(storey, *index), colour);
        }
        let side = (STANDING_SIDE * self.sheet.scale).ceil() as i32 + 1;
        for place in cut_off.iter().filter(|place| is_reached.contains(&place.quad)) {
            ink::square(canvas, self.sheet.pixel(storey, place.feet), side, ink::CUT_OFF);
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas, storey: usize) {
        let (environment, floor) = (&self.game.level().environment, self.storeys.0[storey]);
        let doors = BTreeSet::from_iter(environment.door_quads.values().flatten().copied());
        let mut walls = environment.colliding(QuadFlags::CHARACTER_MASK);
        walls.retain(|(_, quad)| {
            quad.plane.normal.y.abs() <= FLOOR_NORMAL_Y
                && quad.bounds.max.y > floor + 0.5
                && quad.bounds.min.y < floor + HEADROOM
        });
        let is_tall = |quad: &Quad| quad.bounds.max.y > floor + HEADROOM;
        walls.sort_by_key(|(index, quad)| (doors.contains(index), is_tall(quad)));
        let bold = if self.sheet.scale < 1.0 { 1 } else { 2 };
        for (index, quad) in walls {
            let (colour, width) = if doors.contains(&index) {
                (ink::DOOR, 3)
            } else if quad.flags.intersects(QuadFlags::Invisible | QuadFlags::Transparent) {
                (ink::CLEAR_WALL, bold)
            } else if is_tall(quad) {
                (ink::WALL, bold)
            } else {
                (ink::LOW_WALL, 1)
            };
            for (from, to) in quad.edges() {
                ink::line(canvas, [from, to].map(|at| self.sheet.pixel(storey, at)), width, colour);
            }
        }
    }

    fn draw_contents(&self, canvas: &mut Canvas, storey: usize) {
        let level = self.game.level();
        let pixel = |at: Vec3| (self.storey_of(at) == storey).then(|| self.sheet.pixel(storey, at));
        let objects = level.objects.iter().filter(|entry| entry.is_object());
        for at in objects.filter_map(|entry| pixel(entry.position)) {
            ink::square(canvas, at, (6.0 * self.sheet.scale).max(5.0) as i32, ink::OBJECT);
        }
        let flags =
            Vec::from_iter(level.flags.iter().filter_map(|it| Some((it.id, pixel(it.position)?))));
        for &(id, at) in &flags {
            ink::square(canvas, at, 4, ink::FLAG);
            if flags.len() <= MOST_NUMBERED_FLAGS && self.sheet.scale >= 1.0 {
                canvas.text(
                    (at + Vec2::new(4.0, -2.0)).as_ivec2().into(),
                    &id.to_string(),
                    ink::FLAG,
                );
            }
        }
        if let Some(at) = pixel(self.start) {
            ink::square(canvas, at, 9, ink::START);
            canvas.text((at + Vec2::new(8.0, -18.0)).as_ivec2().into(), "start", ink::START);
        }
    }

    /// X along the top and Z down the left, with a line wherever an empty stretch is cut out.
    fn draw_rulers(&self, canvas: &mut Canvas, storey: usize) {
        let spacings = [25.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
        let spacing = spacings.into_iter().find(|it| it * self.sheet.scale >= RULER_SPACING);
        let spacing = spacing.unwrap_or(2000.0);
        let corner = self.sheet.corner(storey).as_vec2();
        for (axis, along) in self.sheet.axes.iter().zip(Vec2::AXES) {
            let inward = Vec2::ONE - along;
            let edge =
                |at: f32| self.sheet.pixel(storey, Vec3::splat(at)) * along + corner * inward;
            for &[start, _] in &axis.0[1..] {
                let far = edge(start) + self.sheet.plan_size.as_vec2() * inward;
                ink::line(canvas, [edge(start), far], 5, ink::PAPER);
            }
            for &[start, end] in &axis.0 {
                for step in (start / spacing).ceil() as i32..=(end / spacing).floor() as i32 {
                    let (at, text) =
                        (edge(step as f32 * spacing), (step as f32 * spacing).to_string());
                    ink::line(canvas, [at - inward * 4.0, at], 1, ink::FAINT_TEXT);
                    let size = IVec2::new(text_width(&text), LINE_HEIGHT).as_vec2();
                    let origin = at - size * (along / 2.0 + inward) - inward * 5.0;
                    canvas.text(origin.as_ivec2().into(), &text, ink::FAINT_TEXT);
                }
            }
        }
    }
}

fn floor_colour(quad: &Quad, storey: f32) -> Colour {
    match quad.bounds.max.y - storey {
        _ if quad.plane.normal.y.abs() < 0.99 => ink::SLOPE,
        rise if rise > 1.0 => ink::RAISED,
        rise if rise < -1.0 => ink::SUNKEN,
        _ => ink::FLOOR,
    }
}
