//! A body's 19 parts, and where a set of rotations puts them (BD-2, PO-2).

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};

use crate::{
    collide::Sphere,
    format::{
        FileError,
        character::{Kin, Trbs, Trcm},
        primitive::{Element, Link, Vector},
    },
    level::{archive::Entry, check_numbers, check_points, loader::Loader, mesh::Mesh},
};

pub const PARTS: usize = 19;
pub const RIGHT_FIST: usize = 18;

pub struct Skeleton {
    /// The pelvis is the first.
    pub parts: [Part; PARTS],
    /// Each part but the pelvis, with its parent, which comes earlier.
    joints: Vec<(usize, usize)>,
}

pub struct Part {
    pub mesh: Arc<Mesh>,
    /// In its own space.
    pub sphere: Sphere,
    /// In its parent's space.
    origin: Vec3,
}

impl Skeleton {
    /// `textures` is a TRMA, whose textures replace the meshes' own.
    pub(super) fn read<'a>(
        loader: &mut Loader<'a>,
        bodies: Entry<'a>,
        textures: Option<Entry<'a>>,
    ) -> Result<Self, FileError> {
        let body = bodies.need(bodies.read::<Trbs>()?.finest, "TRCM")?;
        let trcm: Trcm = body.read()?;
        let meshes = body.need(trcm.meshes, "TRGA")?;
        let origins: [Vector; PARTS] = one_for_each_part(body.need(trcm.origins, "TRTA")?)?;
        check_points("a part's origin", origins.map(|it| it.0)).map_err(|it| bodies.error(it))?;
        let kin = one_for_each_part(body.need(trcm.kin, "TRIA")?)?;
        let skins: Vec<Link> = textures.map(Entry::short_array).transpose()?.unwrap_or_default();

        let mut parts = Vec::new();
        for (number, link) in one_for_each_part::<Link>(meshes)?.into_iter().enumerate() {
            let mut mesh = loader.mesh(meshes.need(link, "M3GM")?)?;
            if let Some((textures, &skin)) = textures.zip(skins.get(number)) {
                Arc::make_mut(&mut mesh).texture = loader.texture(textures, skin);
            }
            let (centre, radius) = (mesh.data.points.centre.0, mesh.data.points.radius);
            check_numbers("a part's sphere", &centre.extend(radius).to_array())
                .map_err(|cause| bodies.error(cause))?;
            let sphere = Sphere { centre, radius: radius.max(0.0) };
            parts.push(Part { mesh, sphere, origin: origins[number].0 });
        }
        Ok(Self {
            parts: parts.try_into().map_err(|_| bodies.error("it lacks a part"))?,
            joints: joints(&kin).map_err(|cause| bodies.error(cause))?,
        })
    }

    /// PO-2. `root` places the pelvis before its own rotation.
    pub fn matrices(&self, root: Affine3, rotations: &[Quat; PARTS]) -> [Affine3; PARTS] {
        let mut matrices = [root * Affine3::from_quat(rotations[0]); PARTS];
        for &(part, parent) in &self.joints {
            let own = Affine3::from_rotation_translation(rotations[part], self.parts[part].origin);
            matrices[part] = matrices[parent] * own;
        }
        matrices
    }
}

fn one_for_each_part<T: Element>(array: Entry) -> Result<[T; PARTS], FileError> {
    array.short_array()?.try_into().map_err(|items: Vec<T>| {
        array.error(format!("it has {} parts, and a body has {PARTS}", items.len()))
    })
}

/// BD-2: by child and sibling, from the pelvis.
fn joints(kin: &[Kin; PARTS]) -> Result<Vec<(usize, usize)>, String> {
    let mut joints = Vec::new();
    let mut waiting = vec![(usize::from(kin[0].first_child), 0)];
    while let Some((part, parent)) = waiting.pop() {
        if part == 0 {
            continue;
        }
        let links = kin.get(part).ok_or_else(|| format!("it names part {part}"))?;
        if joints.iter().any(|&(joined, _)| joined == part) {
            return Err(format!("its parts form a cycle at part {part}"));
        }
        joints.push((part, parent));
        waiting.extend([(links.next_sibling.into(), parent), (links.first_child.into(), part)]);
    }
    match PARTS - 1 - joints.len() {
        0 => Ok(joints),
        loose => Err(format!("{loose} of its parts are not joined to the pelvis")),
    }
}
