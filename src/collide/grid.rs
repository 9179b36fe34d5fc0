//! A uniform grid over boxes. It only proposes candidates, so no tuning here can change a result.
//!
//! Each cell lists the boxes that reach into it, and beside each the part of the cell that it
//! covers, packed into one word. One subtraction compares all six sides of eight boxes at once,
//! so most are rejected without being fetched. The outermost cells reach to infinity.

use glam::{IVec3, Vec3};
use wide::{f32x4, i32x4, i32x8};

use super::Aabb;

/// A cell is cut into `1 << STEP_BITS` steps along each axis.
const STEP_BITS: i32 = 4;
const LAST_STEP: i32 = (1 << STEP_BITS) - 1;
/// The bit above each of the six 4-bit fields, which survives a subtraction if nothing borrows.
const GUARDS: i32 = 0b10000_10000_10000_10000_10000_10000;
/// The top three bits of an item say on which axes its box began in an earlier cell.
const CONTINUED_SHIFT: u32 = 29;
const ITEM_MASK: u32 = (1 << CONTINUED_SHIFT) - 1;
const LANES: usize = 8;

const SMALLEST_CELL: f32 = 36.0;
const CELLS_PER_BOX: usize = 4;
const ENTRIES_PER_BOX: usize = 12;
/// So that a level of a few large quads still gets fine cells.
const SPARE_ENTRIES: usize = 1 << 16;

/// Maps points to steps, and so to cells.
#[derive(Clone, Copy)]
struct Lattice {
    origin: Vec3,
    steps_per_unit: f32,
    cells: IVec3,
    last_step: Vec3,
}

impl Lattice {
    fn new(region: Aabb, cell_size: f32) -> Self {
        let cells = (region.size() / cell_size).as_ivec3() + 1;
        let last_step = ((cells << STEP_BITS) - 1).as_vec3();
        let steps_per_unit = (LAST_STEP + 1) as f32 / cell_size;
        Self { origin: region.min, steps_per_unit, cells, last_step }
    }

    fn cell_count(&self) -> usize {
        self.cells.as_usizevec3().element_product()
    }

    fn position(&self, point: Vec3) -> Vec3 {
        (point - self.origin) * self.steps_per_unit
    }

    fn step(&self, position: Vec3) -> IVec3 {
        whole_steps(lanes(position), lanes(self.last_step))
    }

    fn span(&self, bounds: &Aabb) -> Span {
        let [low, high] = [bounds.min, bounds.max].map(|corner| self.step(self.position(corner)));
        Span { low, high }
    }

    fn index(&self, cell: IVec3) -> usize {
        ((cell.z * self.cells.x + cell.x) * self.cells.y + cell.y) as usize
    }
}

fn lanes(vector: Vec3) -> f32x4 {
    f32x4::from_array([vector.x, vector.y, vector.z, 0.0])
}

/// Rounded down, and kept from 0 to `last`.
#[inline(always)]
fn whole_steps(position: f32x4, last: f32x4) -> IVec3 {
    let [x, y, z, _] = position.fast_max(f32x4::ZERO).fast_min(last).fast_trunc_int().to_array();
    IVec3::new(x, y, z)
}

fn fields(steps: IVec3) -> i32 {
    steps.x | steps.y << 5 | steps.z << 10
}

/// A box in steps, both ends included.
#[derive(Clone, Copy)]
struct Span {
    low: IVec3,
    high: IVec3,
}

impl Span {
    fn cell_count(&self) -> usize {
        ((self.high >> STEP_BITS) - (self.low >> STEP_BITS) + 1).element_product().max(0) as usize
    }

    /// Visits each cell, with the axes on which it is not the span's first.
    #[inline(always)]
    fn for_each_cell(&self, mut visit: impl FnMut(IVec3, u32)) {
        let first = self.low >> STEP_BITS;
        let last = self.high >> STEP_BITS;
        for z in first.z..last.z + 1 {
            for x in first.x..last.x + 1 {
                for y in first.y..last.y + 1 {
                    let cell = IVec3::new(x, y, z);
                    visit(cell, cell.cmpgt(first).bitmask() << CONTINUED_SHIFT);
                }
            }
        }
    }

    /// The low and high sides within one cell, three fields each.
    #[inline(always)]
    fn within(&self, cell: IVec3) -> [i32; 2] {
        [self.low, self.high].map(|side| {
            fields((side - (cell << STEP_BITS)).max(IVec3::ZERO).min(IVec3::splat(LAST_STEP)))
        })
    }
}

/// Two sets of three fields in one word. The second is inverted, so that two boxes overlap when
/// every field of `pack(high, low)` for one is at least that of `pack(low, high)` for the other.
fn pack(first: i32, second: i32) -> i32 {
    first | (second ^ 0b01111_01111_01111) << 15
}

pub struct Grid {
    lattice: Lattice,
    /// Where each cell's entries start; one more marks the end.
    starts: Vec<u32>,
    /// Each entry's coverage and item, side by side so that one fetch from memory brings both.
    entries: Vec<[i32; 2]>,
}

