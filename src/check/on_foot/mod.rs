//! Storeys and flags that the player cannot walk to.

use super::{Finding, trial::Ground};

pub(super) fn check(_ground: &Ground) -> Vec<Finding> {
    Vec::new()
}
