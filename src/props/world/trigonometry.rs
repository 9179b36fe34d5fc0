//! The C library's `sin`, `cos` and `acos`, replaced at link time by those of the `libm` crate.
//!
//! Even with `enhanced-determinism`, rapier calls the system's for a hull's first faces, a body's
//! axes of inertia and a joint's limits. Systems differ there in the last bit, which is enough to
//! send a van another way within a tick. A crate cannot be handed other functions, so the linker is.
//! A replay under `tools/skewed-maths` fails if any other maths of the system's reaches a hash.
//!
//! `libm` is plain Rust that never calls the C library, so these cannot call themselves. A method
//! such as `f64::sin` would.

// Naming a symbol is all that is unsafe here: each has the signature and meaning that C gives it.
#![allow(unsafe_code)]

#[unsafe(no_mangle)]
extern "C" fn sin(angle: f64) -> f64 {
    libm::sin(angle)
}

#[unsafe(no_mangle)]
extern "C" fn cos(angle: f64) -> f64 {
    libm::cos(angle)
}

#[unsafe(no_mangle)]
extern "C" fn acos(cosine: f64) -> f64 {
    libm::acos(cosine)
}

/// The compiler joins a `sin` and a `cos` of one angle into one call, on some systems only. So
/// that must give the very bits of the two.
#[cfg(not(target_vendor = "apple"))]
mod joined {
    use std::mem::MaybeUninit as Out;

    #[unsafe(no_mangle)]
    extern "C" fn sincos(angle: f64, sine: &mut Out<f64>, cosine: &mut Out<f64>) {
        sine.write(libm::sin(angle));
        cosine.write(libm::cos(angle));
    }

    /// MinGW has both in one object file, so a call of its own would bring in a second `sincos`.
    #[cfg(all(windows, target_env = "gnu"))]
    #[unsafe(no_mangle)]
    extern "C" fn sincosf(angle: f32, sine: &mut Out<f32>, cosine: &mut Out<f32>) {
        sine.write(libm::sinf(angle));
        cosine.write(libm::cosf(angle));
    }
}

#[cfg(target_vendor = "apple")]
mod joined {
    #[repr(C)]
    struct SineAndCosine(f64, f64);

    #[unsafe(no_mangle)]
    extern "C" fn __sincos_stret(angle: f64) -> SineAndCosine {
        SineAndCosine(libm::sin(angle), libm::cos(angle))
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    #[test]
    #[allow(clippy::disallowed_methods, reason = "these are the calls that rapier makes")]
    fn the_standard_librarys_calls_are_answered_by_libm() {
        for step in -10_000..=10_000 {
            let cosine = f64::from(step) / 10_000.0;
            let angle = cosine * 7.0;
            let expected = (libm::sin(angle), libm::cos(angle));
            assert_eq!((black_box(angle).sin(), black_box(angle).cos()), expected);
            assert_eq!(black_box(angle).sin_cos(), expected);
            assert_eq!(black_box(cosine).acos(), libm::acos(cosine));
        }
    }
}
