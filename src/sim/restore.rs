//! Going back to an earlier world without allocating, for whoever runs many trials from one start.

use super::World;

impl World {
    /// It then plays as a clone of `start` would, and keeps what it has cached. Both are of one level.
    pub fn go_back_to(&mut self, start: &Self) {
        macro_rules! restore {
            ($($field:ident),*) => {
                // Naming them all makes a new field an error here.
                let Self { objects: _, collision_work: _, route_work: _, $($field),* } = start;
                $(self.$field.clone_from($field);)*
            };
        }
        restore!(
            tick,
            tuning,
            fixes,
            characters,
            focus,
            items,
            particles,
            doors,
            volumes,
            consoles,
            lasers,
            turrets,
            dynamic_grids,
            hidden_quads,
            broken_quads,
            bodies_in_use,
            peak_bodies,
            events,
            spawned,
            unborn,
            generation,
            random
        );
        // An object is made afresh when it is created, so nothing is left of one that does not exist.
        for (object, earlier) in self.objects.iter_mut().zip(&start.objects) {
            if object.created || earlier.created {
                object.clone_from(earlier);
            }
        }
    }

    /// Vacant slots at the end of a list change nothing, but each tick passes over them.
    pub fn drop_vacant_slots(&mut self) {
        while self.characters.pop_if(|last| !last.present).is_some() {}
        while self.items.pop_if(|last| !last.present).is_some() {}
    }
}
