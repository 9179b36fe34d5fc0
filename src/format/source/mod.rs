//! The text that modders give OniSplit: XML, COLLADA and OBJ.

pub mod collada;
mod model;
pub mod obj;
pub mod xml;

#[cfg(test)]
mod tests;

pub use self::model::{Model, Vertex};
