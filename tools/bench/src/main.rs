//! onisim beside general-purpose engines, on the same scenes in one run. See docs/performance.md.

mod city;
mod compare;
#[cfg(feature = "embree")]
mod embree;
mod jolt;
mod measure;
mod ours;
mod parry;
mod rapier;
mod report;
mod scene;

use std::{io, num::NonZeroU32, path::PathBuf};

use clap::Parser;

use self::{
    city::City,
    compare::compare,
    report::Report,
    scene::{Building, Streets, Workload},
};

/// Rooms along a side of the building, for 54,000 quads and for ten times that.
const SIDES: [usize; 2] = [15, 47];

#[derive(Parser)]
struct Options {
    /// Only the building of 54,000 quads.
    #[arg(long)]
    quick: bool,
    /// Only opening, checking and drawing the city.
    #[arg(long, conflicts_with = "quick")]
    city: bool,
    /// Measure everything this many times.
    #[arg(long, default_value = "1")]
    runs: NonZeroU32,
    /// Print the median of each figure as JSON. Each run's table is on standard error.
    #[arg(long)]
    json: bool,
    /// Jolt's driver, from `jolt/build`.
    #[arg(long)]
    jolt: Option<PathBuf>,
}

fn main() -> io::Result<()> {
    let (options, mut report) = (Options::parse(), Report::default());
    let city = City::unpack()?;
    let mut scenes = Vec::new();
    if !options.city {
        scenes.push(("", Workload::new(&Building::new(SIDES[0]))));
    }
    if !options.city && !options.quick {
        scenes.push(("_10x", Workload::new(&Building::new(SIDES[1]))));
        scenes.push(("_city", Workload::new(&Streets::new(city.solid_quads()?))));
    }
    for _ in 0..options.runs.get() {
        let mut times = Vec::new();
        for (suffix, work) in &scenes {
            report.suffix = suffix;
            times.push(compare(work, options.jolt.as_deref(), &mut report));
        }
        report.suffix = "";
        if let [small, large, _] = &times[..] {
            for name in ["tick", "build"] {
                report.figure(&format!("{name}_10x_over_1x"), large.of(name) / small.of(name));
            }
        }
        if !options.quick {
            city.measure(&mut report)?;
        }
    }
    if options.json {
        println!("{}", report.medians());
    }
    Ok(())
}
