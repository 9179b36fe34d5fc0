//! The variables that scripts can set and read back, but that do nothing here.

use std::collections::BTreeMap;

use crate::bsl::{Type, Value};

#[derive(Clone, Default)]
pub struct InertVariables {
    values: BTreeMap<&'static str, Value>,
}

impl InertVariables {
    pub fn get(&self, name: &str, kind: Type) -> Value {
        self.values.get(name).cloned().unwrap_or_else(|| kind.zero())
    }

    pub fn set(&mut self, name: &'static str, kind: Type, value: &Value) -> Result<(), String> {
        self.values.insert(name, value.convert(kind)?);
        Ok(())
    }
}
