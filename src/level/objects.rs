//! The OBOA entries in use, and the sphere and box that the game derives from each.

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};

use super::{
    animation::{Animation, unit_rotation},
    archive::{Entry, Target},
    check_count, check_numbers,
    loader::Loader,
    mesh::Mesh,
};
use crate::{
    collide::{Aabb, Plane},
    format::{
        FileError,
        object::{EnvpEntry, ObjectFlags, OboaEntry},
        primitive::Link,
        text::one_line,
    },
};

/// OB-13.
pub const NO_SCRIPT_ID: u16 = 65535;
/// OB-4, in units.
pub const SMALLEST_RADIUS: f32 = 1.0;

const MESHES_PER_OBJECT: usize = 256;
/// The vertices and strip indices of all of a level's objects, with a shared mesh counted each time.
const GEOMETRY_LIMIT: usize = 1 << 23;

/// BO-1.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    strum::FromRepr,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[repr(u32)]
pub enum PhysicsType {
    #[default]
    None,
    Static,
    Linear,
    Animated,
    Newton,
}

impl PhysicsType {
    /// By its name or its number.
    pub fn named(word: &str) -> Result<Self, String> {
        let found = word.parse().ok().or_else(|| Self::from_repr(word.parse().ok()?));
        found.ok_or_else(|| {
            format!("`{word}` is not None, Static, Linear, Animated, Newton or 0 to 4")
        })
    }

    pub fn moves_by_velocity(self) -> bool {
        matches!(self, Self::Linear | Self::Newton)
    }
}

/// How an object's radius is worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RadiusRule {
    /// The fix `mesh_radius`: the largest coordinate of the mesh as it is drawn, in place of OB-4.
    pub from_mesh: bool,
    /// UN-3: whether the entry's scale multiplies what OB-4 gives.
    pub is_scaled: bool,
}

impl RadiusRule {
    pub const ONI: Self = Self { from_mesh: false, is_scaled: false };
    pub const FROM_MESH: Self = Self { from_mesh: true, ..Self::ONI };

    /// What OB-4's result is multiplied by.
    pub fn factor(self, entry: &ObjectEntry) -> f32 {
        if self.is_scaled { entry.scale.abs() } else { 1.0 }
    }
}

#[derive(Clone, Debug)]
pub struct ObjectEntry {
    pub name: String,
    pub script_id: Option<u16>,
    pub physics_type: PhysicsType,
    pub flags: ObjectFlags,
    /// Its door's id, plus 0x1000 for a second leaf; 0 if it is no door.
    pub door: u32,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: f32,
    /// Places doors and local animations. It need not agree with the three fields above.
    pub transform: Affine3,
    pub meshes: Vec<Arc<Mesh>>,
    pub animation: Option<Arc<Animation>>,
    pub particles: Vec<EnvpEntry>,
    /// For an export: the entry as it was read, and the names of what it links to in vain.
    pub stored: OboaEntry,
    pub absent_links: Vec<String>,
}

impl Default for ObjectEntry {
    fn default() -> Self {
        Self {
            name: String::new(),
            script_id: None,
            physics_type: PhysicsType::None,
            flags: ObjectFlags::InUse,
            door: 0,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: 1.0,
            transform: Affine3::IDENTITY,
            meshes: Vec::new(),
            animation: None,
            particles: Vec::new(),
            stored: OboaEntry::spare(),
            absent_links: Vec::new(),
        }
    }
}

impl ObjectEntry {
    /// A new entry of type 4, named after its mesh.
    pub fn pushable(id: u16, mesh: Arc<Mesh>, position: Vec3) -> Self {
        Self {
            name: mesh.name.clone(),
            script_id: Some(id),
            physics_type: PhysicsType::Newton,
            position,
            meshes: vec![mesh],
            ..Self::default()
        }
    }

    /// What is left of a removed entry.
    pub fn vacant() -> Self {
        Self { flags: ObjectFlags::empty(), ..Self::default() }
    }

    /// Neither a door's leaf nor vacant.
    pub fn is_object(&self) -> bool {
        !self.is_door() && self.flags.contains(ObjectFlags::InUse)
    }

    /// Whether an edit has left it alone.
    pub fn is_same(&self, other: &Self) -> bool {
        let fields = |entry: &Self| {
            (
                entry.physics_type,
                entry.flags,
                entry.placement(),
                entry.animation.as_ref().map(Arc::as_ptr),
            )
        };
        fields(self) == fields(other) && self.has_meshes(&other.meshes)
    }

