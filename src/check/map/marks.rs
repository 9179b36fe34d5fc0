//! The findings on a plan, each with its number where there is room for that.

use glam::{IVec2, Vec2};

use super::ink;
use crate::{
    check::Severity,
    render::{
        Canvas,
        canvas::{Colour, LINE_HEIGHT, text_width},
    },
    sim::heading,
};

/// How far from its mark a number may be put, in pixels.
const LEADS: [f32; 4] = [8.0, 22.0, 38.0, 56.0];
/// A plan with more findings than this numbers only its errors and warnings.
const MOST_WITH_NOTES: usize = 30;
/// More numbers than this would hide the plan.
const MOST_NUMBERS: usize = 150;

pub struct Mark {
    pub at: Vec2,
    pub number: usize,
    pub severity: Severity,
}

/// Two corners, in pixels.
type Area = [IVec2; 2];

impl Mark {
    fn side(&self) -> i32 {
        if self.severity == Severity::Note { 5 } else { 9 }
    }

    fn area(&self) -> Area {
        [-1, 1].map(|sign| self.at.as_ivec2() + sign * (self.side() / 2 + 1))
    }

    /// The nearest place for its number that is on the plan and covers nothing.
    fn room_for_number(&self, plan: Area, taken: &[Area]) -> Option<Area> {
        let size = IVec2::new(text_width(&self.number.to_string()) + 4, LINE_HEIGHT);
        let ways = [90.0, 270.0, 0.0, 180.0, 45.0, 135.0, 225.0, 315.0].map(heading);
        let mut places = LEADS.into_iter().flat_map(|lead| {
            ways.map(|way| {
                let centre = self.at + Vec2::new(way.x, way.z) * (lead + size.as_vec2() / 2.0);
                let corner = centre.as_ivec2() - size / 2;
                [corner, corner + size]
            })
        });
        places.find(|&[low, high]| {
            (low.cmpge(plan[0]) & high.cmple(plan[1])).all()
                && !taken.iter().any(|other| (low.cmple(other[1]) & high.cmpge(other[0])).all())
        })
    }
}

/// `marks` are the most serious first, and those end up on top.
pub fn draw(canvas: &mut Canvas, plan: Area, marks: &[Mark]) {
    let is_numbered =
        |mark: &&Mark| mark.severity != Severity::Note || marks.len() <= MOST_WITH_NOTES;
    let numbered = Vec::from_iter(marks.iter().filter(is_numbered).take(MOST_NUMBERS));
    let mut taken = Vec::from_iter(numbered.iter().map(|mark| mark.area()));
    let mut labels = Vec::new();
    for mark in numbered {
        if let Some(area @ [low, high]) = mark.room_for_number(plan, &taken) {
            let nearest = mark.at.clamp(low.as_vec2(), high.as_vec2());
            ink::line(canvas, [mark.at, nearest], 1, Colour::BLACK);
            taken.push(area);
            labels.push((mark, area));
        }
    }
    for mark in marks.iter().rev() {
        ink::square(canvas, mark.at, mark.side() + 2, Colour::BLACK);
        ink::square(canvas, mark.at, mark.side(), ink::of_severity(mark.severity));
    }
    for (mark, [low, high]) in labels {
        canvas.fill(low.into(), (high - low).into(), ink::TEXT, 256);
        canvas.text([low.x + 2, low.y], &mark.number.to_string(), ink::of_severity(mark.severity));
    }
}
