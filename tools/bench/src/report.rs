//! The figures of every run, and their medians.

use serde_json::{Map, Value, json};

#[derive(Default)]
pub struct Report {
    /// Ends the names of what is measured on any scene but the first.
    pub suffix: &'static str,
    /// A part of the JSON, a name in it, and each run's value.
    series: Vec<(&'static str, String, Vec<f64>)>,
}

impl Report {
    /// Times are in seconds. parry3d's and rapier3d's ratios are plain `ratios`.
    pub fn compare(&mut self, name: &str, peer: &str, ours: f64, theirs: f64) {
        let part = match peer {
            "embree" => "ratios_embree",
            "jolt" => "ratios_jolt",
            _ => "ratios",
        };
        eprintln!(
            "{name:<14} onisim {:>10.3} us   {peer:<8} {:>11.3} us {:>7.2}x",
            ours * 1e6,
            theirs * 1e6,
            theirs / ours
        );
        self.add(part, name, theirs / ours);
        if part == "ratios" {
            self.add("figures", &format!("{name}_us"), ours * 1e6);
        }
    }

    pub fn figure(&mut self, name: &str, value: f64) {
        eprintln!("{name}{}: {value:.3}", self.suffix);
        self.add("figures", name, value);
    }

    fn add(&mut self, part: &'static str, name: &str, value: f64) {
        let name = format!("{name}{}", self.suffix);
        match self.series.iter_mut().find(|known| known.0 == part && known.1 == name) {
            Some((_, _, values)) => values.push(value),
            None => self.series.push((part, name, vec![value])),
        }
    }

    pub fn medians(self) -> Value {
        let mut json = Value::Object(Map::new());
        for (part, name, values) in self.series {
            json[part][name] = json!(median(values));
        }
        json
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
