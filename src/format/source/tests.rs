//! Each expectation follows from what OniSplit is known to do; `tests/cli/real` asks OniSplit itself.

use glam::{Vec3, vec3};

use super::{Model, collada, obj};
use crate::testing::assert_mentions;

const TRIANGLE: &str = "v 1 0 0\nv 0 1 0\nv 0 0 1\n";

fn from_obj(text: &str) -> Result<Model, String> {
    let library = |name: &str| {
        (name == "sub/a.mtl")
            .then(|| "newmtl x\nmap_Kd no.png\nnewmtl m\nmap_Kd maps\\yes.png".into())
    };
    obj::read("a.obj", text, library).map_err(|error| error.to_string())
}

fn positions(model: &Model) -> Vec<Vec3> {
    model.vertices.iter().map(|vertex| vertex.position).collect()
}

/// Six points, the first being (1, 2, 3).
fn geometry(id: &str, asset: &str, group: &str) -> String {
    format!(
        "<geometry id='{id}'>{asset}<mesh><source id='{id}p'><float_array>1 2 3 4 0 0 0 5 0 0 0 6 7 0 0 0 8 0</float_array>\
         <technique_common><accessor stride='3'/></technique_common></source>\
         <vertices><input semantic='POSITION' source='#{id}p'/></vertices>{group}</mesh></geometry>"
    )
}

fn group(kind: &str, inside: &str) -> String {
    format!("<{kind}><input semantic='VERTEX' offset='0'/>{inside}</{kind}>")
}

fn from_dae(geometries: &str, nodes: &str) -> Result<Model, String> {
    let text = format!(
        "<COLLADA version='1.4.1'><asset><unit meter='0.1'/></asset><library_geometries>{geometries}</library_geometries>\
         <library_visual_scenes><visual_scene>{nodes}</visual_scene></library_visual_scenes></COLLADA>"
    );
    collada::read("a.dae", &text).map_err(|error| error.to_string())
}

fn node(id: &str, inside: &str) -> String {
    format!("<node><instance_geometry url='#{id}'/>{inside}</node>")
}

fn one_geometry(asset: &str, group: &str) -> Result<Model, String> {
    from_dae(&geometry("a", asset, group), &node("a", ""))
}

#[test]
fn vertices_of_equal_value_are_one_and_come_in_order_of_first_use() {
    let model = from_obj(&format!("{TRIANGLE}v -0 0 1.0\nv 5 5 5\nf 3 1 2\nf 4 -1 1")).unwrap();
    assert_eq!(positions(&model), [Vec3::Z, Vec3::X, Vec3::Y, Vec3::splat(5.0)]);
    assert_eq!((model.triangles, model.warnings), (vec![[0, 1, 2], [0, 3, 1]], vec![]));
    let seams = format!("{TRIANGLE}vt 0 0\nvt 0 0\nvt 1 0\nf 1/1 2/1 3/1\nf 1/2 2/2 3/3");
    assert_eq!(from_obj(&seams).unwrap().triangles, [[0, 1, 2], [0, 1, 3]]);
}

#[test]
fn a_polygon_across_the_origin_is_split_inside_out_or_dropped() {
    let plank = "v 9 0 1\nv 9 0 -1\nv -9 0 -1\nv -9 0 1\nv 0 0 2\n";
    let quad = from_obj(&format!("{plank}f 1 2 3 4")).unwrap();
    assert_eq!(positions(&quad)[0], vec3(9.0, 0.0, -1.0));
    assert_eq!(quad.triangles, [[0, 1, 2], [3, 2, 0]]);
    assert_mentions(&quad.warnings[0], &["1 quads inside out"]);
    let pentagon = from_obj(&format!("{plank}f 1 2 3 4 5\nf 1 2 5")).unwrap();
    assert_eq!(pentagon.triangles.len(), 1);
    assert_mentions(&pentagon.warnings[0], &["1 polygons", "drops"]);
    let aside = from_obj("v 1 0 1\nv 2 0 1\nv 3 0 2\nv 2 0 3\nv 1 0 2\nf 1 2 3 4 5").unwrap();
    assert_eq!((aside.triangles, aside.warnings), (vec![[0, 1, 2], [0, 2, 3], [0, 3, 4]], vec![]));
}

#[test]
fn an_obj_that_onisplit_stops_at_is_shown_with_the_line() {
    for (rest, warning) in [
        ("usemtl\nf 1 2 3", "`usemtl` without a name in line 4"),
        ("o \nf 1 2 3", "`o` without a name in line 4"),
        ("f 1 2 3\nusemtl a\nf 3 2 1", "second material, in line 6"),
        ("vn 0 1 0\nf 1//1 2//1 3", "without a `vn` in line 5"),
        ("vt 0.5\nf 1/1 2/1 3/1", "short `vt` in line 4"),
        ("F 1 2 3", "passes over the `F` in line 4"),
    ] {
        assert_mentions(
            &from_obj(&format!("{TRIANGLE}{rest}")).unwrap().warnings.concat(),
            &[warning],
        );
    }
    let unused = format!("{TRIANGLE}usemtl a\nusemtl b\nf 1/9 2/9 3/9\nusemtl c");
    assert!(from_obj(&unused).unwrap().warnings.is_empty());
}

