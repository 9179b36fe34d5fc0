//! The variables that scripts can set and read back, but that do nothing here.

use std::collections::BTreeMap;

use crate::bsl::{Type, Value};

#[derive(Clone, Default)]
pub struct InertVariables {
    values: BTreeMap<&'static str, Value>,
    save_point: i32,
}

impl InertVariables {
    pub fn get(&self, name: &str, kind: Type) -> Value {
        self.values.get(name).cloned().unwrap_or_else(|| kind.zero())
    }

    pub fn set(&mut self, name: &'static str, kind: Type, value: &Value) -> Result<(), String> {
        self.values.insert(name, value.convert(kind)?);
        Ok(())
    }

    pub fn save_point(&self) -> i32 {
        self.save_point
    }

    pub fn set_save_point(&mut self, number: i32) {
        self.save_point = number;
    }

    /// Only the save point outlasts a restart.
    pub fn after_restart(&self) -> Self {
        Self { save_point: self.save_point, ..Self::default() }
    }
}
