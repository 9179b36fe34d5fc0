use glam::Vec3;

use super::*;
use crate::{
    browser::link::{About, Link},
    game::camera::Camera,
    testing::cube,
};

impl Page {
    fn share(&mut self) -> String {
        self.act("share").reply["dialog"]["link"].as_str().unwrap().into()
    }

    fn follow(&mut self, link: &str) -> &mut Self {
        self.frame(json!([{ "type": "link", "text": link }])).catch_up()
    }

    fn catch_up(&mut self) -> &mut Self {
        while self.reply["dialog"]["progress"].is_number() {
            self.wait(1);
        }
        self
    }

    fn moment(&self) -> [Value; 2] {
        ["tick", "hash"].map(|field| self.reply[field].clone())
    }
}

fn link_of(lines: &str) -> String {
    Link { recording: lines.into(), carried: Vec::new(), about: About::default() }.encode().unwrap()
}

#[test]
fn a_link_opens_paused_at_its_tick_with_its_mesh_and_the_same_picture() {
    let mut sender = Page::new();
    sender.drop([file("my crate.obj", cube(2.0))]).run("chr_debug_sphere = 1; prop_rigid 147; sim_play 2000 forward 0.2; sim_rewind 7; sim_pause 1");
    sender.app.viewer.session_mut().display_mut().viewpoint =
        Some(Camera::looking_at(Vec3::Y * 90.0, Vec3::X * 150.0));
    let link = sender.wait(1).share();
    assert_mentions(&sender.dialog(), &["my crate.obj"]);
    let wrapped = format!("{}\r\n %20{}.", &link[..70], &link[70..]);
    for link in [link, wrapped] {
        let mut reader = Page::new();
        assert_eq!(reader.follow(&link).wait(3).moment(), sender.moment());
        assert_eq!(
            (reader.dialog().as_str(), &reader.reply["hasUnexportedWork"]),
            ("null", &json!(false))
        );
        let different =
            reader.app.scene().iter().zip(sender.app.scene()).filter(|(a, b)| a != b).count();
        assert!(different < 100, "{different}");
    }
}

#[test]
fn a_link_asks_for_its_level_and_says_if_that_differs() {
    let mut sender = Page::new();
    let link = sender.drop(crowd("mine/")).wait(20).share();
    let mut reader = Page::new();
    assert_mentions(&reader.follow(&link).dialog(), &["level2_Final.dat", "level2_Final.raw"]);
    let [dat, mut raw] = crowd("");
    assert!(!reader.dialog().contains("Go on without"));
    assert_mentions(&reader.drop([file(&dat.0, "junk"), raw.clone()]).dialog(), &["too short"]);
    assert_eq!(reader.drop([dat.clone()]).catch_up().moment(), sender.moment());
    assert_eq!(reader.dialog(), "null");

    raw.1.push(0);
    assert_mentions(
        &Page::new().follow(&link).drop([dat, raw]).catch_up().dialog(),
        &["the level differs"],
    );
}

#[test]
fn a_link_can_come_in_a_text_file() {
    let text = format!("\u{feff}See http://127.0.0.1:8000/#{}\r\n", link_of("sleep 7"));
    assert_eq!(Page::new().drop([file("link.TXT", text)]).catch_up().reply["tick"], 7);
}

#[test]
fn a_link_of_the_first_site_opens_whole() {
    let (mut page, sample) =
        (Page::new(), std::fs::read(data("../released/physics-4/link.txt")).unwrap());
    page.drop([("link.txt".into(), sample)]).catch_up();
    assert_eq!(
        (page.moment(), page.dialog()),
        ([json!(118), json!("2db244e6ad891c83")], "null".into())
    );
}

#[test]
fn a_link_downloads_nothing() {
    let writers = [
        "sim_export out",
        "sim_record \"r.oniconsole\"",
        "sim_screenshot \"s.png\"",
        "sleep 9; sim_clip \"c.gif\" 3",
    ];
    for line in writers {
        let mut page = Page::new();
        assert_mentions(&page.follow(&link_of(line)).dialog(), &["a link may not write"]);
        assert!(page.act("cancel").run("sim_pause 0; sim_reload").wait(20).downloads().is_empty());
        assert_eq!(
            page.run(line.trim_start_matches("sleep 9; ")).downloads().len(),
            1,
            "its reader may"
        );
    }
}

#[test]
fn a_link_that_is_cut_endless_or_too_large_leaves_the_level_alone() {
    let (mut page, link) = (Page::new(), link_of("sleep 2000000"));
    let moment = page.run("sim_pause 1").moment();
    for end in (1..link.len()).step_by(17) {
        assert_mentions(&page.follow(&link[..end]).dialog(), &["damaged"]);
    }
    assert_mentions(&page.follow(&link.replacen('1', "2", 1)).dialog(), &["newer"]);
    let large = Link {
        recording: String::new(),
        carried: vec![("a".into(), vec![0; 33 << 20])],
        about: About::default(),
    };
    assert_mentions(&page.follow(&large.encode().unwrap()).dialog(), &["limit of 32 MB"]);
    assert_mentions(&page.frame(json!([{ "type": "link", "text": link }])).dialog(), &["Stop"]);
    assert_eq!((page.act("cancel").wait(2).moment(), page.dialog()), (moment, "null".into()));
}
