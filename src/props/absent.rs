//! The prop world of a build without the `props` feature. Nothing can make one.

use glam::Vec3;

use super::{Reading, Rigging};
use crate::{
    document::edit::solid::Piece,
    level::Level,
    sim::{Digest, Event, Keys, World},
};

#[derive(Clone)]
pub enum PropWorld {}

impl PropWorld {
    pub fn step(&mut self, _: &Level, _: &mut World, _: &[Event], _: Keys) {
        match *self {}
    }

    pub fn push(&mut self, _: &World, _: usize, _: Vec3) -> bool {
        match *self {}
    }

    pub fn explode(&mut self, _: &World, _: Vec3, _: f32, _: f32) -> usize {
        match *self {}
    }

    pub fn digest(&self, _: &mut Digest) {
        match *self {}
    }

    pub fn readings(&self, _: &World) -> Vec<Reading> {
        match *self {}
    }

    pub fn rigging(&self, _: &World) -> Rigging {
        match *self {}
    }

    pub fn cloths(&self) -> Vec<Piece> {
        match *self {}
    }
}
