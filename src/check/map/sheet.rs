//! Where things go in the picture: one plan for each storey, all to one scale.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3};

use crate::level::WORLD_LIMIT;

/// In pixels: round the plans, over each for its title, and beside it for its coordinates.
pub const MARGIN: i32 = 16;
const HEADING: i32 = 44;
const GUTTER: i32 = 48;
/// In pixels: over all the plans, and under them.
const HEADER: i32 = 40;
pub const FOOTER: i32 = 56;
const NARROWEST: i32 = 1000;
/// The plans together take about this many pixels, but each has a side of at least `LEAST_SIDE`.
const AREA: f32 = 2.6e6;
const LEAST_SIDE: f32 = 900.0;
const LONGEST_SIDE: f32 = 1500.0;
/// In pixels per unit.
const LARGEST_SCALE: f32 = 3.0;
/// In units: the room left round what is shown, and the longest empty stretch that is not cut out.
const BORDER: f32 = 20.0;
const LONGEST_VOID: f32 = 300.0;

/// The stretches of X or of Z that hold something. They are drawn end to end.
pub struct Axis(pub Vec<[f32; 2]>);

impl Axis {
    fn through(coordinates: impl Iterator<Item = f32>) -> Self {
        let whole = coordinates.map(|at| at.clamp(-2.0 * WORLD_LIMIT, 2.0 * WORLD_LIMIT) as i32);
        let mut stretches: Vec<[f32; 2]> = Vec::new();
        for at in BTreeSet::from_iter(whole).into_iter().map(|at| at as f32) {
            match stretches.last_mut() {
                Some([_, end]) if at - *end < LONGEST_VOID => *end = at + BORDER,
                _ => stretches.push([at - BORDER, at + BORDER]),
            }
        }
        Self(if stretches.is_empty() { vec![[-BORDER, BORDER]] } else { stretches })
    }

    /// How many units along the drawing a coordinate is.
    fn offset(&self, at: f32) -> f32 {
        self.0.iter().map(|&[start, end]| at.clamp(start, end) - start).sum()
    }
}

pub struct Sheet {
    pub axes: [Axis; 2],
    /// In pixels per unit.
    pub scale: f32,
    /// In pixels.
    pub plan_size: IVec2,
    pub size: IVec2,
    columns: i32,
}

impl Sheet {
    pub fn new(points: &[Vec3], plans: usize) -> Self {
        let axes = [0, 2].map(|axis| Axis::through(points.iter().map(|point| point[axis])));
        let extent = Vec2::from(axes.each_ref().map(|axis| axis.offset(f32::MAX)));
        let scale = (AREA / plans as f32 / extent.element_product())
            .sqrt()
            .clamp(LEAST_SIDE / extent.max_element(), LONGEST_SIDE / extent.max_element())
            .min(LARGEST_SCALE);
        let plan_size = (extent * scale).ceil().as_ivec2();
        let count = plans as i32;
        let size = |columns: i32| {
            let rows = (count + columns - 1) / columns;
            IVec2::new(columns, rows) * pitch(plan_size) + IVec2::new(MARGIN, HEADER + FOOTER)
        };
        // The fewest pixels on a screen that is half as wide again as it is high.
        let columns = (1..=count).min_by_key(|&it| (size(it) * IVec2::new(2, 3)).max_element());
        let columns = columns.unwrap_or(1);
        Self { axes, scale, plan_size, size: size(columns).max(IVec2::X * NARROWEST), columns }
    }

    /// The top left pixel of a storey's plan.
    pub fn corner(&self, storey: usize) -> IVec2 {
        let place = IVec2::new(storey as i32 % self.columns, storey as i32 / self.columns);
        place * pitch(self.plan_size) + IVec2::new(MARGIN + GUTTER, HEADER + HEADING)
    }

    pub fn pixel(&self, storey: usize, at: Vec3) -> Vec2 {
        let offset = Vec2::new(self.axes[0].offset(at.x), self.axes[1].offset(at.z));
        self.corner(storey).as_vec2() + offset * self.scale
    }
}

/// From one plan to the next. A narrow one still has room for its title.
fn pitch(plan_size: IVec2) -> IVec2 {
    const TITLE: i32 = 480;
    plan_size.max(IVec2::X * TITLE) + IVec2::new(GUTTER, HEADING) + MARGIN
}
