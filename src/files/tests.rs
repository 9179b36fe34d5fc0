//! The disk and memory must behave alike.

use std::path::{Path, PathBuf};

use super::{Depth, Files, MemoryFiles, Replacement};

/// Runs a test on each kind of files, with an empty folder of its own.
fn on_each(test: impl Fn(&Files, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    test(&Files::on_disk(), &folder.path().canonicalize().unwrap());
    test(&Files::new(MemoryFiles::new()), Path::new("/root"));
}

fn write(files: &Files, root: &Path, names: &[&str]) {
    for name in names {
        files.write(&root.join(name), name.as_bytes()).unwrap();
    }
}

fn relative(root: &Path, paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.iter().map(|path| path.strip_prefix(root).unwrap().to_owned()).collect()
}

#[test]
fn files_are_listed_in_name_order_and_found_in_any_letter_case() {
    on_each(|files, root| {
        write(files, root, &["m/b.obj", "m/A/c.xml", "m/A.x", "m/.hidden", "m/NoImport/d.oni"]);
        let under = relative(root, files.files_under(&root.join("m")).unwrap());
        assert_eq!(under, ["m/A/c.xml", "m/A.x", "m/b.obj"].map(PathBuf::from));
        let children = relative(&root.join("m"), files.children(&root.join("m")));
        assert_eq!(children, [".hidden", "A", "A.x", "NoImport", "b.obj"].map(PathBuf::from));
        let found = files.in_any_case(&root.join("M/a/C.XML"));
        assert_eq!(files.read_text(&found, 1000).unwrap(), "m/A/c.xml");
        assert!(files.is_folder(&root.join("m/A")) && !files.exists(&root.join("m/A/c")));
        assert!(files.read_bytes(&found, 3).unwrap_err().cause.contains("larger than the limit"));
    });
}

#[test]
fn a_path_is_inside_a_folder_only_if_it_ends_there() {
    on_each(|files, root| {
        write(files, root, &["home/a/file", "home2/file"]);
        let is_inside = |path| files.is_inside(&root.join("home"), &root.join(path));
        assert!(["home", "home/new/file", "home/a/../b"].into_iter().all(is_inside));
        assert!(!["home2/file", "home/../home2", "home/a/../../x"].into_iter().any(is_inside));
    });
}

#[test]
fn a_replacement_takes_the_old_files_away_and_leaves_the_others() {
    on_each(|files, root| {
        write(files, root, &["out/old", "out/kept"]);
        let (folder, old) = (root.join("out"), vec!["old".to_owned()]);
        let new = vec![("new", &b"bytes"[..])];
        files.replace(&Replacement { folder: folder.clone(), old, new, is_in_use: false }).unwrap();
        assert_eq!(relative(&folder, files.children(&folder)), ["kept", "new"].map(PathBuf::from));
    });
}

#[test]
fn a_watcher_that_has_caught_up_knows_of_a_save_and_tells_of_it_once() {
    on_each(|files, root| {
        write(files, root, &["m/deep/a.obj"]);
        let mut watcher = files.watcher().unwrap();
        watcher.watch(&root.join("m"), Depth::Descendants).unwrap();
        let mut has_changed = || {
            watcher.catch_up();
            watcher.take_changes(&|path| path.ends_with("a.obj"))
        };
        files.read(&root.join("m/deep/a.obj")).unwrap();
        assert!(!has_changed());
        write(files, root, &["m/deep/a.obj"]);
        assert!(has_changed());
        assert!(!has_changed());
    });
}
