//! A level opens with whatever the game would put up with, and says what is wrong with it.

use crate::{Desk, Ran, root};

fn word(dat: &[u8], at: usize) -> usize {
    u32::from_le_bytes(dat[at..at + 4].try_into().unwrap()) as usize
}

/// Where the first instance of a template starts.
pub fn instance(dat: &[u8], tag: &str) -> usize {
    let tag = Vec::from_iter(tag.bytes().rev());
    let is_wanted = |&at: &usize| dat[at..at + 4] == tag && word(dat, at + 4) != 0;
    let descriptor = (64..).step_by(20).find(is_wanted).unwrap();
    word(dat, 0x20) + word(dat, descriptor + 4) - 8
}

fn lab(extension: &str) -> Vec<u8> {
    std::fs::read(root("data/lab/level1_Final").with_extension(extension)).unwrap()
}

fn patched(mut bytes: Vec<u8>, at: usize, patch: &[u8]) -> Vec<u8> {
    bytes[at..at + patch.len()].copy_from_slice(patch);
    bytes
}

fn info(dat: Vec<u8>, raw: Vec<u8>) -> Ran {
    let desk = Desk::new();
    desk.write("level1_Final.dat", dat).write("level1_Final.raw", raw);
    desk.onisim(&["info", "level1_Final.dat", "--json"])
}

#[test]
fn a_bad_texture_costs_only_itself() {
    let (sound, dat) = (info(lab("dat"), lab("raw")), lab("dat"));
    assert!(!sound.err.contains("warning"), "{}", sound.err);
    let (texture, list) = (instance(&dat, "TXMP"), instance(&dat, "TXMA"));
    for (at, patch, cause) in [
        (texture + 0x8C, &[0, 0][..], "each side must be"),
        (texture + 0x8E, &[0, 0x20], "by 8192"),
        (texture + 0x90, &[77], "pixel format 77"),
        (texture + 0x9C, &[0, 0, 0, 0x70], "past the end of the .raw"),
        (list + 0x20, &[1, 0, 0, 0x70], "links to instance"),
    ] {
        let ran = info(patched(dat.clone(), at, patch), lab("raw"));
        ran.expect(0, &["warning", "stand-in", "level1_Final.dat: TXM", cause]);
        assert_eq!(ran.json()["quads"], sound.json()["quads"]);
    }
}

#[test]
fn a_bad_record_costs_only_itself() {
    let raw = lab("raw");
    let flag = raw.windows(4).position(|tag| tag == b"GALF").unwrap();
    let ran = info(lab("dat"), patched(raw, flag + 12, &f32::NAN.to_le_bytes()));
    ran.expect(0, &["left out", "BINACJBOFlag: record 0", "NaN"]);
    let flags = |ran: &Ran| ran.json()["flags"].as_u64().unwrap();
    assert_eq!(flags(&ran), flags(&info(lab("dat"), lab("raw"))) - 1);
}

#[test]
fn other_engines_files_are_refused_by_name() {
    let onix = patched(patched(lab("dat"), 0, &[0; 8]), 8, b"33RV");
    info(onix, lab("raw")).expect(2, &["OniX", "VR33"]);
    for checksum in [0x0003_BA70_A8DB_AE11_u64, 0x0003_BA70_A8D8_AE11] {
        info(patched(lab("dat"), 0, &checksum.to_le_bytes()), lab("raw"))
            .expect(2, &["PlayStation"]);
    }
}

#[test]
fn an_octree_that_lacks_many_quads_is_named_as_the_level_opens() {
    let mut dat = lab("dat");
    let leaves = instance(&dat, "OTLF");
    for leaf in word(&dat, leaves + 0x1C) / 2..word(&dat, leaves + 0x1C) {
        dat = patched(dat, leaves + 0x20 + leaf * 36, &[0; 4]);
    }
    info(dat, lab("raw")).expect(0, &["warning", "the octree lacks", "QU-1"]);
}

/// The file is sparse, and the cap on memory is 1 GB.
#[cfg(target_os = "linux")]
#[test]
fn a_raw_file_of_gigabytes_is_read_only_where_it_is_needed() {
    use std::os::unix::fs::FileExt;

    let (desk, dat, raw, far) = (Desk::new(), lab("dat"), lab("raw"), 3_u32 << 30);
    let offset = instance(&dat, "BINA") + 0x0C;
    let moved = (far + word(&dat, offset) as u32).to_le_bytes();
    desk.write("level1_Final.dat", patched(dat, offset, &moved));
    let file = std::fs::File::create(desk.path("level1_Final.raw")).unwrap();
    for start in [0, far] {
        file.write_all_at(&raw, start.into()).unwrap();
    }
    let ran = desk.shell("onisim info level1_Final.dat --json");
    assert_eq!(ran.expect(0, &[]).json(), info(lab("dat"), raw).json());
}

#[test]
fn any_file_of_a_body_that_is_cut_short_or_absent_is_named_and_the_character_still_runs() {
    let lines = "chr_main_class dummy; sleep 2; sim_play 40 forward";
    for name in ["TRBSdummy", "TRACdummy", "TRAMdummy_stand", "TRAMdummy_run_rt"] {
        let (desk, file) = (Desk::new(), format!("mod/{name}.oni"));
        let whole =
            std::fs::read(desk.copy_folder("tests/data/bodies/oni", "mod").path(&file)).unwrap();
        for length in [Some(10), Some(100), Some(whole.len() / 2), None] {
            match length {
                Some(length) => _ = desk.write(&file, &whole[..length]),
                None => std::fs::remove_file(desk.path(&file)).unwrap(),
            }
            let ran = desk.onisim(&["run", "--with", "mod", "--json", "-c", lines]);
            let end = ran.expect(0, &[name]).json()["characters"][0]["position"][2].as_f64();
            assert!(end > Some(10.0), "{name} {length:?}: {end:?}");
        }
    }
}
