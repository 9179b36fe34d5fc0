//! The retail-sized test level: opening it, drawing it, and playing in it for ten minutes.

use std::{fs, io, path::Path};

use flate2::read::GzDecoder;
use glam::{Vec3, vec3};
use onisim::{
    Simulation,
    dev::bench::{Viewer, level_zero_with_animations},
};

use crate::{Report, measure::best, parry::Parry};

const SIZE: [u32; 2] = [960, 540];
const FRAMES: usize = 40;
/// An eye and what it looks at.
const VIEWS: [(&str, Vec3, Vec3); 6] = [
    ("street", vec3(0.0, 20.0, 0.0), vec3(300.0, 20.0, 40.0)),
    ("street, across", vec3(0.0, 20.0, 0.0), vec3(300.0, 60.0, 300.0)),
    ("indoors", vec3(-470.0, 45.0, -470.0), vec3(-400.0, 40.0, -420.0)),
    ("indoors, low", vec3(-470.0, 15.0, -470.0), vec3(0.0, 15.0, -400.0)),
    ("indoors, top floor", vec3(-500.0, 180.0, -500.0), vec3(0.0, 120.0, 0.0)),
    ("rooftops", vec3(-600.0, 260.0, -600.0), vec3(0.0, 0.0, 0.0)),
];

pub fn run(report: &mut Report) -> io::Result<()> {
    let (data, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/city"), tempfile::tempdir()?);
    let [dat, raw] = ["level3_Final.dat", "level3_Final.raw"].map(|name| folder.path().join(name));
    io::copy(
        &mut GzDecoder::new(fs::File::open(data.join("level3_Final.dat.gz"))?),
        &mut fs::File::create(&dat)?,
    )?;
    fs::copy(data.join("level3_Final.raw"), &raw)?;

    let mut city = Viewer::open(&dat, SIZE).map_err(io::Error::other)?;
    let index = Parry::builder(&city.quads());
    let open = |ticks| {
        let mut simulation = Simulation::open(&dat).unwrap();
        simulation.step(ticks);
    };
    let least = best(5, || (fs::read(&dat), fs::read(&raw), index()));
    report.figure("open_over_read_and_parry_build", best(5, || open(1)) / least);
    for (name, ticks) in [("open_heap_mb", 1), ("ten_minutes_heap_mb", 36_000)] {
        report.figure(name, allocation_counter::measure(|| open(ticks)).bytes_max as f64 / 1e6);
    }

    let bare = best(20, || open(1));
    let level_zero = level_zero_with_animations(2000).ok_or(io::ErrorKind::InvalidData)?;
    for (name, bytes) in ["level0_Final.dat", "level0_Final.raw"].into_iter().zip(level_zero) {
        fs::write(folder.path().join(name), bytes)?;
    }
    report.figure("open_with_2000_animations_over_without", best(20, || open(1)) / bare);
    let mut posed = Simulation::open(&dat).map_err(io::Error::other)?;
    posed
        .run("chr_animate 0 copy_1999; sleep 1; sim_expect \"player.animation\" copy_1999")
        .map_err(io::Error::other)?;

    let mut fill = city.plain_fill();
    let plain = best(FRAMES * 3, || fill.draw(Vec3::ZERO, Vec3::Z));
    report.figure("plain_fill_ms", plain * 1e3);
    let mut worst: f64 = 0.0;
    for (name, eye, target) in VIEWS {
        let time = best(FRAMES, || city.draw(eye, target));
        report.figure(&format!("frame_ms ({name})"), time * 1e3);
        worst = worst.max(time);
    }
    report.figure("worst_frame_over_plain_fill", worst / plain);
    let with_overlays = VIEWS.map(|(_, eye, target)| {
        city.show_overlays(eye - Vec3::Y * 14.0);
        best(FRAMES, || city.draw(eye, target))
    });
    report.figure(
        "worst_frame_with_overlays_ms",
        with_overlays.into_iter().fold(0.0, f64::max) * 1e3,
    );
    Ok(())
}