    /// Equal ones count too, since a rewind makes a rope's or a ragdoll's over again.
    pub fn has_meshes(&self, meshes: &[Arc<Mesh>]) -> bool {
        let is_same = |(a, b): (&Arc<Mesh>, &Arc<Mesh>)| Arc::ptr_eq(a, b) || a == b;
        self.meshes.len() == meshes.len() && self.meshes.iter().zip(meshes).all(is_same)
    }

    pub fn drawn_vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.meshes.iter().flat_map(|mesh| mesh.drawn_vertices())
    }

    pub fn is_door(&self) -> bool {
        self.door != 0
    }

    /// OB-2: an OBAN makes any entry type 3.
    pub fn body_type(&self) -> PhysicsType {
        if self.animation.is_some() { PhysicsType::Animated } else { self.physics_type }
    }

    pub fn is_pushable(&self) -> bool {
        self.body_type().moves_by_velocity() && !self.is_door()
    }

    /// Whether it falls, and a floor can hold it.
    pub fn falls(&self) -> bool {
        self.has_gravity() && self.collides()
    }

    pub fn has_gravity(&self) -> bool {
        self.is_pushable() && !self.flags.contains(ObjectFlags::NoGravity)
    }

    pub fn has_box(&self) -> bool {
        self.flags.contains(ObjectFlags::FaceCollision)
    }

    /// OB-1: a box overrides NoCollision.
    pub fn collides(&self) -> bool {
        self.has_box() || !self.flags.contains(ObjectFlags::NoCollision)
    }

    /// OB-2.
    pub fn placement(&self) -> Affine3 {
        let rotation = unit_rotation(self.rotation);
        Affine3::from_scale_rotation_translation(Vec3::splat(self.scale), rotation, self.position)
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.meshes.iter().flat_map(|mesh| mesh.vertices())
    }

    pub fn radius(&self, rule: RadiusRule) -> f32 {
        if rule.from_mesh {
            self.largest_coordinate() * self.scale.abs()
        } else {
            faulty_radius(self.vertices(), self.position) * rule.factor(self)
        }
    }

    /// Whether `sim_fit` has chosen its radius, by vertices that are in no triangle.
    pub fn is_fitted(&self) -> bool {
        self.vertices().count() > self.drawn_vertices().count()
    }

    /// That radius, even where OB-4 cannot give it. It is each coordinate of the last vertex.
    pub fn chosen_radius(&self) -> Option<f32> {
        let last = self.vertices().last().filter(|_| self.is_fitted())?.abs();
        (last.min_element() == last.max_element()).then_some(last.x)
    }

    /// How far the nearest vertex is in front of a plane; negative if it is behind.
    pub fn clearance(&self, matrix: &Affine3, plane: &Plane) -> Option<f32> {
        let distance = |vertex| plane.distance(matrix.transform_point3(vertex));
        self.drawn_vertices().map(distance).reduce(f32::min)
    }

    /// The gap under its mesh if a sphere of this radius held it on a level floor.
    pub fn level_hover(&self, matrix: &Affine3, radius: f32) -> f32 {
        let floor = Plane { normal: Vec3::Y, offset: radius - matrix.translation.y };
        self.clearance(matrix, &floor).unwrap_or(0.0)
    }

    /// Of what is drawn. OB-4 gives this at the origin, where its fault does not show.
    pub fn largest_coordinate(&self) -> f32 {
        faulty_radius(self.drawn_vertices(), Vec3::ZERO)
    }

    /// The box of what is drawn, turned and scaled, from its origin.
    pub fn extent(&self) -> Aabb {
        let turn = self.placement().matrix3;
        let bounds = Aabb::around(self.drawn_vertices().map(|vertex| turn * vertex));
        if bounds == Aabb::EMPTY { Aabb::at(Vec3::ZERO) } else { bounds }
    }

    /// How far its mesh or its sphere reaches from its origin, along any axis.
    pub fn reach(&self, rule: RadiusRule) -> f32 {
        let Aabb { min, max } = self.extent();
        max.max(-min).max_element().max(self.radius(rule))
    }

    /// The box of what is drawn, in mesh space.
    pub fn mesh_bounds(&self) -> Aabb {
        let boxes = self.meshes.iter().map(|mesh| mesh.stored_bounds());
        boxes.reduce(Aabb::union).unwrap_or(Aabb::at(Vec3::ZERO))
    }

    /// OB-5, in mesh space.
    pub fn collision_box(&self) -> Aabb {
        let mut bounds = self.mesh_bounds();
        for mesh in &self.meshes {
            if let ([normal], Some(first)) = (&mesh.data.face_normals[..], mesh.vertices().next()) {
                bounds.min.x = -normal.0.dot(first);
            }
        }
        bounds
    }

    /// How messages name it.
    pub fn label(&self) -> String {
        let name = one_line(&self.name);
        match self.script_id {
            Some(id) => format!("object {id} ({name})"),
            None => format!("object {name}"),
        }
    }

    pub fn check(&self) -> Result<(), String> {
        check_count("meshes", self.meshes.len(), MESHES_PER_OBJECT)?;
        check_numbers("its position", &self.position.to_array())?;
        check_numbers("its rotation", &self.rotation.to_array())?;
        check_numbers("its scale", &[self.scale])?;
        check_numbers("its matrix", &self.transform.to_cols_array())?;
        self.particles
            .iter()
            .try_for_each(|p| check_numbers("a particle", &p.transform.0.to_cols_array()))
    }
}

