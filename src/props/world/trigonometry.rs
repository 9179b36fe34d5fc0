//! The C library's `sin`, `cos` and `acos`, replaced at link time by correctly rounded ones.
//!
//! Even with `enhanced-determinism`, rapier calls the system's for a hull's first faces, a body's
//! axes of inertia and a joint's limits. Systems differ there in the last bit, which is enough to
//! send a van another way within a tick. A crate cannot be handed other functions, so the linker is.
//! A replay under `tools/skewed-maths` fails if any other maths of the system's reaches a hash.

// Naming a symbol is all that is unsafe here: each has the signature and meaning that C gives it.
#![allow(unsafe_code)]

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

/// The compiler joins a `sin` and a `cos` of one angle into one call.
#[cfg(not(target_vendor = "apple"))]
mod joined {
    use std::mem::MaybeUninit as Out;

    #[unsafe(no_mangle)]
    extern "C" fn sincos(angle: f64, sine: &mut Out<f64>, cosine: &mut Out<f64>) {
        (*sine, *cosine) = <[_; 2]>::from(pxfm::f_sincos(angle)).map(Out::new).into();
    }

    /// MinGW has both in one object file, so a call of its own would bring in a second `sincos`.
    #[cfg(all(windows, target_env = "gnu"))]
    #[unsafe(no_mangle)]
    extern "C" fn sincosf(angle: f32, sine: &mut Out<f32>, cosine: &mut Out<f32>) {
        (*sine, *cosine) = <[_; 2]>::from(pxfm::f_sincosf(angle)).map(Out::new).into();
    }
}

#[cfg(target_vendor = "apple")]
mod joined {
    #[repr(C)]
    struct SineAndCosine(f64, f64);

    #[unsafe(no_mangle)]
    extern "C" fn __sincos_stret(angle: f64) -> SineAndCosine {
        let (sine, cosine) = pxfm::f_sincos(angle);
        SineAndCosine(sine, cosine)
    }
}
