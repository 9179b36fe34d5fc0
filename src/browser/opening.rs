//! From a drop or a link to a running session. The one that is running is touched only once the new
//! files have been read without fault.

use std::path::PathBuf;

use super::{
    App,
    catching_up::CatchingUp,
    dialogs,
    dropped::{Level, Meaning, gather_loose_files, link_in, merged},
    link::Link,
    show::Show,
};
use crate::{
    document::{Source, installation::Installation},
    files::{Files, MemoryFiles},
    game::{
        message::{Message, Tone},
        table::Outcome,
    },
    session::{Session, setup::Setup},
    viewer::hosting::Outlook,
};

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
        if let Some(link) = link_in(&drop) {
            return self.follow(&link);
        } else if self.place_as_saves(&drop) {
            return self.add_to_level(&drop, Vec::new(), &[]);
        } else if let Some(file) = Meaning::of(&drop)?.console_file {
            return self.try_show(Show::of_drop(&drop, file, &self.files)?, false);
        }
        gather_loose_files(&drop);
        let Meaning { level, mut mods, meshes, neighbours, .. } = Meaning::of(&drop)?;
        match level {
            None if mods.is_empty() && neighbours.is_empty() => self.add_meshes(&drop, &meshes)?,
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

    pub(super) fn cancel(&mut self) {
        if let Some(Pending::FilesForShow(Show { about: Some(_), .. })) = self.pending.take() {
            self.note("to follow the link after all, reload the page");
        }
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

    fn try_show(&mut self, show: Show, goes_without: bool) -> Outcome {
        self.host.progress("Opening the recording", None);
        let missing = show.missing();
        match show.open() {
            Ok(ready) if missing.is_empty() || goes_without => match show.about {
                Some(about) => {
                    self.pending =
                        Some(Pending::CatchingUp(Box::new(CatchingUp::new(ready, about))))
                }
                None => self.offer(ready),
            },
            Err(cause) if show.wanted.is_empty() => return Err(cause),
            opened => {
                self.dialog = Some(dialogs::wanted(&missing, opened.err().as_deref()));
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
