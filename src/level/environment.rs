//! The static geometry: quads to collide with, how they look, and what they belong to.

use std::{collections::BTreeMap, sync::Arc};

use fixedbitset::FixedBitSet;
use glam::{Vec2, Vec3};

use super::{
    WORLD_LIMIT,
    archive::{Entry, Handle},
    check_count, check_numbers, check_points,
    loader::Loader,
    octree::Octree,
    pick, provenance,
    rooms::Rooms,
    texture::Texture,
};
use crate::{
    collide::{Aabb, Plane, Quad, QuadFlags, QuadSet, huge_pages},
    format::{
        FileError,
        environment::{Akev, QuadCollision, QuadRecord, QuadTexture},
        mesh::Pnta,
        primitive::{HIGH_BIT, Link},
    },
};

/// Twice what OniSplit can build (WO-5).
const MAX_QUADS: usize = 1 << 20;
/// The top byte of a quad's owner when it is a shut door.
const DOOR_OWNER: u32 = 3;
/// Retail levels keep smaller quads than this, but out of the octree.
const LEAST_DOUBLE_AREA: f32 = 0.01;
/// This many quads, or more than one in this many, are worth a warning as the level opens.
const MANY_UNLISTED: usize = 100;

pub struct Environment {
    pub quads: QuadSet,
    /// In step with `quads`.
    pub surfaces: Vec<Surface>,
    pub textures: Vec<Arc<Texture>>,
    /// QU-1: only the quads that the level's own octree lists collide.
    pub in_octree: FixedBitSet,
    /// Around those quads.
    pub bounds: Aabb,
    /// The quads of each script id.
    pub scripted: BTreeMap<i32, Vec<u32>>,
    /// The quads of each shut door, by its record's object id.
    pub door_quads: BTreeMap<u32, Vec<u32>>,
    pub rooms: Rooms,
    /// The AGDB.
    pub quad_names: Option<Handle>,
}

#[derive(Clone, Default)]
pub struct Surface {
    pub uvs: [Vec2; 4],
    /// Baked light, as 0xAARRGGBB.
    pub colours: [u32; 4],
    /// May be out of range, which draws a stand-in.
    pub texture: u16,
}

impl Default for Environment {
    fn default() -> Self {
        Self::from_quads(Vec::new())
    }
}

impl Environment {
    /// Bare geometry, all of it solid and none of it textured.
    pub fn from_quads(quads: Vec<Quad>) -> Self {
        let mut in_octree = FixedBitSet::with_capacity(quads.len());
        in_octree.insert_range(..);
        Self {
            surfaces: vec![Surface { colours: [u32::MAX; 4], ..Surface::default() }; quads.len()],
            bounds: bounds(&quads, &in_octree),
            quads: QuadSet::new(quads, |_| true),
            textures: Vec::new(),
            in_octree,
            scripted: BTreeMap::new(),
            door_quads: BTreeMap::new(),
            rooms: Rooms::default(),
            quad_names: None,
        }
    }

    #[cfg(any(test, feature = "bench", feature = "fuzz"))]
    pub fn read(archive: &super::Archive, entry: Entry) -> Result<Self, FileError> {
        Self::load(&mut Loader::new(archive), entry)
    }

    pub(super) fn load<'a>(loader: &mut Loader<'a>, entry: Entry<'a>) -> Result<Self, FileError> {
        let akev: Akev = entry.read()?;
        let pools = Pools {
            points: entry.need(akev.points, "PNTA")?.read()?,
            planes: Planes(entry.linked(akev.planes, "PLEA")?),
            uvs: entry.linked(akev.uvs, "TXCA")?,
        };
        let agqg = entry.need(akev.quads, "AGQG")?;
        let records: Vec<QuadRecord> = agqg.array()?;
        let collision: Vec<QuadCollision> = entry.linked(akev.quad_collision, "AGQC")?;
        let texture_indices: Vec<QuadTexture> = entry.linked(akev.quad_textures, "AGQR")?;
        let count = records.len();
        check_count("quads", count, MAX_QUADS).map_err(|cause| agqg.error(cause))?;
        if collision.len().min(texture_indices.len()) < count {
            return Err(
                entry.error(format!("its AGQC or AGQR has fewer entries than its {count} quads"))
            );
        }
        let (octree, in_octree) = Octree::load(entry.need(akev.octree, "AKOT")?, count)?;

        let (mut quads, mut surfaces) =
            (huge_pages::vec_with_capacity(count), Vec::with_capacity(count));
        let mut door_quads = BTreeMap::<u32, Vec<u32>>::new();
        for (index, record) in records.iter().enumerate() {
            let fail = |cause: String| agqg.error(format!("quad {index}: {cause}"));
            let mut quad = pools.quad(record, &collision[index], in_octree[index]).map_err(fail)?;
            if record.owner >> 24 == DOOR_OWNER {
                // UN-11: OniSplit flags them NoCollision, yet a locked door must block.
                quad.flags.remove(QuadFlags::NoCollision);
                door_quads.entry(record.owner & 0xFF_FFFF).or_default().push(index as u32);
            }
            quads.push(quad);
            surfaces.push(pools.surface(record, texture_indices[index].0).map_err(fail)?);
        }

        let mut scripted = BTreeMap::<i32, Vec<u32>>::new();
        let ids: Vec<i32> = entry.linked(akev.script_ids, "IDXA")?;
        for (quad, id) in entry.linked::<u32>(akev.scripted_quads, "IDXA")?.into_iter().zip(ids) {
            pick(&quads, quad, "scripted quad").map_err(|cause| entry.error(cause))?;
            scripted.entry(id).or_default().push(quad);
        }

