//! That a layer names only those before it. The layers are the modules of src/lib.rs, in order.

use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use super::{Desk, root};

/// Follows the module tree, and notes each path that leaves its layer for anything but an earlier one.
struct Walk {
    source: PathBuf,
    layers: Vec<String>,
    /// From the crate's root to the module that is being read.
    module: Vec<String>,
    breaches: Vec<String>,
}

fn breaches(source: &Path) -> Vec<String> {
    let modules = Vec::from_iter(parse(&source.join("lib.rs")).items.into_iter().filter_map(
        |item| match item {
            syn::Item::Mod(module) => Some(module),
            _ => None,
        },
    ));
    assert!(modules.len() > 1, "lib.rs has no layers");
    let layers = modules.iter().map(|module| module.ident.to_string()).collect();
    let mut walk = Walk { source: source.into(), layers, module: Vec::new(), breaches: Vec::new() };
    for module in &modules {
        walk.visit_item_mod(module);
    }
    walk.breaches
}

fn parse(file: &Path) -> syn::File {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{file:?}: {error}"))
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args().is_ok_and(|word: syn::Ident| word == "test"))
}

impl Walk {
    fn check(&mut self, path: &[String]) {
        let mut full = self.module.clone();
        if !path.first().is_some_and(|first| ["crate", "self", "super"].contains(&first.as_str())) {
            return;
        }
        for segment in path {
            match segment.as_str() {
                "crate" => full.clear(),
                "super" => full.truncate(full.len().saturating_sub(1)),
                "self" => {}
                _ => full.push(segment.clone()),
            }
        }
        // The root itself, under another name or by its re-exports, would lead to any layer.
        let rank = |name: &String| self.layers.iter().position(|layer| layer == name);
        let target = full.first().and_then(rank);
        if target.is_none() || target > rank(&self.module[0]) {
            self.breaches.push(format!("{} names {}", self.module.join("::"), path.join("::")));
        }
    }

    fn check_use(&mut self, mut path: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.check_use(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                for branch in &group.items {
                    self.check_use(path.clone(), branch);
                }
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.check(&path);
            }
            syn::UseTree::Glob(_) => self.check(&path),
        }
    }

    /// The inside of a macro or an attribute has no syntax tree, so its paths are picked out.
    fn check_tokens(&mut self, tokens: TokenStream) {
        let mut paths: Vec<Vec<String>> = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match (token, paths.last_mut()) {
                (TokenTree::Punct(mark), _) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                (TokenTree::Ident(word), Some(path)) if colons == 2 => path.push(word.to_string()),
                (TokenTree::Ident(word), _) => paths.push(vec![word.to_string()]),
                (TokenTree::Group(group), _) => self.check_tokens(group.stream()),
                _ => {}
            }
            colons = 0;
        }
        for path in paths.iter().filter(|path| path.len() > 1) {
            self.check(path);
        }
    }
}

impl Visit<'_> for Walk {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if is_for_tests(&module.attrs) {
            return;
        }
        self.module.push(module.ident.to_string());
        if module.content.is_some() {
            visit::visit_item_mod(self, module);
        } else {
            let folder = self.source.join(self.module.join("/"));
            let file = folder.with_extension("rs");
            self.visit_file(&parse(&if file.exists() { file } else { folder.join("mod.rs") }));
        }
        self.module.pop();
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Use(syn::ItemUse { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. })
            | syn::Item::Impl(syn::ItemImpl { attrs, .. })
                if is_for_tests(attrs) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.check_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.check(&Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string())));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.check_tokens(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.check_tokens(attribute.tokens.clone());
    }

    /// `pub(crate)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let found = breaches(&root("src"));
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// In a crate of three layers, with `code` in `middle::inner`.
fn breaches_of(code: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.write("lib.rs", "mod low; mod middle; mod high; pub use high::Thing;")
        .write("low.rs", "")
        .write("middle/mod.rs", "mod inner;")
        .write("middle/inner.rs", code)
        .write("high.rs", "use crate::{low, middle};");
    breaches(&desk.path(""))
}

#[test]
fn a_later_layer_is_noticed_however_it_is_named() {
    for (code, path) in [
        ("use crate::high;", "crate::high"),
        ("use crate::{low::{a, b}, high::{Thing as T}};", "crate::high::Thing"),
        ("use {std::fmt, crate::high::*};", "crate::high"),
        ("use super::{super::high::Thing};", "super::super::high::Thing"),
        ("use crate::Thing;", "crate::Thing"),
        ("use crate as whole;", "crate"),
        ("use crate::*;", "crate"),
        ("fn f(_: Vec<crate::high::Thing>) {}", "crate::high::Thing"),
        ("fn f() { println!(\"{}\", g(crate::high::N)); }", "crate::high::N"),
        ("#[br(map = crate::high::f)] struct S;", "crate::high::f"),
        ("#[cfg(not(test))] use crate::high;", "crate::high"),
        ("#[cfg(test)] mod tests {} use crate::high;", "crate::high"),
    ] {
        assert_eq!(breaches_of(code), [format!("middle::inner names {path}")], "{code}");
    }
}

#[test]
fn earlier_layers_tests_and_prose_are_let_through() {
    for code in [
        "use crate::{low::high, middle}; use super::high::Thing;",
        "pub(crate) fn f() { println!(\"crate::high\"); } // crate::high",
        "#[cfg(test)] mod tests { use crate::high; }",
        "impl S { #[cfg(test)] fn f() -> crate::high::Thing {} }",
    ] {
        assert_eq!(breaches_of(code), [""; 0], "{code}");
    }
}
