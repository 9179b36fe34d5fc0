//! Jolt, by way of `jolt/bench.cpp`, which is handed the same workloads in a file.

use std::{io::Write, path::Path, process::Command};

use crate::scene::{Segment, Workload};

/// Each measure's name and time.
pub fn run(program: &Path, work: &Workload) -> Vec<(&'static str, f64)> {
    let segments = |all: &[Segment]| -> Vec<f32> {
        all.iter()
            .flat_map(|s| {
                s.origin.to_array().into_iter().chain(s.direction.to_array()).chain([s.length])
            })
            .collect()
    };
    let quads = work.quads.iter().flatten().flat_map(|p| p.to_array()).collect();
    let actors = work
        .actors
        .iter()
        .flat_map(|a| [a.start].into_iter().chain(a.orders))
        .flat_map(|p| p.to_array());
    // Six tables, each a little-endian count of floats and then the floats.
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let rays = work.rays.iter().map(|(_, rays)| segments(rays));
    for table in [quads].into_iter().chain(rays).chain([segments(&work.sweeps), actors.collect()]) {
        file.write_all(&(table.len() as u32).to_le_bytes()).unwrap();
        file.write_all(&Vec::from_iter(table.into_iter().flat_map(f32::to_le_bytes))).unwrap();
    }
    let output = Command::new(program).arg(file.path()).output().expect("Jolt's driver must run");
    let report = String::from_utf8_lossy(&output.stdout);
    let units = [
        ("build", 1e-3),
        ("short_ray", 1e-9),
        ("near_ray", 1e-9),
        ("long_ray", 1e-9),
        ("sweep", 1e-9),
        ("tick", 1e-6),
    ];
    let read = |(name, unit): (&'static str, f64)| {
        let after =
            report.split_once(&name.replace('_', " ")).expect("Jolt reports every measure").1;
        (name, after.split_whitespace().next().unwrap().parse::<f64>().unwrap() * unit)
    };
    units.map(read).into()
}
