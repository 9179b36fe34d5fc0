//! Joins `onisim::browser` to `site/worker.js`.

use std::{io, ops::Range, sync::Arc, time::Duration};

use onisim::browser;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn now() -> f64;
    fn read(file: u32, start: f64, end: f64) -> Option<Vec<u8>>;
    fn download(name: &str, bytes: Vec<u8>);
    fn progress(task: &str, share: Option<f32>);
    fn say(text: &str);
    fn crash(cause: &str);
}

struct Worker;

impl browser::Host for Worker {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default()
    }

    fn read(&self, file: u32, Range { start, end }: Range<u64>) -> io::Result<Vec<u8>> {
        let whole =
            read(file, start as f64, end as f64).filter(|bytes| bytes.len() as u64 == end - start);
        whole.ok_or_else(|| {
            io::Error::other("it has changed or gone since it was given; drop it again")
        })
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        download(name, bytes.to_vec());
    }

    fn progress(&self, task: &str, share: Option<f32>) {
        progress(task, share);
    }

    fn say(&self, text: &str) {
        say(text);
    }
}

fn host() -> Arc<dyn browser::Host> {
    std::panic::set_hook(Box::new(|panic| crash(&panic.to_string())));
    Arc::new(Worker)
}

#[wasm_bindgen]
pub struct App(browser::App);

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<App, String> {
        browser::App::new(host()).map(Self)
    }

    pub fn frame(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.frame(request)?)
    }

    pub fn scene(&self) -> Vec<u8> {
        self.0.scene().to_vec()
    }

    pub fn panels(&self) -> Vec<u8> {
        self.0.panels()
    }
}

#[wasm_bindgen]
pub fn replay(files: &str, console_file: &str) -> Result<String, String> {
    browser::replay(&host(), files, console_file)
}
