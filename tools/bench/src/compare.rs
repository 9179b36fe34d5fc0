//! One workload on onisim and on each peer.

use std::path::Path;

use onisim::dev::bench::Index;

use crate::{
    jolt,
    measure::{Ticks, build_time, queries},
    ours::Ours,
    parry::Parry,
    rapier::{self, Rapier},
    report::{Report, median},
    scene::{SPHERE_RADIUS, Segment, Workload},
};

/// Engines may differ on a query that grazes an edge: on this share of them at most.
const GRAZING: f64 = 0.001;
/// In units.
const SAME_DISTANCE: f32 = 0.01;

/// Our time for each measure, in seconds.
#[derive(Default)]
pub struct Times(Vec<(&'static str, f64)>);

impl Times {
    pub fn of(&self, name: &str) -> f64 {
        self.0.iter().find(|time| time.0 == name).expect("it has been measured").1
    }
}

pub fn compare(work: &Workload, jolt: Option<&Path>, report: &mut Report) -> Times {
    eprintln!("== {} quads", work.quads.len());
    let mut times = Times::default();
    compare_queries(work, report, &mut times);
    compare_ticks(work, report, &mut times);

    let quads = &work.quads;
    let build = build_time(|| Index::new(quads));
    report.compare("build", "parry3d", build, build_time(Parry::builder(quads)));
    let heap = allocation_counter::measure(|| _ = Index::new(quads));
    report.figure("index_heap_mb", heap.bytes_max as f64 / 1e6);
    times.0.push(("build", build));

    for (name, theirs) in jolt.into_iter().flat_map(|program| jolt::run(program, work)) {
        report.compare(name, "jolt", times.of(name), theirs);
    }
    times
}

fn compare_queries(work: &Workload, report: &mut Report, times: &mut Times) {
    let (index, parry) = (Index::new(&work.quads), Parry::builder(&work.quads)());
    #[cfg(feature = "embree")]
    let embree = crate::embree::Embree::new(&work.quads);
    let ray = |s: &Segment| Some(index.ray(s.origin, s.direction * s.length)? * s.length);
    for (name, segments) in &work.rays {
        let (ours, theirs) = (queries(segments, ray), queries(segments, |s| parry.ray(s)));
        assert_agree(name, &ours.1, &theirs.1);
        report.compare(name, "parry3d", ours.0, theirs.0);
        #[cfg(feature = "embree")]
        {
            let theirs = queries(segments, |s| embree.cast(s));
            assert_agree(name, &ours.1, &theirs.1);
            report.compare(name, "embree", ours.0, theirs.0);
        }
        let hits = ours.1.iter().flatten().map(|&distance| distance.into());
        report.figure(&format!("{name}_median_hit"), median(hits.collect()));
        times.0.push((name, ours.0));
    }
    let sweep = |s: &Segment| index.sweep(s.origin, SPHERE_RADIUS, s.direction * s.length);
    let (ours, theirs) = (queries(&work.sweeps, sweep), queries(&work.sweeps, |s| parry.sweep(s)));
    assert_agree("sweep", &ours.1, &theirs.1);
    report.compare("sweep", "parry3d", ours.0, theirs.0);
    times.0.push(("sweep", ours.0));
}

fn compare_ticks(work: &Workload, report: &mut Report, times: &mut Times) {
    let [plain, posed] = [false, true].map(|are_posed| Ours::new(work, are_posed));
    let level = rapier::level(&work.quads);
    let [tick, posed, theirs] =
        Ticks::compare([&|| Box::new(plain.clone()), &|| Box::new(posed.clone()), &|| {
            Box::new(Rapier::new(level.clone(), &work.actors))
        }]);
    report.compare("tick", "rapier3d", tick.time(), theirs.time());
    report.figure("posed_tick_over_tick", posed.time() / tick.time());
    report.figure("tick_allocations", tick.allocations as f64);
    report.figure("share_of_bodies_displaced", tick.displaced);
    times.0.push(("tick", tick.time()));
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
