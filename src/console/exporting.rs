//! Writing out for the game all that was edited or baked, and warning before any of it is lost.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use super::{Session, output::write_whole};
use crate::{
    bsl::Reply,
    game::{
        Game,
        message::Tone,
        table::{Arguments, Outcome, when},
    },
    level::{Level, animation::Animation, edit::Edit, export, export_xml::animation_xml},
};

/// All that a session has made.
#[derive(Default)]
pub struct Work {
    edits: Vec<Edit>,
    takes: Vec<Arc<Animation>>,
}

impl Work {
    pub fn of(game: &Game) -> Self {
        let takes = game.bakes.takes.iter().map(|take| take.animation.clone()).collect();
        Self { edits: game.level.edits().into_iter().cloned().collect(), takes }
    }

    fn holds(&self, other: &Self) -> bool {
        (other.edits.is_empty() || other.edits == self.edits)
            && other.takes.iter().all(|take| self.takes.iter().any(|own| Arc::ptr_eq(own, take)))
    }
}

impl Session {
    pub fn has_unexported_edits(&self) -> bool {
        !self.exported.holds(&Work::of(&self.game))
    }

    /// Someone at a keyboard is asked first; a file is only told.
    pub(super) fn quit(&mut self) {
        let asks = self.is_attended
            && self.has_unexported_edits()
            && !std::mem::replace(&mut self.was_warned, true);
        if asks {
            self.game.say(Tone::Warning, "some edits are not exported; `sim_export \"FOLDER\"` keeps them, and quitting again discards them");
        }
        self.wants_quit = !asks;
    }

    pub(super) fn export(&mut self, args: Arguments) -> Outcome<Reply> {
        let is_baking = self.game.bakes.is_running();
        if is_baking {
            self.game.say_once(Tone::Note, "`sim_export` waits for the bake to end".into());
        }
        when(!is_baking, || self.write_export(args.text(0)?.into()))
    }

    fn write_export(&mut self, folder: PathBuf) -> Outcome {
        let mut level = self.game.bakes.applied_to(&self.game.level)?;
        for cloth in self.game.cloths() {
            level = Arc::new(level.edited(&Edit::Build(vec![cloth.with_free_id(&level)]))?);
        }
        let mut files = export::files(&level)?;
        for animation in self.game.bakes.takes.iter().map(|take| &take.animation) {
            files.insert(
                format!("OBAN{}.xml", animation.name),
                animation_xml(animation).into_bytes(),
            );
        }
        // Nothing is written unless all of it may be.
        files.keys().try_for_each(|name| self.check_output(&folder.join(name)))?;
        files.iter().try_for_each(|(name, bytes)| write_whole(&folder.join(name), bytes))?;
        self.exported = Work::of(&self.game);

        self.warn_of_missing_textures(&level);
        let packed = format!(
            "level{}_Final",
            self.loaded.setup.source.number().map_or("N".into(), |number| number.to_string())
        );
        let format =
            if level.archive.files().iter().any(|file| file.has_sep()) { "sep" } else { "nosep" };
        self.game.print(format!(
            "wrote {} to {}. To pack them:",
            Vec::from_iter(files.into_keys()).join(", "),
            folder.display()
        ));
        self.game.print(format!("  OniSplit -export {packed} {packed}.dat"));
        self.game.print(format!(
            "  OniSplit -import:{format} {packed} \"{}\" new/{packed}.dat",
            folder.display()
        ));
        let script = self.game.bakes.script();
        if !script.is_empty() {
            self.game.print("To play what was baked, from the level's script:");
            script.into_iter().for_each(|line| self.game.print(format!("  {line}")));
        }
        Ok(())
    }

    fn warn_of_missing_textures(&mut self, level: &Level) {
        let meshes = level.objects.iter().flat_map(|entry| &entry.meshes);
        let mut told = BTreeSet::new();
        for mesh in meshes.filter(|mesh| {
            mesh.is_foreign && mesh.texture.is_stand_in() && told.insert(&mesh.texture.name)
        }) {
            let (mesh, texture) = (&mesh.name, &mesh.texture.name);
            let text = format!(
                "M3GM{mesh} needs TXMP{texture}, which is not in the loaded files; `OniSplit -create:txmp` makes one"
            );
            self.game.say_once(Tone::Warning, text);
        }
    }
}
