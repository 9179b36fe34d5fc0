//! The retail-sized test level: opening it, checking it, drawing it, and playing in it for ten minutes.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;
use glam::{Vec3, vec3};
use onisim::{
    Simulation,
    dev::bench::{Viewer, level_zero_with_animations, on_one_thread},
};
use tempfile::TempDir;

use crate::{measure::best, parry::Parry, report::Report, scene::Quad};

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

pub struct City {
    folder: TempDir,
    dat: PathBuf,
    raw: PathBuf,
}

impl City {
    pub fn unpack() -> io::Result<Self> {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/city");
        let folder = tempfile::tempdir()?;
        let [dat, raw] = ["level3_Final.dat", "level3_Final.raw"].map(|it| folder.path().join(it));
        let mut packed = GzDecoder::new(fs::File::open(data.join("level3_Final.dat.gz"))?);
        io::copy(&mut packed, &mut fs::File::create(&dat)?)?;
        fs::copy(data.join("level3_Final.raw"), &raw)?;
        Ok(Self { folder, dat, raw })
    }

    pub fn solid_quads(&self) -> io::Result<Vec<Quad>> {
        Ok(self.viewer()?.solid_quads())
    }

    pub fn measure(&self, report: &mut Report) -> io::Result<()> {
        self.measure_opening(report)?;
        self.measure_checking(report).map_err(io::Error::other)?;
        let (city, mut trials) = (self.viewer()?, 0);
        report.figure("check_with_walk_s", best(1, || trials = city.walk()));
        report.figure("walk_trials", trials as f64);
        measure_drawing(city, report);
        Ok(())
    }

    fn viewer(&self) -> io::Result<Viewer> {
        Viewer::open(&self.dat, SIZE).map_err(io::Error::other)
    }

    fn measure_opening(&self, report: &mut Report) -> io::Result<()> {
        let Self { folder, dat, raw } = self;
        let index = Parry::builder(&self.solid_quads()?);
        let open = |ticks| {
            let mut simulation = Simulation::open(dat).unwrap();
            simulation.step(ticks);
        };
        let least = best(5, || (fs::read(dat), fs::read(raw), index()));
        report.figure("open_over_read_and_parry_build", best(5, || open(1)) / least);
        for (name, ticks) in [("open_heap_mb", 1), ("ten_minutes_heap_mb", 36_000)] {
            report.figure(name, allocation_counter::measure(|| open(ticks)).bytes_max as f64 / 1e6);
        }

        let bare = best(20, || open(1));
        let level_zero = level_zero_with_animations(2000).ok_or(io::ErrorKind::InvalidData)?;
        let files = ["level0_Final.dat", "level0_Final.raw"].map(|name| folder.path().join(name));
        for (file, bytes) in files.iter().zip(level_zero) {
            fs::write(file, bytes)?;
        }
        report.figure("open_with_2000_animations_over_without", best(20, || open(1)) / bare);
        let mut posed = Simulation::open(dat).map_err(io::Error::other)?;
        posed
            .run("chr_animate 0 copy_1999; sleep 1; sim_expect \"player.animation\" copy_1999")
            .map_err(io::Error::other)?;

        files.iter().try_for_each(fs::remove_file)
    }

    /// By the console lines that the window's panels send.
    fn measure_checking(&self, report: &mut Report) -> Result<(), onisim::Error> {
        let (mut whole, mut again) = (f64::MAX, f64::MAX);
        for _ in 0..3 {
            let mut city = Simulation::open(&self.dat)?;
            whole = whole.min(best(1, || city.run("sim_check").unwrap()));
            city.run("sim_object 103 position -70 50 -470")?;
            again = again.min(best(1, || city.run("sim_check").unwrap()));
        }
        report.figure("check_ms", whole * 1e3);
        report.figure("check_over_check_after_an_edit", whole / again);
        Ok(())
    }
}

fn measure_drawing(mut city: Viewer, report: &mut Report) {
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
    let [.., (_, eye, target)] = VIEWS;
    let ratio = || {
        best(FRAMES, || city.draw(eye, target))
            / best(FRAMES * 3, || fill.draw(Vec3::ZERO, Vec3::Z))
    };
    report.figure("rooftops_over_plain_fill_on_one_thread", on_one_thread(ratio));
    let with_overlays = VIEWS.map(|(_, eye, target)| {
        city.show_overlays(eye - Vec3::Y * 14.0);
        best(FRAMES, || city.draw(eye, target))
    });
    report.figure(
        "worst_frame_with_overlays_ms",
        with_overlays.into_iter().fold(0.0, f64::max) * 1e3,
    );
}
