//! The lab with some of its fields overwritten, which reaches far deeper than changing bytes blindly.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, LazyLock},
};

use crate::{
    format::container::Container,
    level::{Level, archive::Archive},
};

pub const LAB: [&[u8]; 4] = [
    include_bytes!("../../../data/lab/level1_Final.dat"),
    include_bytes!("../../../data/lab/level1_Final.raw"),
    include_bytes!("../../../data/lab/level0_Final.dat"),
    include_bytes!("../../../data/lab/level0_Final.raw"),
];

fn archive(files: [Cow<'static, [u8]>; 4]) -> Option<Archive> {
    let (mut archive, [dat, raw, classes, class_raw]) = (Archive::default(), files);
    for (dat, raw) in [(dat, raw), (classes, class_raw)] {
        archive.add(Container::parse("fuzz.dat".into(), "fuzz", dat, |_| Ok(raw.clone())).ok()?);
    }
    archive.choose_level("fuzz.dat").ok().map(|()| archive)
}

/// A patch picks a template first, so that a small one is tried as often as the quads.
pub fn patched_lab(patches: &[u8]) -> Option<Level> {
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
                .extend(entry.payload().ok().as_deref().and_then(place));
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
