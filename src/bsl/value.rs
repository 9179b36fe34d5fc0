//! BSL's values, and the conversions between them.

use std::{cmp::Ordering, fmt, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Type {
    Void,
    Bool,
    Int,
    Float,
    String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Void,
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(Arc<str>),
}

impl Type {
    pub fn zero(self) -> Value {
        match self {
            Self::Void => Value::Void,
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::String => Value::Text("".into()),
        }
    }
}

impl Value {
    /// A number, `true` or `false`; any other word is `None`.
    pub fn literal(word: &str) -> Option<Self> {
        let numeric = word
            .trim_start_matches(['-', '+'])
            .starts_with(|c: char| c.is_ascii_digit() || c == '.');
        match word {
            "true" => Some(Self::Bool(true)),
            "false" => Some(Self::Bool(false)),
            _ if numeric => {
                word.parse().map(Self::Int).ok().or_else(|| word.parse().map(Self::Float).ok())
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> Type {
        match self {
            Self::Void => Type::Void,
            Self::Bool(_) => Type::Bool,
            Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::String,
        }
    }

    pub fn number(&self) -> Result<f64, String> {
        match self {
            Self::Bool(value) => Ok(f64::from(*value)),
            Self::Int(value) => Ok(f64::from(*value)),
            Self::Float(value) => Ok(f64::from(*value)),
            Self::Text(text) => Err(format!("`{text}` is neither a number nor a variable")),
            Self::Void => Err("this gives no value".into()),
        }
    }

    pub fn is_true(&self) -> Result<bool, String> {
        Ok(self.number()? != 0.0)
    }

    /// A float stored in an int is truncated, and any number but 0 is true.
    pub fn convert(&self, to: Type) -> Result<Self, String> {
        Ok(match to {
            _ if self.kind() == to => self.clone(),
            Type::Void => Self::Void,
            Type::Bool => Self::Bool(self.is_true()?),
            Type::Int => Self::Int(self.number()? as i32),
            Type::Float => Self::Float(self.number()? as f32),
            Type::String => Self::Text(self.to_string().into()),
        })
    }

    /// Adds `other`, or subtracts it. Ints wrap at 32 bits.
    pub fn add(&self, other: &Self, subtract: bool) -> Result<Self, String> {
        let sum = self.number()? + if subtract { -other.number()? } else { other.number()? };
        let float = self.kind() == Type::Float || other.kind() == Type::Float;
        Ok(if float { Self::Float(sum as f32) } else { Self::Int(sum as i64 as i32) })
    }

    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>, String> {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) if a == b && a.contains(char::REPLACEMENT_CHARACTER) => {
                Err("these texts hold bytes that are not UTF-8, so they cannot be compared; save the script as UTF-8".into())
            }
            (Self::Text(a), Self::Text(b)) => Ok(Some(a.cmp(b))),
            _ => Ok(self.number()?.partial_cmp(&other.number()?)),
        }
    }

    /// As BSL that gives exactly this value.
    pub fn to_source(&self) -> Result<String, String> {
        match self {
            Self::Bool(value) => Ok(value.to_string()),
            Self::Int(value) => Ok(value.to_string()),
            Self::Float(value) if !value.is_finite() => Err(format!("BSL cannot hold {value}")),
            // Without a point it would be read as an int.
            Self::Float(value) if value.fract() == 0.0 => Ok(format!("{value}.0")),
            Self::Float(value) => Ok(value.to_string()),
            Self::Text(text) => super::quoted(text),
            Self::Void => Err("this gives no value".into()),
        }
    }

    /// As the game's console shows a variable.
    pub fn with_type(&self) -> String {
        match self {
            Self::Int(_) => format!("int32: {self}"),
            _ => format!("{}: {self}", self.kind()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => Ok(()),
            Self::Bool(value) => write!(f, "{}", u8::from(*value)),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:.6}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}
