//! Pushes the lab's bench toward a wall, and measures how far short of it Oni's physics stops it.

#![expect(clippy::disallowed_macros, reason = "a program of its own")]

use onisim::Simulation;

const BENCH: u16 = 146;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut lab = Simulation::open("lab")?;
    lab.run("chr_teleport 0 131; chr_facetoflag 0 131; chr_holdkey 0 forward 400")?;
    lab.step(400);

    let state = lab.state();
    let mut objects = state.objects.iter();
    let bench = objects.find(|object| object.script_id == Some(BENCH)).ok_or("no bench")?;
    println!("the bench is a sphere of radius {} at {:?}", bench.radius, bench.position);

    // A ray that starts inside the sphere would meet the bench itself.
    let [x, y, z] = bench.position;
    let start = z + bench.radius + 0.001;
    let wall = lab.cast_ray([x, y, start], [x, y, start + 100.0]).ok_or("no wall")?;
    println!("its sphere is {:.1} from the wall at {:?}", wall.distance, wall.point);

    println!("{}", lab.run(&format!("sim_why {BENCH}"))?.join("\n"));
    Ok(())
}
