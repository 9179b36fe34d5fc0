//! Takes any bytes as one kind of input, and goes on to simulate and draw whatever opens. The
//! targets in `tools/fuzz` and the seeded test below both call it. It is no part of the public API.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use crate::{
    console::{
        Progress, Session, Trust,
        setup::{Loaded, Setup},
    },
    format::{container::Container, text::has_extension},
    game::camera::Moment,
    level::{Level, Source, archive::Archive, files::files_under},
    render::Canvas,
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// A file's name, a line end, and its bytes; likewise `Xml` and `Mesh`.
    Container,
    /// Patches to the fields of the lab's instances, ten bytes each.
    Template,
    Xml,
    Mesh,
    Script,
    /// `$` stands for the one folder that may be written in.
    Console,
}

pub const TARGETS: &[Target] = <Target as strum::VariantArray>::VARIANTS;
/// Lines and ticks together, so that a long `sleep` is not taken for a hang.
const STEPS: usize = 150;
/// Each is tried, whether or not the one before it failed.
const EXERCISE: &str = r#"chr_all_active = 1; ob_show_debug = 1; chr_debug_sphere = 1; ai2_showgrids = 1; ai2_showdynamicgrids = 1; ai2_showpaths = 1; show_flags = 1
    ai2_comehere
    door_open 1
    env_anim 101 200
    chr_teleport 0 86
    sim_explode 900 10 340 100 2
    sim_play 12 "forward jump fire1"
    sim_why 147
    sim_fit 147
    prop_rigid 147
    prop_bake 147 take 3
    sim_step 3
    sim_export "$/out""#;

const LAB: [&[u8]; 4] = [
    include_bytes!("../data/lab/level1_Final.dat"),
    include_bytes!("../data/lab/level1_Final.raw"),
    include_bytes!("../data/lab/level0_Final.dat"),
    include_bytes!("../data/lab/level0_Final.raw"),
];

/// Returns whether the input opened. Anything but a panic or a hang is a pass.
pub fn run(target: Target, input: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("a folder to work in");
    let Some(loaded) = open(target, input, folder.path()) else { return false };
    let mut session = Session::new(loaded);
    session.home = folder.path().to_owned();
    let lines =
        if target == Target::Console { String::from_utf8_lossy(input) } else { EXERCISE.into() };
    let mut steps = 0..STEPS;
    for line in lines.replace('$', &folder.path().to_string_lossy()).lines() {
        session.enqueue("fuzz", line, Trust::File);
        while steps.next().is_some() && session.work() != Progress::Idle {}
    }
    (0..3).for_each(|_| session.tick(Default::default()));
    let camera = session.game.camera(Moment::NOW);
    session.draw(&mut Canvas::new(64, 36), camera, Moment::NOW, Default::default());
    serde_json::to_string(&session.game.state()).expect("the state as JSON");
    // `check` takes as long as a hundred runs without it.
    if target != Target::Console && input.iter().fold(0, |sum, byte| sum ^ byte) % 64 == 7 {
        crate::check::check(&session.game, None);
    }
    session.game.scripts.program.errors.is_empty()
        && (target != Target::Console || session.tally.lines_failed == 0)
}

fn open(target: Target, input: &[u8], folder: &Path) -> Option<Loaded> {
    static PLAIN: LazyLock<Loaded> = LazyLock::new(|| Setup::default().load().expect("the lab"));
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.join(name), bytes).ok().map(|()| folder.join(name))
    };
    match target {
        Target::Console => Some(PLAIN.clone()),
        Target::Template => Some(Loaded { level: Arc::new(patched_lab(input)?), ..PLAIN.clone() }),
        Target::Script => {
            let setup = Setup { scripts: Some(write("fuzz.bsl", input)?), ..Setup::default() };
            Some(Loaded { program: setup.compile("lab").ok()?, setup, ..PLAIN.clone() })
        }
        Target::Container | Target::Xml | Target::Mesh => {
            let (name, bytes) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
            let file = write(
                &String::from_utf8_lossy(name).replace(['/', '\\', ':', '"'], "_"),
                &bytes[1..],
            )?;
            let mut setup = Setup::default();
            if target == Target::Mesh {
                return Some(Loaded {
                    setup: Setup { mesh: Some(file), ..setup }.checked(&PLAIN.level).ok()?,
                    ..PLAIN.clone()
                });
            } else if has_extension(&file, "dat") {
                write("level1_Final.raw", LAB[1])?;
                setup.source = Source::new(&file);
            } else {
                setup.source.mods.push(file);
            }
            setup.load().ok()
        }
    }
}

