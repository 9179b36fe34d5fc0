//! How much a mesh's radius depends on its place (OB-4).

use glam::vec3;

use crate::level::objects::{ObjectEntry, RadiusRule, faulty_radius};

/// The least and the greatest among some places. The rule tests z last, and that test passes wherever
/// z is over twice the largest coordinate, so only places nearer the plane z = 0 can differ.
pub fn of_radius(entry: &ObjectEntry, rule: RadiusRule) -> [f32; 2] {
    let usual = entry.radius(rule);
    if rule.from_mesh {
        return [usual; 2];
    }
    let (vertices, reach) = (Vec::from_iter(entry.vertices()), entry.largest_coordinate());
    let far = 4.0 * reach;
    let mut range = [usual; 2];
    for z in (-8..=8).map(|step| step as f32 * reach / 4.0) {
        for x in [0.0, -reach, reach, far] {
            for y in [0.0, reach, far] {
                let radius =
                    faulty_radius(vertices.iter().copied(), vec3(x, y, z)) * rule.factor(entry);
                range = [range[0].min(radius), range[1].max(radius)];
            }
        }
    }
    range
}
