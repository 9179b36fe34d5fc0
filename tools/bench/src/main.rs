//! onisim beside general-purpose engines, on one scene in one run. See docs/performance.md.

mod city;
#[cfg(feature = "embree")]
mod embree;
mod jolt;
mod measure;
mod ours;
mod parry;
mod rapier;
mod scene;

use std::{io, path::PathBuf};

use clap::Parser;
use onisim::dev::bench::Index;
use serde_json::{Map, Value, json};

use self::{
    measure::{Ticks, best, queries},
    ours::Ours,
    parry::Parry,
    rapier::Rapier,
    scene::{Actor, SPHERE_RADIUS, Scene, Segment},
};

/// Rooms along a side of the building, for 54,000 quads and for ten times that.
const SIDES: [usize; 2] = [15, 47];
/// Engines may differ on a query that grazes an edge: on this share of them at most.
const GRAZING: f64 = 0.001;
/// In units.
const SAME_DISTANCE: f32 = 0.01;

#[derive(Parser)]
struct Options {
    /// Only the level of 54,000 quads.
    #[arg(long)]
    quick: bool,
    /// Only opening and drawing the city.
    #[arg(long, conflicts_with = "quick")]
    city: bool,
    /// Print the figures as JSON too. The table is on standard error.
    #[arg(long)]
    json: bool,
    /// Jolt's driver, from `jolt/build`.
    #[arg(long)]
    jolt: Option<PathBuf>,
}

struct Workload {
    scene: Scene,
    short_rays: Vec<Segment>,
    long_rays: Vec<Segment>,
    sweeps: Vec<Segment>,
    actors: Vec<Actor>,
}

#[derive(Default)]
struct Report {
    /// Ends the names of what is measured on the larger level.
    suffix: &'static str,
    ratios: Map<String, Value>,
    figures: Map<String, Value>,
}

impl Report {
    fn compare(&mut self, name: &str, peer: &str, ours: f64, theirs: f64) {
        let (ratio, name) = (theirs / ours, format!("{name}{}", self.suffix));
        eprintln!(
            "{name:<14} onisim {:>10.3} us   {peer:<8} {:>11.3} us {ratio:>7.2}x",
            ours * 1e6,
            theirs * 1e6
        );
        if self.suffix.is_empty() && ["parry3d", "rapier3d"].contains(&peer) {
            self.ratios.insert(name, ratio.into());
        } else {
            self.figures.insert(format!("{name}_ratio_{peer}"), ratio.into());
        }
    }

    fn figure(&mut self, name: &str, value: f64) {
        eprintln!("{name}{}: {value:.3}", self.suffix);
        self.figures.insert(format!("{name}{}", self.suffix), value.into());
    }
}

/// A sweep of Oni's gives contacts and no time of impact, so only whether it hits is compared.
fn assert_agree(name: &str, ours: &[Option<f32>], theirs: &[Option<f32>]) {
    let differ = |pair: &(&Option<f32>, &Option<f32>)| match pair {
        (Some(a), Some(b)) => name != "sweep" && (a - b).abs() > SAME_DISTANCE,
        (a, b) => a.is_some() != b.is_some(),
    };
    let differing = ours.iter().zip(theirs).filter(differ).count();
    eprintln!("{name}: {differing} of {} answers differ", ours.len());
    assert!(differing as f64 <= ours.len() as f64 * GRAZING, "the engines disagree on {name}");
}

/// Returns our time for each measure.
fn compare(work: &Workload, report: &mut Report) -> Vec<(&'static str, f64)> {
    let quads = &work.scene.quads;
    eprintln!("== {} quads", quads.len());
    let (index, new_parry) = (Index::new(quads), Parry::builder(quads));
    let parry = new_parry();
    let mut times = Vec::new();
    let ray = |s: &Segment| Some(index.ray(s.origin, s.direction * s.length)? * s.length);
    let sweep = |s: &Segment| index.sweep(s.origin, SPHERE_RADIUS, s.direction * s.length);
    let rays = [("short_ray", &work.short_rays), ("long_ray", &work.long_rays)];
    for (name, segments) in rays {
        let (ours, theirs) = (queries(segments, ray), queries(segments, |s| parry.ray(s)));
        assert_agree(name, &ours.1, &theirs.1);
        report.compare(name, "parry3d", ours.0, theirs.0);
        times.push((name, ours.0));
        #[cfg(feature = "embree")]
        {
            let embree = embree::Embree::new(quads);
            let theirs = queries(segments, |s| embree.cast(s));
            assert_agree(name, &ours.1, &theirs.1);
            report.compare(name, "embree", ours.0, theirs.0);
        }
    }
    let (ours, theirs) = (queries(&work.sweeps, sweep), queries(&work.sweeps, |s| parry.sweep(s)));
    assert_agree("sweep", &ours.1, &theirs.1);
    report.compare("sweep", "parry3d", ours.0, theirs.0);

    let (start, level) = (Ours::new(&work.scene, &work.actors), rapier::level(quads));
    let [tick, theirs] =
        Ticks::compare(|| start.clone(), || Rapier::new(level.clone(), &work.actors));
    report.compare("tick", "rapier3d", tick.time(), theirs.time());
    report.figure("tick_allocations", tick.allocations as f64);
    report.figure("share_of_bodies_displaced", tick.displaced);

    let build = best(5, || Index::new(quads));
    report.compare("build", "parry3d", build, best(5, new_parry));
    report.figure(
        "index_heap_mb",
        allocation_counter::measure(|| _ = Index::new(quads)).bytes_max as f64 / 1e6,
    );
    times.extend([("sweep", ours.0), ("tick", tick.time()), ("build", build)]);
    times
}

fn main() -> io::Result<()> {
    let (options, mut report) = (Options::parse(), Report::default());
    let sizes = if options.city {
        0
    } else if options.quick {
        1
    } else {
        SIDES.len()
    };
    let mut tick_times = Vec::new();
    for (side, suffix) in SIDES.into_iter().zip(["", "_10x"]).take(sizes) {
        let scene = Scene::new(side);
        let work = Workload {
            short_rays: scene.short_rays(),
            long_rays: scene.long_rays(),
            sweeps: scene.sweeps(),
            actors: scene.actors(),
            scene,
        };
        report.suffix = suffix;
        let times = compare(&work, &mut report);
        let ours = |name| times.iter().find(|time| time.0 == name).unwrap().1;
        for (name, theirs) in options.jolt.iter().flat_map(|program| jolt::run(program, &work)) {
            report.compare(name, "jolt", ours(name), theirs);
        }
        tick_times.push(ours("tick"));
    }
    report.suffix = "";
    if let [small, large] = tick_times[..] {
        report.figure("tick_10x_over_1x", large / small);
    }
    if !options.quick {
        city::run(&mut report)?;
    }
    if options.json {
        println!("{}", json!({ "ratios": report.ratios, "figures": report.figures }));
    }
    Ok(())
}
