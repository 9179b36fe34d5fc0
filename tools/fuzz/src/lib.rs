//! What the fuzz targets share. `onisim::dev::fuzz` does the work.

use std::path::Path;

pub use onisim::dev::fuzz::{Target, run};

/// Puts the repository's own files in the target's corpus.
pub fn sow(target: Target) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target.to_string());
    std::fs::create_dir_all(&corpus).expect("a folder for the corpus");
    for (number, seed) in onisim::dev::fuzz::seeds(target).iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("room for the corpus");
    }
}

#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(init: $crate::sow($crate::Target::$name), |input: &[u8]| {
            $crate::run($crate::Target::$name, input);
        });
    };
}
