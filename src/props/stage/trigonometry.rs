//! The C library's `sin`, `cos` and `acos`, replaced at link time by correctly rounded ones.
//!
//! Even with `enhanced-determinism`, rapier calls the system's for a hull's first faces, a body's
//! axes of inertia and a joint's limits. Systems differ there in the last bit, which is enough to
//! send a van another way within a tick. A crate cannot be handed other functions, so the linker is.
//! `tools/skewed-maths` fails if anything else of the system's maths reaches a hash.

// Naming a symbol is all that is unsafe here: each has the signature and meaning that C gives it.
#![allow(unsafe_code)]

#[cfg(not(target_vendor = "apple"))]
use std::mem::MaybeUninit;

#[unsafe(no_mangle)]
extern "C" fn sin(angle: f64) -> f64 {
    pxfm::f_sin(angle)
}

#[unsafe(no_mangle)]
extern "C" fn cos(angle: f64) -> f64 {
    pxfm::f_cos(angle)
}

#[unsafe(no_mangle)]
extern "C" fn acos(cosine: f64) -> f64 {
    pxfm::f_acos(cosine)
}

/// The compiler joins a `sin` and a `cos` of one angle into a call of this.
#[cfg(not(target_vendor = "apple"))]
#[unsafe(no_mangle)]
extern "C" fn sincos(angle: f64, sine: &mut MaybeUninit<f64>, cosine: &mut MaybeUninit<f64>) {
    let both = pxfm::f_sincos(angle);
    sine.write(both.0);
    cosine.write(both.1);
}

#[cfg(target_vendor = "apple")]
#[repr(C)]
struct SineAndCosine(f64, f64);

/// Apple's `sincos`.
#[cfg(target_vendor = "apple")]
#[unsafe(no_mangle)]
extern "C" fn __sincos_stret(angle: f64) -> SineAndCosine {
    let (sine, cosine) = pxfm::f_sincos(angle);
    SineAndCosine(sine, cosine)
}
