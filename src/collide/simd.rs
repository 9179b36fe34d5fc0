//! Which vector instructions are used. Every choice gives the same bits, since a lane only ever does
//! what scalar code would: nothing is fused, approximated, or summed across lanes.

use std::sync::OnceLock;

use fearless_simd::Level;

/// Of the widest vectors that are used.
pub const LANES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Instructions {
    Scalar,
    /// Those that every processor of its family has: SSE2, NEON or WebAssembly's.
    Baseline,
    /// AVX2, where the processor has it.
    Best,
}

static CHOSEN: OnceLock<Level> = OnceLock::new();

impl Instructions {
    /// For the whole process. It has no effect once anything has been computed.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self.level());
    }

    pub fn level(self) -> Level {
        match self {
            Self::Scalar => Level::fallback(),
            Self::Baseline => Level::baseline(),
            Self::Best => Level::new(),
        }
    }
}

#[inline(always)]
pub fn chosen() -> Level {
    *CHOSEN.get_or_init(|| Instructions::Best.level())
}

/// Runs an expression with the chosen instructions. All that it calls must be `#[inline(always)]` to
/// get them. It is `fearless_simd::dispatch!` for fewer levels, which keeps the build short.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {
        $crate::collide::simd::with_simd!($crate::collide::simd::chosen(), $simd => $work)
    };
    ($level:expr, $simd:ident => $work:expr) => {
        'done: {
            let level: fearless_simd::Level = $level;
            macro_rules! offer {
                ($token:expr) => {
                    if let Some($simd) = $token {
                        break 'done fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work);
                    }
                };
            }
            #[cfg(target_arch = "x86_64")]
            offer!(level.as_avx2());
            #[cfg(target_arch = "x86_64")]
            offer!(level.as_sse2());
            #[cfg(target_arch = "aarch64")]
            offer!(level.as_neon());
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            offer!(level.as_wasm_simd128());
            let $simd = fearless_simd::Fallback::new();
            $crate::collide::simd::out_of_line(|| $work)
        }
    };
}
pub(crate) use with_simd;

#[cold]
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The places of a mask's set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use std::any::type_name_of_val;

    use super::*;

    #[test]
    fn each_choice_runs_its_own_code() {
        let used =
            |choice: Instructions| with_simd!(choice.level(), simd => type_name_of_val(&simd));
        assert!(used(Instructions::Scalar).ends_with("Fallback"));
        #[cfg(target_arch = "x86_64")]
        {
            assert!(!used(Instructions::Baseline).ends_with("Fallback"));
            assert_eq!(
                used(Instructions::Best).ends_with("Avx2"),
                Level::new().as_avx2().is_some()
            );
        }
    }
}