        let txma = entry.need(akev.textures, "TXMA")?;
        let links = txma.array::<Link>()?;
        check_count("textures", links.len(), 1 << u16::BITS).map_err(|cause| txma.error(cause))?;
        let textures = links.into_iter().map(|link| loader.texture(txma, link));
        Ok(Self {
            textures: textures.collect(),
            rooms: Rooms::load(loader, entry, &akev, &pools.planes, &quads, octree)?,
            bounds: bounds(&quads, &in_octree),
            quads: QuadSet::new(quads, |index| in_octree[index]),
            surfaces,
            in_octree,
            scripted,
            door_quads,
            quad_names: provenance::find_names(entry, akev.quad_names, count),
        })
    }

    /// QU-1: the quads that a query with this mask can meet, with their indices.
    pub fn colliding(&self, mask: QuadFlags) -> Vec<(u32, &Quad)> {
        let listed = self.in_octree.ones().map(|index| (index as u32, &self.quads.all()[index]));
        listed.filter(|(_, quad)| !quad.flags.intersects(mask)).collect()
    }

    /// The quads that have an area and are flagged to collide, with their indices.
    pub fn meant_to_collide(&self) -> impl Iterator<Item = (usize, &Quad)> {
        self.quads.all().iter().enumerate().filter(|(_, quad)| {
            let [a, b, c, d] = quad.corners;
            !quad.flags.intersects(QuadFlags::NoCollision | QuadFlags::PORTALS)
                && (c - a).cross(d - b).length() > LEAST_DOUBLE_AREA
        })
    }

    /// Those of them that the octree lacks, although they lie inside the world.
    pub fn missing_from_octree(&self) -> impl Iterator<Item = (usize, &Quad)> {
        self.meant_to_collide()
            .filter(|&(index, quad)| !self.in_octree[index] && !reaches_outside_world(quad))
    }

    /// QU-1: with many quads missing from the octree, whatever else is seen here misleads.
    pub(super) fn octree_warning(&self) -> Option<String> {
        let (missing, total) =
            (self.missing_from_octree().count(), self.meant_to_collide().count());
        (missing >= MANY_UNLISTED || missing * MANY_UNLISTED > total).then(|| format!(
            "the octree lacks {missing} of the {total} solid quads, so nothing collides with them (QU-1); `onisim check` says where and why"
        ))
    }

    pub fn texture_name(&self, quad: u32) -> &str {
        let texture = self.textures.get(usize::from(self.surfaces[quad as usize].texture));
        texture.map_or("", |texture| &texture.name)
    }

    pub fn script_id(&self, quad: u32) -> Option<i32> {
        self.scripted.iter().find(|(_, quads)| quads.contains(&quad)).map(|(&id, _)| id)
    }
}

/// WO-1.
pub fn reaches_outside_world(quad: &Quad) -> bool {
    quad.corners.iter().any(|corner| corner.abs().max_element() > WORLD_LIMIT)
}

fn bounds(quads: &[Quad], listed: &FixedBitSet) -> Aabb {
    listed
        .ones()
        .map(|index| quads[index].bounds)
        .reduce(Aabb::union)
        .unwrap_or(Aabb::at(Vec3::ZERO))
}

pub struct Planes(pub Vec<[f32; 4]>);

impl Planes {
    /// Bit 31 of a reference negates the plane.
    pub fn get(&self, reference: u32) -> Result<Plane, String> {
        let stored = pick(&self.0, reference & !HIGH_BIT, "plane")?;
        check_numbers("its plane", stored)?;
        let sign = if reference & HIGH_BIT == 0 { 1.0 } else { -1.0 };
        // Adding zero turns −0 into 0, so that both spellings of a plane give the same bits.
        let [x, y, z, offset] = stored.map(|number| number * sign + 0.0);
        let normal = Vec3::new(x, y, z);
        if normal.length_squared() > 1.1 {
            return Err(format!("its plane's normal is {} long instead of 1", normal.length()));
        }
        Ok(Plane { normal, offset })
    }
}

/// The arrays that quads index into.
struct Pools {
    points: Pnta,
    planes: Planes,
    uvs: Vec<[f32; 2]>,
}

impl Pools {
    fn quad(
        &self,
        record: &QuadRecord,
        collision: &QuadCollision,
        collides: bool,
    ) -> Result<Quad, String> {
        let mut corners = [Vec3::ZERO; 4];
        for (corner, &index) in corners.iter_mut().zip(&record.points) {
            *corner = pick(&self.points.points, index, "point")?.0;
        }
        check_points("a corner", corners)?;
        let flags = QuadFlags::from_bits_retain(record.flags);
        let bounds = Aabb { min: collision.bounds.min.0, max: collision.bounds.max.0 };
        let stored =
            check_points("its box", [bounds.min, bounds.max]).and(self.planes.get(collision.plane));
        match stored {
            Ok(plane) => {
                Ok(Quad { plane, bounds: Aabb::between(bounds.min, bounds.max), flags, corners })
            }
            // Retail levels keep degenerate quads, but out of the octree.
            Err(_) if !collides => Ok(Quad::from_corners(corners, flags)),
            Err(cause) => Err(cause),
        }
    }

    fn surface(&self, record: &QuadRecord, texture: u16) -> Result<Surface, String> {
        let mut uvs = [Vec2::ZERO; 4];
        for (uv, &index) in uvs.iter_mut().zip(&record.uvs) {
            *uv = (*pick(&self.uvs, index, "texture coordinate")?).into();
        }
        Ok(Surface { uvs, colours: record.colours, texture })
    }
}
