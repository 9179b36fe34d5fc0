//! A few seeded mutations of each kind of input, and the inputs that are kept for their trouble.

use rand_core::{RngCore, SeedableRng};

use super::*;
use crate::testing::files_under;

const ROUNDS: usize = 200;
const WILD_WORDS: [u32; 8] = [0, 1, 1500, u32::MAX, 1 << 31, 0x7F80_0000, 0x7FC0_0000, 0x4A00_0000];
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
        (_, Target::Instance | Target::Container | Target::Body | Target::Film) => {
            let name_end =
                input.iter().position(|&byte| byte == b'\n' || target == Target::Instance);
            let start = name_end.map_or(0, |end| end + 1);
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
fn inputs_that_are_known_to_be_costly_end() {
    let found = files_under(&crate::testing::data("fuzz"), &["bin"]);
    assert!(!found.is_empty());
    for file in found {
        let name = file.file_name().unwrap().to_string_lossy().into_owned();
        let target = TARGETS.iter().find(|target| name.starts_with(&target.to_string())).unwrap();
        assert!(
            run(*target, &std::fs::read(file).unwrap()),
            "{name} no longer opens, so it tries nothing"
        );
    }
}