fn archive(files: [Cow<'static, [u8]>; 4]) -> Option<Archive> {
    let (mut archive, [dat, raw, classes, class_raw]) = (Archive::default(), files);
    for (dat, raw) in [(dat, raw), (classes, class_raw)] {
        archive.add(Container::parse("fuzz.dat".into(), "fuzz", dat, |_| Ok(raw.clone())).ok()?);
    }
    archive.choose_level("fuzz.dat").ok().map(|()| archive)
}

/// A patch picks a template first, so that a small one is tried as often as the quads.
fn patched_lab(patches: &[u8]) -> Option<Level> {
    type Place = (usize, Range<usize>);
    static TEMPLATES: LazyLock<Vec<Vec<Place>>> = LazyLock::new(|| {
        let archive = archive(LAB.map(Cow::Borrowed)).expect("the lab");
        let place = |part: &[u8]| {
            let file = LAB.iter().position(|file| file.as_ptr_range().contains(&part.as_ptr()))?;
            let start = part.as_ptr().addr() - LAB[file].as_ptr().addr();
            Some((file, start..start + part.len())).filter(|_| !part.is_empty())
        };
        let mut templates = BTreeMap::<String, Vec<Place>>::new();
        for container in archive.files() {
            for instance in &container.instances {
                templates
                    .entry(instance.tag.to_string())
                    .or_default()
                    .extend(place(container.data(instance)));
            }
        }
        for entry in archive.starting_with("BINA") {
            templates
                .entry(entry.name().into())
                .or_default()
                .extend(entry.payload().ok().and_then(place));
        }
        let raw = vec![(1, 0..LAB[1].len()), (3, 0..LAB[3].len())];
        templates.into_values().chain([raw]).filter(|places| !places.is_empty()).collect()
    });
    let mut files = LAB.map(<[u8]>::to_vec);
    for &[template, instance, width, low, high, page, ref value @ ..] in patches.as_chunks::<10>().0
    {
        let places = &TEMPLATES[usize::from(template) % TEMPLATES.len()];
        let (file, range) = places[usize::from(instance) % places.len()].clone();
        let offset = u32::from_le_bytes([low, high, page, 0]) as usize % range.len();
        let (width, alignment) = [(1, 1), (2, 2), (4, 4), (4, 1)][usize::from(width) % 4];
        let field = files[file][range].iter_mut().skip(offset / alignment * alignment);
        field.zip(&value[..width]).for_each(|(byte, new)| *byte = *new);
    }
    Level::from_archive(Arc::new(archive(files.map(Cow::Owned))?)).ok()
}

/// Good inputs to start from, out of the repository's own files.
pub fn seeds(target: Target) -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folders: &[&str], extensions: &[&str]| -> Vec<PathBuf> {
        folders
            .iter()
            .flat_map(|folder| files_under(&root.join(folder), extensions).expect("a checkout"))
            .collect()
    };
    let read = |file: &PathBuf| std::fs::read(file).expect("a checkout");
    let named = |files: Vec<PathBuf>| {
        let name =
            |file: &PathBuf| file.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
        files.iter().map(|file| [name(file), b"\n".into(), read(file)].concat()).collect()
    };
    match target {
        Target::Container => named(files(
            &["tests/data/lab/oni", "tests/data/textures", "data/lab/level1_Final.dat"],
            &["oni"],
        )),
        Target::Template => {
            (0..64).map(|template| [template, 1, 2, 36, 0, 0, 0, 0, 128, 63].repeat(2)).collect()
        }
        Target::Xml => named(files(&["tests/data/mods"], &["xml"])),
        Target::Mesh => named(files(&["tests/data/mods", "data/examples"], &["dae", "obj"])),
        Target::Script => files(&["tests/data/scripts", "data/lab"], &["bsl"])
            .iter()
            .map(read)
            .chain(calls("func void main {", "}"))
            .collect(),
        Target::Console => {
            let files = files(&["tests/scenarios", "data"], &["oniconsole"]);
            let writing = r#"sim_step 4; sim_screenshot "$/a.png" 32 32; sim_clip "$/a.gif" 4 32 32; sim_record "$/a.oniconsole"; sim_export "$/a"; sim_rewind 2"#;
            files
                .iter()
                .map(read)
                .chain([writing.into()])
                .chain(calls("prop_rigid 110\n", "\nsim_step 2"))
                .collect()
        }
    }
}

