//! What `tools/bench` times: the real index, tick and renderer, on scenes of its own making.

mod animations;
mod crowd;

use std::{path::Path, sync::Arc};

use glam::{Vec2, Vec3};

pub use self::{animations::level_zero_with_animations, crowd::Crowd};
use crate::{
    bsl::Program,
    collide::{Quad, QuadFlags, QuadSet, Sphere, huge_pages},
    document::{Loaded, Source},
    files::Files,
    game::{
        Game,
        camera::{Camera, Moment},
    },
    level::{Level, environment::Environment},
    render::{Canvas, Renderer},
    sim::Input,
};

pub type Corners = [Vec3; 4];

pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread").install(work)
}

/// A level's quads in their index. They are two-sided, as the peers' triangles are.
pub struct Index(QuadSet);

impl Index {
    pub fn new(quads: &[Corners]) -> Self {
        let mut all = huge_pages::vec_with_capacity(quads.len());
        all.extend(quads.iter().map(|&corners| Quad::from_corners(corners, QuadFlags::TwoSided)));
        Self(QuadSet::new(all, |_| true))
    }

    /// The fraction of `span` at which the first quad is met.
    #[inline]
    pub fn ray(&self, from: Vec3, span: Vec3) -> Option<f32> {
        self.0.cast(from, from + span, |_, _| true).map(|hit| hit.fraction)
    }

    /// The distance to the nearest of all of a moving sphere's contacts (QU-3).
    #[inline]
    pub fn sweep(&self, centre: Vec3, radius: f32, motion: Vec3) -> Option<f32> {
        let sphere = Sphere { centre, radius };
        let mut nearest = f32::INFINITY;
        self.0.sweep(sphere, motion, 0.0, |_, point| nearest = nearest.min(point.distance(centre)));
        nearest.is_finite().then_some(nearest)
    }
}

/// A level, and a picture of it.
pub struct Viewer {
    game: Game,
    renderer: Renderer,
    canvas: Canvas,
}

impl Viewer {
    pub fn open(path: &Path, size: [u32; 2]) -> Result<Self, String> {
        let files = Files::on_disk();
        let loaded = Loaded::open(&files, &Source::new(&files, path));
        Ok(Self::of(Level::clone(&loaded.map_err(|error| error.to_string())?.level), size))
    }

    fn of(level: Level, [width, height]: [u32; 2]) -> Self {
        let game = Game::new(Arc::new(level), Arc::new(Program::compile(None)));
        Self { game, renderer: Renderer::default(), canvas: Canvas::new(width, height) }
    }

    /// One quad with the level's first texture, which fills the view from the origin along +Z.
    pub fn plain_fill(&self) -> Self {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(Vec2::from);
        let quad =
            Quad::from_corners(corners.map(|at| (at * 100.0).extend(90.0)), QuadFlags::empty());
        let mut environment = Environment::from_quads(vec![quad]);
        environment.textures.clone_from(&self.game.level().environment.textures);
        environment.surfaces[0].uvs = corners.map(|at| at * 4.0);
        let level = Level { environment: Arc::new(environment), ..Level::default() };
        let mut fill =
            Self::of(level, [self.canvas.width(), self.canvas.height()].map(|side| side as u32));
        fill.game.view_mut().characters = false;
        fill
    }

    /// Those that stop both characters and objects.
    pub fn solid_quads(&self) -> Vec<Corners> {
        let Environment { quads, in_octree, .. } = &*self.game.level().environment;
        let mask = QuadFlags::CHARACTER_MASK | QuadFlags::OBJECT_MASK;
        let listed = in_octree.ones().map(|index| &quads.all()[index]);
        listed.filter(|quad| !quad.flags.intersects(mask)).map(|quad| quad.corners).collect()
    }

    /// Sphere trees, object shapes and the grid, with the player at `feet`.
    pub fn show_overlays(&mut self, feet: Vec3) {
        self.game.world_mut().characters[0].teleport(feet);
        self.game.step(Input::default());
        let show = &mut self.game.view_mut().show;
        show.sphere_trees = true;
        show.object_shapes = true;
        show.grids = true;
    }

    /// A whole `check --walk`. Returns how many trials it made.
    pub fn walk(&self) -> usize {
        crate::check::check(&self.game, Some(&|_, _| {})).walk.map_or(0, |walk| walk.trials)
    }

    pub fn draw(&mut self, eye: Vec3, target: Vec3) {
        let camera = Camera::looking_at(eye, target);
        self.renderer.draw(&mut self.canvas, &self.game, camera, Moment::NOW, Default::default());
    }
}