/// OB-4, fault included: the test mixes mesh space with world space, so away from the origin it
/// nearly always passes and the last coordinate wins.
pub fn faulty_radius(vertices: impl Iterator<Item = Vec3>, position: Vec3) -> f32 {
    let mut radius = -1e9_f32;
    for vertex in vertices {
        for axis in 0..3 {
            if (vertex[axis] - position[axis]).abs() > radius {
                radius = vertex[axis].abs();
            }
        }
    }
    radius.max(SMALLEST_RADIUS)
}

/// Entries can share a mesh, so a small file could otherwise make every frame take minutes.
pub fn check_total(objects: &[ObjectEntry]) -> Result<(), String> {
    let meshes = objects.iter().flat_map(|entry| &entry.meshes);
    let size = meshes.map(|mesh| mesh.data.points.points.len() + mesh.data.strips.len() + 1).sum();
    check_count("objects", objects.len(), u16::MAX.into())?;
    check_count("vertices and indices in its objects", size, GEOMETRY_LIMIT)
}

/// OniSplit writes "none" as either 65535 or −1.
pub fn script_id(stored: u32) -> Option<u16> {
    Some(stored as u16).filter(|&id| id != NO_SCRIPT_ID)
}

pub(super) fn load<'a>(
    loader: &mut Loader<'a>,
    level: Entry<'a>,
    link: Link,
) -> Result<Vec<ObjectEntry>, FileError> {
    let Some(oboa) = loader.optional(level, link, "OBOA")? else { return Ok(Vec::new()) };
    let mut objects = Vec::new();
    for (slot, record) in oboa.short_array::<OboaEntry>()?.iter().enumerate() {
        if !record.flags.contains(ObjectFlags::InUse) {
            continue;
        }
        let fail = |cause: String| oboa.error(format!("entry {slot} ({}): {cause}", record.name));
        let (mut meshes, mut absent_links) = (Vec::new(), Vec::new());
        let mut note_absent = |from: Entry, link| {
            if let Ok(Target::Absent(name)) = from.resolve(link) {
                absent_links.push(name.to_owned());
            }
        };
        note_absent(oboa, record.animation);
        if let Some(list) = loader.optional(oboa, record.meshes, "M3GA")? {
            for link in list.array::<Link>()? {
                note_absent(list, link);
                if let Some(mesh) = loader.optional(list, link, "M3GM")? {
                    meshes.push(loader.mesh(mesh)?);
                }
            }
        }
        let animation = loader.optional(oboa, record.animation, "OBAN")?;
        let particles = loader.optional(oboa, record.particles, "ENVP")?;
        let object = ObjectEntry {
            name: record.name.to_string(),
            script_id: script_id(record.script_id),
            physics_type: PhysicsType::from_repr(record.physics_type).ok_or_else(|| {
                fail(format!("its physics type is {}, not 0 to 4", record.physics_type))
            })?,
            flags: record.flags,
            door: record.door,
            position: record.position.0,
            rotation: record.rotation.0,
            scale: record.scale,
            transform: record.transform.0,
            meshes,
            animation: animation.map(Animation::load).transpose()?.map(Arc::new),
            particles: particles.map(Entry::short_array).transpose()?.unwrap_or_default(),
            stored: record.clone(),
            absent_links,
        };
        object.check().map_err(fail)?;
        objects.push(object);
    }
    check_total(&objects).map_err(|cause| oboa.error(cause))?;
    Ok(objects)
}

/// Reads the entries outside the loading of a level.
pub fn read(
    archive: &super::Archive,
    level: Entry,
    link: Link,
) -> Result<Vec<ObjectEntry>, FileError> {
    load(&mut Loader::new(archive), level, link)
}