/// Every command and variable, with plausible arguments.
fn calls(before: &str, after: &str) -> impl Iterator<Item = Vec<u8>> {
    let argument = |word: &str| match word.trim_matches(['[', ']', '.']) {
        "ID" | "FIRST" | "LAST" | "WHO|ID" => "110",
        "WHO" => "0",
        "OTHER" => "world",
        "OBAN" => "van_anim",
        "=" => "=",
        _ => "1",
    };
    crate::console::help::entries().map(move |(usage, _)| {
        let words = usage
            .split(' ')
            .enumerate()
            .map(|(place, word)| if place == 0 { word } else { argument(word) });
        format!("{before}{}{after}", Vec::from_iter(words).join(" ")).into_bytes()
    })
}

#[cfg(test)]
mod tests {
    use rand_core::{RngCore, SeedableRng};

    use super::*;

    const ROUNDS: usize = 200;
    const WILD_WORDS: [u32; 8] =
        [0, 1, 1500, u32::MAX, 1 << 31, 0x7F80_0000, 0x7FC0_0000, 0x4A00_0000];
    const WILD_TEXT: [&str; 10] = [
        "0",
        "-1",
        "4000000",
        "-4000000",
        "0.0000001",
        "1e39",
        "nan",
        "65535",
        "2147483648",
        "\"\u{1b}é",
    ];

    fn mutate(input: &mut Vec<u8>, target: Target, random: &mut impl RngCore) {
        let mut below = |count: usize| random.next_u32() as usize % count.max(1);
        let at = below(input.len());
        match (below(8), target) {
            (0, _) => input.truncate(at),
            (1, _) => input.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << below(8)),
            (_, Target::Template) => {
                input.extend([256, 256, 4, 256, 4, 1].map(|count| below(count) as u8));
                input.extend(WILD_WORDS[below(8)].to_le_bytes());
            }
            (_, Target::Container) => {
                let start = input.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
                let word = input.iter_mut().skip(start + at / 4 * 4);
                word.zip(WILD_WORDS[below(8)].to_le_bytes()).for_each(|(byte, new)| *byte = new);
            }
            _ => {
                let Some(start) = (at..input.len()).find(|&at| input[at].is_ascii_digit()) else {
                    return;
                };
                let digits = input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                input.splice(start..start + digits, WILD_TEXT[below(10)].bytes());
            }
        }
    }

    #[test]
    fn truncated_and_mutated_inputs_give_an_error_or_play_and_draw() {
        for &target in TARGETS {
            let (seeds, mut random) = (seeds(target), rand_pcg::Pcg32::seed_from_u64(9));
            let opened = (0..ROUNDS).filter(|_| {
                let mut input = seeds[random.next_u32() as usize % seeds.len()].clone();
                (0..=random.next_u32() % 3).for_each(|_| mutate(&mut input, target, &mut random));
                run(target, &input)
            });
            let opened = opened.count();
            assert!(
                (ROUNDS / 20..ROUNDS).contains(&opened),
                "{opened} of {target} opened, so a path is hardly tried"
            );
        }
    }

    #[test]
    fn what_fuzzing_has_found_stays_mended() {
        let found = files_under(&crate::testing::data("fuzz"), &["bin"]).unwrap();
        assert!(!found.is_empty());
        for file in found {
            let name = file.file_name().unwrap().to_string_lossy().into_owned();
            let target =
                TARGETS.iter().find(|target| name.starts_with(&target.to_string())).unwrap();
            run(*target, &std::fs::read(file).unwrap());
        }
    }
}
