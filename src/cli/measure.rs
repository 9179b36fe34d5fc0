//! `onisim measure`: a film that was recorded in the game, against where it really ended (FI-7).

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use serde::Serialize;

use super::{LevelOptions, Stop, Verdict, print, print_json, start_session, tell};
use crate::{
    document::{
        inputs::{InputKind, Versions},
        load::containers,
    },
    files::Files,
    format::{FileError, text::LARGE_TEXT},
    game::{
        describe::{number, point},
        state::Vector,
    },
    level::{archive::Archive, body::Film},
    sim::shortest_turn,
};

#[derive(Args)]
pub struct Options {
    /// The level, or the game's folder and a number; then the film of the run; then a film that
    /// was started where that run came to rest. Each film is a saved_filmNNN.dat or a FILM*.oni
    #[arg(value_names = ["LEVEL", "FILM", "END"], required = true, num_args = 3..=4)]
    paths: Vec<PathBuf>,
    /// A console line to run first, such as a corrected assumption or `door_unlock`; repeatable
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
    #[command(flatten)]
    level: LevelOptions,
}

#[derive(Serialize)]
struct Comparison {
    class: String,
    ticks: u32,
    expected: Vector,
    got: Vector,
    distance: f32,
    /// In degrees.
    expected_facing: f32,
    got_facing: f32,
    assumptions: Vec<String>,
}

pub fn run(options: &Options) -> Verdict {
    let (level, level_number, films) = match &options.paths[..] {
        [level, film, end] => (level, None, [film, end]),
        [folder, word, film, end]
            if let Some(number) = word.to_str().and_then(|it| it.parse().ok()) =>
        {
            (folder, Some(number), [film, end])
        }
        _ => return Err(Stop::Other("the form is: onisim measure LEVEL [NUMBER] FILM END".into())),
    };
    let files = options.level.files();
    let [film, end] = films.map(|path| read_film(&files, &files.in_any_case(path)));
    let (film, end) = (Arc::new(film?), end?);
    let session =
        start_session(&options.level.setup(&[level], level_number)?.open(&files)?, &options.lines);
    if session.tally().lines_failed > 0 {
        return Ok(false);
    }
    if film.entries.iter().all(|entry| entry.keys == 0) {
        tell(format_args!("warning: {} holds no keys; the film of the run comes first", film.name));
    }

    let (game, ticks) = (session.game(), film.ticks);
    let measured = game.measure(film);
    if !measured.is_at_rest {
        tell("warning: the player never came to rest here; is the film of another level?");
    }
    let comparison = Comparison {
        class: game.level().classes.characters[game.world().player().class].name.clone(),
        ticks,
        expected: end.position.into(),
        got: measured.feet.into(),
        distance: measured.feet.distance(end.position),
        expected_facing: end.facing.rem_euclid(360.0),
        got_facing: measured.facing.rem_euclid(360.0),
        assumptions: measured.assumptions.iter().map(|it| format!("UN-{}", it.number)).collect(),
    };
    if options.level.json {
        print_json(&comparison)?;
        return Ok(true);
    }
    print(comparison.summary())?;
    for assumption in measured.assumptions {
        print(format_args!("  UN-{:<3} {}", assumption.number, assumption.topic))?;
    }
    Ok(true)
}

impl Comparison {
    fn summary(&self) -> String {
        let Self { class, ticks, .. } = self;
        let place = |at: Vector, facing| format!("{}, facing {}", point(at.into()), number(facing));
        format!(
            "{ticks} ticks of film, played by {class}\n\
             the game ended at {}\n\
             onisim ends at    {}\n\
             they are {} units and {} degrees apart, and the run leaned on:",
            place(self.expected, self.expected_facing),
            place(self.got, self.got_facing),
            number(self.distance),
            number(shortest_turn(self.got_facing - self.expected_facing).abs())
        )
    }
}

fn read_film(files: &Files, path: &Path) -> Result<Film, FileError> {
    let fail = |cause: String| FileError::new(path.display(), cause);
    if !InputKind::Oni.matches(path) {
        let bytes = files.read_bytes(path, LARGE_TEXT)?;
        let film = Film::from_saved(&path.display().to_string(), &bytes);
        return film
            .map_err(|cause| fail(format!("it is not a film as the game saves one: {cause}")));
    }
    let mut archive = Archive::default();
    let subject = archive.add(containers::open(files, path, &mut Versions::default())?);
    let film = archive.entry(subject).filter(|entry| entry.tag() == "FILM");
    Film::read(film.ok_or_else(|| fail("it holds no FILM".into()))?)
}
