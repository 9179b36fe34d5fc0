//! From a drop or a link to a running session. The one that is running is touched only once the new
//! files have been read without fault.

use std::path::PathBuf;

use super::{
    App, dialogs,
    dropped::{Level, Meaning, ROOT, gather_loose_files, merged},
    link::Link,
    show::{CatchingUp, Show},
};
use crate::{
    document::{
        Loaded, Source,
        inputs::{Versions, loose},
        installation::Installation,
    },
    files::{Files, MemoryFiles},
    game::message::{Message, Tone},
    session::{Session, setup::Setup},
    viewer::hosting::Outlook,
};

type Outcome = Result<(), String>;

/// What the open dialog is about.
pub enum Pending {
    ChoiceOfLevel(MemoryFiles, Installation, Vec<PathBuf>),
    /// A level that did not open, perhaps for want of a file.
    RestOfLevel(MemoryFiles),
    FilesForShow(Show),
    CatchingUp(Box<CatchingUp>),
    LeaveToDiscard(Box<Ready>),
}

/// A session that can take the running one's place.
pub struct Ready {
    pub files: MemoryFiles,
    pub session: Session,
    pub said: Vec<Message>,
    /// If it came by a link.
    pub outlook: Option<Outlook>,
}

impl Ready {
    pub fn open(files: &MemoryFiles, setup: Setup) -> Result<Self, String> {
        let opened = setup.open(&Files::new(files.clone())).map_err(|error| error.to_string())?;
        Ok(Self {
            files: files.clone(),
            session: Session::new(&opened),
            said: Vec::new(),
            outlook: None,
        })
    }
}