#[test]
fn an_obj_that_cannot_be_read_is_refused_with_the_cause() {
    for (rest, cause) in [
        ("v 2,5 0 0", "line 4: `2,5` has a decimal comma"),
        ("v 1 2", "line 4: a vertex needs three"),
        ("f 1 2 4", "line 4: it names vertex 4, but 3 come before it"),
        ("f 1 2 -4", "it names vertex -4"),
        ("f 1 2 \\\n3", "join the lines"),
        ("l 1 2", "it has no faces"),
    ] {
        assert_mentions(&from_obj(&format!("{TRIANGLE}{rest}")).unwrap_err(), &[cause]);
    }
}

#[test]
fn the_image_is_that_of_the_material_in_use_and_is_found_from_its_library() {
    let model = from_obj(&format!("mtllib sub/a\nusemtl m\n{TRIANGLE}f 1 2 3")).unwrap();
    assert_eq!(model.image.unwrap(), "sub/maps/yes.png");
}

#[test]
fn the_last_unit_and_axis_hold_for_the_whole_file() {
    for (asset, first) in [
        ("", vec3(1.0, 2.0, 3.0)),
        ("<asset><unit meter='1'/><up_axis>Z_UP</up_axis></asset>", vec3(10.0, 30.0, -20.0)),
        ("<asset><up_axis>X_UP</up_axis></asset>", vec3(-3.0, 1.0, 2.0)),
        ("<extra><asset><unit meter='1'/></asset></extra>", vec3(1.0, 2.0, 3.0)),
    ] {
        let model = one_geometry(asset, &group("triangles", "<p>0 1 2</p>")).unwrap();
        assert_eq!(positions(&model)[0], first, "{asset}");
    }
}

#[test]
fn only_the_first_geometry_of_each_top_level_node_counts() {
    let [a, b] = [("a", "0 1 2"), ("b", "3 4 5")]
        .map(|(id, indices)| geometry(id, "", &group("triangles", &format!("<p>{indices}</p>"))));
    for (nodes, triangles, warning) in [
        (node("a", &node("b", "")), 1, "`b` is left out"),
        (node("a", "<instance_geometry url='#b'/>"), 1, "`b` is left out"),
        (node("a", "") + &node("b", ""), 2, "one for each of its 2 nodes"),
        (format!("<node>{}</node>", node("a", "")), 2, "writes no file"),
    ] {
        let model = from_dae(&format!("{a}{b}"), &nodes).unwrap();
        assert_eq!(model.triangles.len(), triangles, "{nodes}");
        assert_mentions(&model.warnings.concat(), &[warning]);
    }
}

#[test]
fn strips_and_fans_are_taken_three_corners_at_a_time() {
    for kind in ["tristrips", "trifans"] {
        let model = one_geometry("", &group(kind, "<p>0 1 2 3</p><p>4 5</p>")).unwrap();
        assert_eq!(model.triangles, [[0, 1, 2], [3, 4, 5]]);
        assert_mentions(&model.warnings[0], &[kind, "triangles"]);
        let refusal = one_geometry("", &group(kind, "<p>0 1 2 3</p>")).unwrap_err();
        assert_mentions(&refusal, &[kind, "stops at these 4"]);
    }
}

#[test]
fn a_collada_file_that_onisplit_trips_on_is_told_why() {
    let triangle = group("triangles", "<p>0 1 2</p>");
    for (other, warning) in
        [(&triangle, "second material of `a`"), (&group("lines", "<p>0 1</p>"), "loose edges")]
    {
        let model = one_geometry("", &format!("{triangle}{other}")).unwrap();
        assert_mentions(&model.warnings.concat(), &["OniSplit stops", warning]);
    }
    let lit =
        one_geometry("<light><technique_common><point/></technique_common></light>", &triangle);
    assert_mentions(&lit.unwrap().warnings.concat(), &["OniSplit stops at a point light"]);
    let spaced = one_geometry("<asset><up_axis> Z_UP</up_axis></asset>", &triangle);
    assert_mentions(&spaced.unwrap().warnings.concat(), &["exactly Z_UP"]);
    let tangents =
        group("triangles", "<input semantic='TEXTANGENT' offset='1'/><p>0 0 1 0 2 0</p>");
    assert_mentions(&one_geometry("", &tangents).unwrap_err(), &["TEXTANGENT", "scrambles"]);
    let short = group("polylist", "<vcount>4</vcount><p>0 1 2</p>");
    assert_mentions(&one_geometry("", &short).unwrap_err(), &["too short"]);
}
