//! Writes a module and the JavaScript that loads it into a folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: onisim-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("onisim").typescript(true).omit_default_module_path(false);
    Ok(bindgen.remove_name_section(true).web(true)?.generate(folder)?)
}
