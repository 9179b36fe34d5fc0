//! Which numbers are safe to compute with.

/// The largest size of any number in a file or a command. Retail levels park unused points at
/// half of it.
pub const NUMBER_LIMIT: f32 = 4_194_304.0;

/// Refuses NaN, infinities and numbers large enough to overflow later arithmetic.
pub fn check_numbers(what: &str, numbers: &[f32]) -> Result<(), String> {
    match numbers.iter().find(|number| number.is_nan() || number.abs() > NUMBER_LIMIT) {
        Some(bad) => {
            Err(format!("{what} holds {bad:e}, which is not a number within ±{NUMBER_LIMIT}"))
        }
        None => Ok(()),
    }
}