impl Grid {
    pub fn new(boxes: &[(u32, Aabb)]) -> Self {
        let (lattice, spans) = choose_lattice(boxes);
        let mut starts = vec![0_u32; lattice.cell_count() + 1];
        for span in &spans {
            span.for_each_cell(|cell, _| starts[lattice.index(cell)] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Filling each cell from its end leaves `starts` at the starts.
        let mut entries = vec![[0; 2]; total as usize + LANES];
        for (span, &(item, _)) in spans.iter().zip(boxes).rev() {
            span.for_each_cell(|cell, continued| {
                let slot = &mut starts[lattice.index(cell)];
                *slot -= 1;
                let [low, high] = span.within(cell);
                entries[*slot as usize] = [pack(low, high), (item | continued).cast_signed()];
            });
        }
        Self { lattice, starts, entries }
    }

    /// Visits, once each, every item whose box overlaps `bounds`, and some that are merely close.
    #[inline]
    pub fn overlapping(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        let span = self.lattice.span(bounds);
        span.for_each_cell(|cell, continued| {
            self.scan(self.lattice.index(cell), span.within(cell), |item| {
                // If both began in an earlier cell on some axis, they have met there.
                if item & continued == 0 {
                    visit(item & ITEM_MASK);
                }
            });
        });
    }

    /// Visits the items near a segment, cell by cell, with the fractions of the segment at which
    /// it enters and leaves that cell. `visit` returns the fraction that is still of interest.
    #[inline]
    pub fn along(&self, from: Vec3, span: Vec3, mut visit: impl FnMut(u32, [f32; 2]) -> f32) {
        let lattice = &self.lattice;
        let start = lanes(lattice.position(from));
        let travel = lanes(span * lattice.steps_per_unit);
        let side = f32x4::splat((LAST_STEP + 1) as f32);
        let last = f32x4::splat(LAST_STEP as f32);
        let cell = whole_steps(start, lanes(lattice.last_step)) >> STEP_BITS;
        let forward = travel.simd_gt(f32x4::ZERO);
        let moves = travel.abs().simd_gt(f32x4::splat(1e-20));
        let advance = forward.select(side, -side);
        let per_step = f32x4::ONE / travel;
        let strides = i32x4::from_array([lattice.cells.y, 1, lattice.cells.x * lattice.cells.y, 0]);
        let strides = bytemuck::cast::<_, i32x4>(forward).select(strides, -strides);

        let mut corner = lanes(cell.as_vec3()) * side;
        let mut index = lattice.index(cell);
        let mut entry = start;
        let mut enters = 0.0;
        let mut wanted = 1.0_f32;
        loop {
            let wall = corner + (forward & side);
            let is_inner =
                moves & wall.simd_gt(f32x4::ZERO) & wall.simd_lt(lanes(lattice.last_step));
            let exits = is_inner.select((wall - start) * per_step, f32x4::splat(2.0));
            let leaves = Vec3::from_slice(exits.as_array()).min_element();
            let exit = start + travel * leaves.min(1.0);
            let part = [entry.fast_min(exit), entry.fast_max(exit)]
                .map(|end| fields(whole_steps(end - corner, last)));
            self.scan(index, part, |item| wanted = visit(item & ITEM_MASK, [enters, leaves]));
            if leaves.is_nan() || leaves >= wanted {
                return;
            }
            let crossed = is_inner & exits.simd_eq(f32x4::splat(leaves));
            corner += crossed & advance;
            let stride = (bytemuck::cast::<_, i32x4>(crossed) & strides).reduce_add();
            index = index.wrapping_add_signed(stride as isize);
            entry = exit;
            enters = leaves;
        }
    }

    #[inline(always)]
    fn scan(&self, cell: usize, [low, high]: [i32; 2], mut visit: impl FnMut(u32)) {
        let mut next = self.starts[cell] as usize;
        let end = self.starts[cell + 1] as usize;
        let query = i32x8::splat(pack(high, low) | GUARDS);
        let guards = i32x8::splat(GUARDS);
        while next < end {
            let Some(block) = self.entries[next..].first_chunk::<LANES>() else { return };
            let lanes = std::array::from_fn(|lane| block[lane][0]);
            let overlap = ((query - i32x8::from_array(lanes)) & guards).simd_eq(guards);
            let mut found = overlap.to_bitmask() & ((1 << (end - next).min(LANES)) - 1);
            while found != 0 {
                visit(block[found.trailing_zeros() as usize % LANES][1].cast_unsigned());
                found &= found - 1;
            }
            next += LANES;
        }
    }
}

/// The finest lattice whose memory stays in proportion to the number of boxes.
fn choose_lattice(boxes: &[(u32, Aabb)]) -> (Lattice, Vec<Span>) {
    let region = crowded_region(boxes);
    let mut cell_size = SMALLEST_CELL;
    loop {
        let lattice = Lattice::new(region, cell_size);
        if lattice.cell_count() <= boxes.len() * CELLS_PER_BOX + SPARE_ENTRIES {
            let spans: Vec<Span> = boxes.iter().map(|(_, bounds)| lattice.span(bounds)).collect();
            let entries: usize = spans.iter().map(Span::cell_count).sum();
            if entries <= boxes.len() * ENTRIES_PER_BOX + SPARE_ENTRIES {
                return (lattice, spans);
            }
        }
        cell_size *= 1.25;
    }
}

/// Where nearly all the boxes are, so that a few stray ones do not make every cell coarse.
fn crowded_region(boxes: &[(u32, Aabb)]) -> Aabb {
    let sample = || boxes.iter().step_by(boxes.len() / 1024 + 1);
    let mut region = Aabb::at(Vec3::ZERO);
    for axis in 0..3 {
        let mut sides: Vec<f32> = sample().flat_map(|(_, b)| [b.min[axis], b.max[axis]]).collect();
        sides.sort_unstable_by(f32::total_cmp);
        let stray = sides.len() / 200;
        if let Some([low, .., high]) = sides.get(stray..sides.len() - stray) {
            region.min[axis] = *low;
            region.max[axis] = *high;
        }
    }
    region
}
