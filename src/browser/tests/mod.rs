//! The program as a page drives it: requests in, replies and downloads out.

mod drops;
mod links;

use std::{
    io,
    ops::Range,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde_json::{Value, json};

use super::{App, Host};
use crate::testing::{assert_mentions, data};

#[derive(Default)]
struct Shell {
    now: Duration,
    files: Vec<Vec<u8>>,
    bytes_read: u64,
    downloads: Vec<(String, Vec<u8>)>,
    said: String,
}

impl Host for Mutex<Shell> {
    fn now(&self) -> Duration {
        let mut shell = self.lock().unwrap();
        shell.now += Duration::from_micros(100);
        shell.now
    }

    fn read(&self, file: u32, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut shell = self.lock().unwrap();
        shell.bytes_read += range.end - range.start;
        Ok(shell.files[file as usize][range.start as usize..range.end as usize].to_vec())
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.lock().unwrap().downloads.push((name.into(), bytes.into()));
    }

    fn progress(&self, _: &str, _: Option<f32>) {}

    fn say(&self, text: &str) {
        self.lock().unwrap().said += &format!("{text}\n");
    }
}

struct Page {
    shell: Arc<Mutex<Shell>>,
    app: App,
    reply: Value,
}

type File = (String, Vec<u8>);

impl Page {
    fn new() -> Self {
        let shell = Arc::new(Mutex::new(Shell::default()));
        let mut page = Self { app: App::new(shell.clone()).unwrap(), shell, reply: Value::Null };
        page.frame(json!([]));
        page
    }

    fn frame(&mut self, events: Value) -> &mut Self {
        self.shell.lock().unwrap().now += Duration::from_millis(17);
        let request = json!({ "size": [320, 200], "density": 1, "events": events });
        self.reply = serde_json::from_str(&self.app.frame(&request.to_string()).unwrap()).unwrap();
        self
    }

    fn wait(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| _ = self.frame(json!([])));
        self
    }

    fn act(&mut self, action: impl Into<Value>) -> &mut Self {
        self.frame(json!([{ "type": "action", "action": action.into() }]))
    }

    fn run(&mut self, line: &str) -> &mut Self {
        self.app.viewer.run(line);
        self.wait(1)
    }

    fn drop(&mut self, files: impl IntoIterator<Item = File>) -> &mut Self {
        let given = Vec::from_iter(files.into_iter().map(|(path, bytes)| {
            let mut shell = self.shell.lock().unwrap();
            let given = json!({ "path": path, "size": bytes.len(), "number": shell.files.len() });
            shell.files.push(bytes);
            given
        }));
        self.frame(json!([{ "type": "files", "files": given }]))
    }

    fn dialog(&self) -> String {
        self.reply["dialog"].to_string()
    }

    fn downloads(&self) -> Vec<File> {
        std::mem::take(&mut self.shell.lock().unwrap().downloads)
    }

    fn said(&self) -> String {
        std::mem::take(&mut self.shell.lock().unwrap().said)
    }
}

fn file(name: &str, text: impl Into<String>) -> File {
    (name.into(), text.into().into_bytes())
}

/// Its `.dat` and its `.raw`.
fn crowd(folder: &str) -> [File; 2] {
    ["level2_Final.dat", "level2_Final.raw"]
        .map(|name| (format!("{folder}{name}"), std::fs::read(data("crowd").join(name)).unwrap()))
}

fn key(kind: &str, code: &str, key: &str) -> Value {
    json!({ "type": "input", "input": { "type": kind, "code": code, "key": key } })
}

#[test]
fn keys_walk_and_type() {
    let mut page = Page::new();
    let start = page.wait(2).app.viewer.session().game().world().player().position;
    page.frame(json!([key("keydown", "KeyW", "z")]))
        .wait(30)
        .frame(json!([key("keyup", "KeyW", "z")]));
    assert!(page.app.viewer.session().game().world().player().position.distance(start) > 10.0);

    page.frame(json!([key("keydown", "Backquote", "Dead")]));
    page.frame("dprint 42".chars().map(|letter| key("keydown", "", &letter.to_string())).collect());
    page.frame(json!([key("keydown", "Enter", "Enter")]));
    assert!(page.said().ends_with("42\n"));
}

#[test]
fn painting_only_what_has_changed_gives_the_whole_picture() {
    let (mut page, mut picture) = (Page::new(), vec![0; 320 * 200 * 4]);
    let mut lay_on = |page: &Page| {
        let [left, top, width, _]: [usize; 4] =
            serde_json::from_value(page.reply["damage"].clone()).unwrap();
        for (row, pixels) in (top..).zip(page.app.panels().chunks(width.max(1) * 4)) {
            picture[(row * 320 + left) * 4..][..pixels.len()].copy_from_slice(pixels);
        }
    };
    lay_on(&page);
    for line in ["dprint a", "sim_fit 145", "sim_pause 1", "dprint b"] {
        lay_on(page.run(line));
        (0..20).for_each(|_| lay_on(page.wait(1)));
    }
    assert_eq!(page.reply["damage"], json!([0, 0, 0, 0]));
    page.app.frame(r#"{ "size": [320, 201], "density": 1, "events": [] }"#).unwrap();
    assert_eq!(page.wait(1).reply["damage"], json!([0, 0, 320, 200]));
    assert!(page.app.panels() == picture && picture.contains(&255));
}

#[test]
fn what_a_line_writes_and_each_report_is_downloaded_once() {
    let mut page = Page::new();
    assert_eq!(page.run("sim_fit 145").reply["hasUnexportedWork"], true);
    page.run("sim_export \"a/out\"; sim_screenshot \"s.png\" 32 32")
        .act("record")
        .act("check")
        .act("test")
        .wait(2);
    assert_eq!(page.reply["hasUnexportedWork"], false);
    let downloads = page.downloads();
    let names = Vec::from_iter(downloads.iter().map(|(name, _)| name.as_str()));
    assert_eq!(
        names,
        ["out.zip", "s.png", "onisim-1.oniconsole", "onisim-check.html", "onisim-test.html"]
    );
    let zip = zip::ZipArchive::new(io::Cursor::new(&downloads[0].1)).unwrap();
    assert!(
        zip.index_for_name("out/ONLVlab.oni").is_some()
            && zip.index_for_name("out/Physics.xml").is_some()
    );
    assert_mentions(&page.run("sim_pack \"level1_Final.dat\"").said(), &["needs OniSplit"]);
}

#[test]
fn quitting_leaves_the_game_running() {
    let mut page = Page::new();
    let tick = page.run("quit").reply["tick"].as_u64();
    assert!(page.wait(5).reply["tick"].as_u64() > tick);
}
