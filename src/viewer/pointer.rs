//! What the pointer does in the scene: naming, choosing, dragging and orbiting.

use egui::{CursorIcon, Id, PointerButton, Pos2, Response, Sense, Ui};
use glam::{Vec2, Vec3};

use super::{Viewer, shortcuts::Ray, workbench::Grip};
use crate::{
    document::edit::Field,
    game::message::{Message, Tone},
    level::WORLD_LIMIT,
    sim::{BodyId, Party, Strike},
};

/// A drag moves by multiples of this many units.
const SNAP: f32 = 0.5;
/// Near the horizon a small drag would otherwise send an object out of the world, in units.
const FURTHEST_DRAG: f32 = 1000.0;

/// The point of an object that is being dragged, and where the object then was.
#[derive(Clone, Copy)]
struct Hold {
    point: Vec3,
    origin: Vec3,
    is_vertical: bool,
}

impl Viewer<'_> {
    pub(super) fn point_in_scene(&mut self, ui: &mut Ui) {
        let covered = if self.console.is_shown() { self.console.height } else { 0.0 };
        let free = self.scene.with_min_y(self.scene.min.y + covered);
        let response = ui.interact(free, Id::new("scene"), Sense::CLICK | Sense::DRAG);
        self.pointer = ui.ctx().pointer_latest_pos().unwrap_or(self.pointer);
        let modifiers = ui.input(|input| input.modifiers);
        if response.clicked_by(PointerButton::Primary) {
            self.click(modifiers.command || modifiers.shift);
        } else if response.secondary_clicked() {
            self.name_what_is_aimed_at();
        }
        self.drag(ui, &response, modifiers.shift);

        let turn = if response.dragged_by(PointerButton::Secondary) {
            response.drag_delta()
        } else {
            egui::Vec2::ZERO
        };
        let zoom =
            if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        if turn != egui::Vec2::ZERO || zoom != 0.0 {
            self.bench.start_orbit(&self.session, false);
            if let Some(orbit) = &mut self.bench.orbit {
                orbit.turn(Vec2::new(turn.x, turn.y));
                orbit.zoom(zoom);
            }
        }
    }

    /// On an object it chooses that. Elsewhere it chooses none, or else takes the mouse.
    fn click(&mut self, adds: bool) {
        self.named_quad = None;
        match self.aim().and_then(|ray| self.object_on(ray)) {
            Some((index, _)) => {
                self.bench.choose(index, adds);
                self.bench.is_open = true;
            }
            None if adds || self.console.is_open() => {}
            None if !self.bench.chosen().is_empty() && !self.session.game().is_visiting() => {
                self.bench.choose_only([])
            }
            None => self.has_mouse = true,
        }
    }

    fn drag(&mut self, ui: &Ui, response: &Response, is_vertical: bool) {
        let id = Id::new("held object");
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = ui.input(|input| input.pointer.press_origin());
            let hold = pressed.and_then(|at| self.take_hold(at, is_vertical));
            ui.data_mut(|data| data.insert_temp(id, hold));
        }
        let hold = ui.data(|data| data.get_temp::<Option<Hold>>(id)).flatten();
        let Some((hold, ray)) =
            hold.zip(self.aim()).filter(|_| response.dragged_by(PointerButton::Primary))
        else {
            return;
        };
        // Esc has dropped the draft, and that ends the drag.
        if !response.drag_started() && self.bench.draft().is_none() {
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let Some(offset) = hold.offset_to(ray).or(response.drag_started().then_some(Vec3::ZERO))
        else {
            return;
        };
        let field = match self.bench.chosen() {
            [_] => Field::Position(((hold.origin + offset) * 1000.0).round() / 1000.0 + 0.0),
            _ => Field::Move(offset),
        };
        self.bench.sketch_edit(self.session.game(), field, Grip::Pointer);
    }

    fn take_hold(&mut self, at: Pos2, is_vertical: bool) -> Option<Hold> {
        let (index, point) = self.object_on(self.ray_through(at)?)?;
        if !self.bench.chosen().contains(&index) {
            self.bench.choose(index, false);
        }
        // It is moved from where it is seen, which may not be where it started.
        let game = self.session.game();
        let (entry, now) =
            (&game.level().objects[index], game.world().objects[index].body.position);
        let origin = if entry.is_pushable() { now } else { entry.position };
        Some(Hold { point, origin, is_vertical })
    }

    /// One that can be chosen, and where the ray meets it.
    fn object_on(&self, (from, to): Ray) -> Option<(usize, Vec3)> {
        let game = self.session.game();
        let Strike { other: Party::Body(BodyId::Object(index)), touch, .. } =
            game.first_seen(from, to)?
        else {
            return None;
        };
        (game.level().objects[index].is_object() && !game.is_visiting())
            .then_some((index, touch.point))
    }

    /// The ray under the pointer, or through the middle of the view if the mouse is held.
    pub(super) fn aim(&self) -> Option<Ray> {
        self.ray_through(if self.has_mouse { self.scene.center() } else { self.pointer })
    }

    fn ray_through(&self, at: Pos2) -> Option<Ray> {
        let (lens, share) = (self.lens.as_ref()?, (at - self.scene.min) / self.scene.size());
        let pixel = Vec2::new(share.x * lens.width as f32, share.y * lens.height as f32);
        Some((lens.camera.eye, lens.camera.eye + lens.ray(pixel) * WORLD_LIMIT))
    }

    pub(super) fn name_what_is_aimed_at(&mut self) {
        let (game, Some((from, to))) = (self.session.game(), self.aim()) else { return };
        let Some(party) = game.first_seen(from, to).map(|seen| seen.other) else { return };
        self.tell(Message { tone: Tone::Output, text: game.explain(party) });
        self.named_quad = if let Party::Quad(quad) = party { Some(quad) } else { None };
        if let Some((index, _)) = self.object_on((from, to)) {
            self.bench.choose(index, false);
        }
    }
}

impl Hold {
    /// In the level plane through the point, or along the upright line through it.
    fn offset_to(self, (from, to): Ray) -> Option<Vec3> {
        let way = (to - from).normalize();
        let normal = if self.is_vertical { (self.point - from).with_y(0.0) } else { Vec3::Y };
        let distance = (self.point - from).dot(normal) / way.dot(normal);
        let offset = from + way * distance - self.point;
        let offset = if self.is_vertical { Vec3::Y * offset.y } else { offset.with_y(0.0) };
        (distance > 0.0 && offset.length() < FURTHEST_DRAG)
            .then(|| (offset / SNAP).round() * SNAP + 0.0)
    }
}
