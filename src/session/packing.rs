//! `sim_pack`: the level as the game loads it, written only if it is what is being played.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use strum::VariantArray;

use super::{Session, Trust, chore::Task, exporting::Work, output::ExportFolder};
use crate::{
    bsl::Reply,
    diff::Changes,
    document::{
        Loaded,
        export::{Export, manifest::List},
        inputs::InputKind,
        pack::{self, Packed, Platform},
        source::{level_number, plugin_number},
    },
    files::{folder_of, tool::Progress},
    format::text::listed,
    game::{
        message::Tone,
        table::{Arguments, Outcome, when},
    },
    level::Level,
};

/// In the order of [`Platform`].
pub const PLATFORMS: &[&str] = &["windows", "mac"];

/// Where a packed level goes.
struct Target {
    dat: PathBuf,
    platform: Platform,
    trust: Trust,
}

impl Target {
    fn stem(&self) -> String {
        self.dat.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.stem())
    }
}

impl Session {
    pub(super) fn pack(&mut self, args: Arguments) -> Outcome<Reply> {
        let dat = PathBuf::from(args.text(0)?);
        let given = args.optional(1, |args, index| args.choice(index, PLATFORMS))?;
        let platform = given.map_or(Platform::of(self.game.level()), |it| Platform::VARIANTS[it]);
        if !InputKind::Packed.matches(&dat) {
            return Err(format!("{}: the name must end in .dat", dat.display()));
        }
        if level_number(&dat) == Some(0) {
            return Err(
                "level 0 holds what all levels share, so give this one another number".into()
            );
        }
        if self.source().is_proving_ground {
            return Err(
                "the proving ground is no level of the game's; `sim_export` writes its objects"
                    .into(),
            );
        }
        self.files().tool().ok_or_else(pack::absence_of_onisplit)?;
        let is_ready = self.is_ready_to_write("sim_pack")? && self.chore.is_none();
        when(is_ready, || self.begin_packing(Target { dat, platform, trust: self.origin.trust }))
    }

    pub(super) fn is_packing(&self) -> bool {
        self.chore.as_ref().is_some_and(|chore| chore.task == Task::Packing)
    }

    fn begin_packing(&mut self, target: Target) -> Outcome {
        // So that a file in the way is told of before the work is done.
        let names = target.platform.extensions().iter().map(|it| (target.name(it), vec![0]));
        let list = List::of_packed_level(&target.stem());
        ExportFolder::plan(
            &folder_of(&target.dat),
            &list,
            &names.collect(),
            &self.guard(target.trust),
        )?;

        let level = self.level_to_export(false)?;
        let (export, work) = (self.export_of(&level)?, Work::of(&self.game));
        self.remark_on(&level, &export, &[]);
        let (loaded, platform) = (self.game.document().loaded().clone(), target.platform);
        let played = level.clone();
        let pack = move |progress: &Progress| {
            pack_and_compare(&loaded, &played, &export, platform, progress)
        };
        self.do_chore(Task::Packing, pack, move |session, packed| {
            let packed = packed.map_err(|cause| format!("{cause}\nNothing is written."))?;
            session.write_packed(&target, &level, packed)?;
            session.exports.note(work);
            Ok(())
        })
    }

    fn write_packed(&mut self, target: &Target, played: &Level, packed: Packed) -> Outcome {
        let files =
            packed.files.into_iter().map(|(extension, bytes)| (target.name(extension), bytes));
        let scripts =
            self.game.scene_scripts(played).into_iter().map(|(name, text)| (name, text.into()));
        let (files, folder) = (BTreeMap::from_iter(files.chain(scripts)), folder_of(&target.dat));
        let list = List::of_packed_level(&target.stem());
        let plan = ExportFolder::plan(&folder, &list, &files, &self.guard(target.trust))?;
        plan.write().map_err(|error| format!("cannot write {}: {error}", target.dat.display()))?;

        let archive = self.game.level().archive.clone();
        let is_of_mod = |name: &&String| archive.find(name).is_some_and(|it| it.is_foreign());
        let warnings = [
            (
                listed(packed.outranked.iter().filter(is_of_mod)),
                "level 0 or a plugin has these names too, and wins in the game",
            ),
            (listed(&packed.left_out), "these belong to level 0, so they are not packed"),
        ];
        for (names, warning) in warnings.into_iter().filter(|(names, _)| !names.is_empty()) {
            self.game.say(Tone::Warning, format!("{warning}: {names}"));
        }
        if !is_named_as_a_level(&target.dat) {
            self.game
                .say(Tone::Warning, "the game loads a level only if it is called levelN_Final.dat");
        }
        self.game.print(format!(
            "packed {} into {}, for {}; it was read back, and is what is being played. The level goes in the game's GameDataFolder, and its scripts in IGMD/{}.",
            listed(files.keys()),
            folder.display(),
            target.platform,
            packed.level.name
        ));
        self.prove_scenes(played, &packed.level.into());
        self.print_script();
        Ok(())
    }
}

fn is_named_as_a_level(dat: &Path) -> bool {
    level_number(dat).or(plugin_number(dat)).is_some()
}

fn pack_and_compare(
    loaded: &Loaded,
    played: &Level,
    export: &Export,
    platform: Platform,
    progress: &Progress,
) -> Outcome<Packed> {
    let packed = pack::pack(loaded, export, platform, progress)?;
    let mut differences = Changes::between(played, &packed.level).lines();
    // Messages start with their files' names, which are not the same.
    if packed.level.warnings.len() > loaded.compiled().warnings.len() {
        differences.push(format!("it has a new fault: {}", listed(&packed.level.warnings)));
    }
    match differences.is_empty() {
        true => Ok(packed),
        false => Err(format!(
            "what OniSplit packed is not what is being played:\n{}",
            differences.join("\n")
        )),
    }
}
