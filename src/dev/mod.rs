//! What the benchmark and the fuzzer use. It is no part of the public API.

#[cfg(feature = "bench")]
pub mod bench;
#[cfg(any(test, feature = "fuzz"))]
#[allow(missing_docs)]
pub mod fuzz;