impl App {
    pub(super) fn take_files(&mut self, mut drop: MemoryFiles) -> Outcome {
        self.host.progress("Reading the files", None);
        self.dialog = None;
        match self.pending.take() {
            Some(Pending::FilesForShow(show)) => return self.try_show(show.offered(&drop), false),
            Some(Pending::RestOfLevel(first))
                if Meaning::of(&drop).is_ok_and(|it| it.level.is_none()) =>
            {
                drop = merged(&first, &drop)
            }
            _ => {}
        }
        if let Some(file) = Meaning::of(&drop)?.console_file {
            return self.try_show(Show::of_file(&drop, file)?.offered(&self.files), false);
        }
        gather_loose_files(&drop);
        let Meaning { level, mut mods, meshes, neighbours, .. } = Meaning::of(&drop)?;
        match level {
            None if mods.is_empty() && neighbours.is_empty() => self.add_meshes(&drop, &meshes),
            None => self.add_to_level(&drop, [mods, meshes].concat(), &neighbours)?,
            Some(level) => {
                mods.extend(meshes);
                match level {
                    Level::One(level) => self.open_level(drop, level, mods)?,
                    Level::Several(game) => {
                        self.dialog = Some(dialogs::levels(&Files::new(drop.clone()), &game));
                        self.pending = Some(Pending::ChoiceOfLevel(drop, game, mods));
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, link: &str) -> Outcome {
        self.pending = None;
        self.try_show(Show::of_link(Link::decode(link)?), false)
    }

    pub(super) fn open_lab(&mut self) -> Outcome {
        let mut ready = Ready::open(&MemoryFiles::new(), Setup::default())?;
        ready.session.welcome();
        self.offer(ready);
        Ok(())
    }

    pub(super) fn choose_level(&mut self, number: u32) -> Outcome {
        let Some(Pending::ChoiceOfLevel(drop, mut game, mods)) = self.pending.take() else {
            return Ok(());
        };
        self.host.progress("Opening the level", None);
        game.0.remove(&number).map_or(Ok(()), |level| self.open_level(drop, level, mods))
    }

    pub(super) fn proceed(&mut self) -> Outcome {
        match self.pending.take() {
            Some(Pending::FilesForShow(show)) => return self.try_show(show, true),
            Some(Pending::LeaveToDiscard(ready)) => self.switch_to(*ready),
            _ => {}
        }
        Ok(())
    }

    /// A frame's share of a link's recording.
    pub(super) fn catch_up(&mut self) {
        let Some(Pending::CatchingUp(catching_up)) = &mut self.pending else { return };
        self.dialog = catching_up.go_on(&*self.host);
        if self.dialog.is_none()
            && let Some(Pending::CatchingUp(done)) = self.pending.take()
        {
            self.offer(done.ready);
        }
    }

    fn open_level(&mut self, drop: MemoryFiles, level: PathBuf, mods: Vec<PathBuf>) -> Outcome {
        // It has been built again, so the edits are kept as on any save.
        if self.viewer.session().source().level.as_ref() == Some(&level) {
            return self.add_to_level(&drop, mods, &[]);
        }
        let source = Source { level: Some(level), mods, ..Source::default() };
        let is_source = source.master().is_some();
        match Ready::open(&drop, Setup { source, ..Setup::default() }) {
            Ok(ready) => self.offer(ready),
            Err(cause) if is_source => return Err(cause),
            Err(cause) => {
                self.dialog = Some(dialogs::incomplete(&cause));
                self.pending = Some(Pending::RestOfLevel(drop));
            }
        }
        Ok(())
    }

    fn add_to_level(
        &mut self,
        drop: &MemoryFiles,
        mods: Vec<PathBuf>,
        neighbours: &[PathBuf],
    ) -> Outcome {
        let mut source = self.viewer.session().source().clone();
        if !neighbours.is_empty() {
            let folder = source.data_folder().ok_or_else(|| {
                format!("{} must come with a level's .dat", dialogs::names(neighbours))
            })?;
            for path in neighbours {
                drop.mount_all(&folder.join(path), drop, path);
                drop.blob(path).into_iter().for_each(|blob| drop.mount(&folder.join(path), blob));
            }
        }
        source.mods.retain(|known| !mods.contains(known));
        source.mods.extend(mods);
        let trial = Loaded::open(&Files::new(merged(&self.files, drop)), &source)
            .map_err(|error| error.to_string())?;
        if let Some(error) =
            trial.program.first_new_error(self.viewer.session().game().document().program())
        {
            return Err(error.brief());
        }
        self.mount(drop);
        self.viewer.session_mut().reload_from(&source)
    }

    /// One that is in use already is reloaded, as on any save.
    fn add_meshes(&mut self, drop: &MemoryFiles, meshes: &[PathBuf]) {
        self.mount(drop);
        let session = self.viewer.session();
        let (files, document) = (session.files(), session.game().home().document());
        let in_use = Vec::from_iter(
            document.versions().flat_map(Versions::paths).filter_map(|it| files.resolve(it).ok()),
        );
        let mut new = Vec::from_iter(
            meshes.iter().flat_map(|path| loose::meshes(files, path).unwrap_or_default()),
        );
        new.retain(|mesh| !files.resolve(mesh).is_ok_and(|mesh| in_use.contains(&mesh)));
        new.iter().for_each(|mesh| self.viewer.file_dropped(mesh));
        if meshes.is_empty() {
            let text =
                format!("kept for a mesh that needs it: {}", dialogs::names(&drop.list(ROOT)));
            self.viewer.tell(Message { tone: Tone::Note, text });
        }
    }

    fn mount(&mut self, drop: &MemoryFiles) {
        self.downloads.offer_new(&self.files, &*self.host);
        self.files.mount_all(ROOT.as_ref(), drop, ROOT.as_ref());
        self.downloads.pass_over(&self.files);
    }

    fn try_show(&mut self, show: Show, goes_without: bool) -> Outcome {
        self.host.progress("Opening the recording", None);
        let missing = show.missing();
        let opened =
            if missing.is_empty() || goes_without { show.open() } else { Err(String::new()) };
        match opened {
            Ok(ready) => match show.about {
                Some(about) => {
                    self.pending =
                        Some(Pending::CatchingUp(Box::new(CatchingUp::new(ready, about))))
                }
                None => self.offer(ready),
            },
            Err(cause) if show.wanted.is_empty() => return Err(cause),
            Err(cause) => {
                self.dialog = Some(dialogs::wanted(&missing, &cause));
                self.pending = Some(Pending::FilesForShow(show));
            }
        }
        Ok(())
    }

    fn offer(&mut self, ready: Ready) {
        if self.viewer.session().has_unexported_work() {
            self.dialog = Some(dialogs::discard());
            self.pending = Some(Pending::LeaveToDiscard(Box::new(ready)));
        } else {
            self.switch_to(ready);
        }
    }

    fn switch_to(&mut self, Ready { files, session, said, outlook }: Ready) {
        self.downloads.offer_new(&self.files, &*self.host);
        self.files = files;
        self.downloads.pass_over(&self.files);
        let failure =
            said.iter().find(|message| message.tone == Tone::Failure).map(|it| it.text.clone());
        self.viewer.replace_session(session, said);
        self.dialog = None;
        let Some(outlook) = outlook else { return };
        self.viewer.adopt(outlook);
        self.viewer.run("sim_pause 1");
        let changes = self.viewer.session().changed_inputs();
        if changes.is_some() || failure.is_some() {
            self.dialog = Some(dialogs::not_as_shared(changes.as_deref(), failure.as_deref()));
        }
    }
}
