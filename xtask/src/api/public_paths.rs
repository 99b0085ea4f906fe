//! Rewrites rustdoc's description of a crate so that it does not show where anything is defined.
//!
//! Rustdoc names an item by the module that defines it, which is often private. Afterwards each item
//! is named by its shortest public path, so moving it behind a re-export changes nothing.

use std::collections::{HashMap, VecDeque};

use rustdoc_types::{Crate, Id, Item, ItemEnum, ItemKind, Module, Use};

type Path = Vec<String>;

/// Private names in other projects' paths, and the public names that stand for them.
const FOREIGN_NAMES: [(&str, &str); 2] = [("graph_impl", "graph"), ("serde_core", "serde")];

/// What the crates of the workspace export.
#[derive(Default)]
pub(super) struct PublicPaths {
    /// For each item, by its defining path and its kind, its shortest public path in its own crate.
    shortest: HashMap<(Path, ItemKind), Path>,
    /// For each public module, by its defining path, the names in it.
    names: HashMap<Path, Vec<String>>,
}

/// A name in a module, and what it stands for if that is known.
struct Export {
    name: String,
    target: Option<Id>,
}

impl PublicPaths {
    pub(super) fn of(crates: &[Crate]) -> Self {
        let mut paths = Self::default();
        crates.iter().for_each(|docs| paths.add(docs));
        paths
    }

    /// The search is breadth first, so the first path to an item is a shortest one.
    fn add(&mut self, docs: &Crate) {
        let mut queue = VecDeque::from([(docs.root, docs.paths[&docs.root].path.clone())]);
        while let Some((id, public)) = queue.pop_front() {
            let Some(defined) = docs.paths.get(&id).filter(|item| item.crate_id == 0) else {
                continue;
            };
            let key = (defined.path.clone(), defined.kind);
            if self.shortest.contains_key(&key) {
                continue;
            }
            if let Some(module) = local_module(docs, id) {
                // A glob from another crate adds no item of this one, so it need not be known yet.
                let exports = self.exports(docs, module, &mut Vec::new());
                let names = exports.iter().map(|export| export.name.clone()).collect();
                self.names.insert(defined.path.clone(), names);
                queue.extend(exports.into_iter().filter_map(|Export { name, target }| {
                    Some((target?, [&public[..], &[name]].concat()))
                }));
            }
            self.shortest.insert(key, public);
        }
    }

    /// The names in a module in alphabetical order, with its globs expanded. A glob that cannot be
    /// expanded is added to `unknown_globs`.
    fn exports(
        &self,
        docs: &Crate,
        module: &Module,
        unknown_globs: &mut Vec<String>,
    ) -> Vec<Export> {
        let mut exports = Vec::new();
        for item in module.items.iter().filter_map(|id| docs.index.get(id)) {
            match &item.inner {
                ItemEnum::Use(Use { is_glob: true, id, source, .. }) => {
                    let foreign = id.and_then(|id| self.names.get(&docs.paths.get(&id)?.path));
                    match (id.and_then(|id| local_module(docs, id)), foreign) {
                        (Some(module), _) => {
                            exports.extend(self.exports(docs, module, unknown_globs))
                        }
                        (None, Some(names)) => exports.extend(
                            names.iter().map(|name| Export { name: name.clone(), target: None }),
                        ),
                        (None, None) => unknown_globs.push(source.clone()),
                    }
                }
                ItemEnum::Use(Use { name, id, .. }) => {
                    exports.push(Export { name: name.clone(), target: *id });
                }
                _ => exports
                    .extend(item.name.clone().map(|name| Export { name, target: Some(item.id) })),
            }
        }
        exports.sort_by(|a, b| a.name.cmp(&b.name));
        exports
    }

    pub(super) fn apply(&self, docs: &mut Crate) -> Result<(), String> {
        self.re_export_everything(docs)?;
        for item in docs.paths.values_mut() {
            item.path = self.public_path(&item.path, item.kind);
        }
        Ok(())
    }

    /// Makes each module a sorted list of single re-exports. `public-api` calls an item by the path
    /// that defines it if that is public, and by its shortest path if all are re-exports.
    fn re_export_everything(&self, docs: &mut Crate) -> Result<(), String> {
        let mut unknown_globs = Vec::new();
        let modules: Vec<(Id, Vec<Export>)> = (docs.index.keys())
            .filter_map(|&id| Some((id, local_module(docs, id)?)))
            .map(|(id, module)| (id, self.exports(docs, module, &mut unknown_globs)))
            .collect();
        if let Some(source) = unknown_globs.first() {
            return Err(format!("cannot expand `pub use {source}::*`; list its names"));
        }

        // Rustdoc counts its ids up from zero.
        let mut unused_ids = (0..u32::MAX).rev().map(Id);
        let blank =
            Item { name: None, docs: None, attrs: Vec::new(), ..docs.index[&docs.root].clone() };
        for (module, exports) in modules {
            let mut items = Vec::new();
            for (Export { name, target }, id) in exports.into_iter().zip(&mut unused_ids) {
                let re_export = Use { source: name.clone(), name, id: target, is_glob: false };
                docs.index
                    .insert(id, Item { id, inner: ItemEnum::Use(re_export), ..blank.clone() });
                items.push(id);
            }
            if let Some(Item { inner: ItemEnum::Module(module), .. }) = docs.index.get_mut(&module)
            {
                module.items = items;
            }
        }
        Ok(())
    }

    fn public_path(&self, defined: &[String], kind: ItemKind) -> Path {
        if let Some(public) = self.shortest.get(&(defined.to_vec(), kind)) {
            return public.clone();
        }
        match defined {
            // One of ours that users can meet but cannot name.
            [library, .., name] if self.names.contains_key(std::slice::from_ref(library)) => {
                vec![library.clone(), "_".into(), name.clone()]
            }
            // Other projects export from a module at the top: `core::ops::arith::Add` is `core::ops::Add`.
            [library, module, .., name] => {
                [library, module, name].map(|part| foreign_name(part)).into()
            }
            _ => defined.to_vec(),
        }
    }
}

fn local_module(docs: &Crate, id: Id) -> Option<&Module> {
    match &docs.index.get(&id)?.inner {
        ItemEnum::Module(module) => Some(module),
        _ => None,
    }
}

fn foreign_name(name: &str) -> String {
    let known = FOREIGN_NAMES.iter().find(|(private, _)| *private == name);
    known.map_or(name, |(_, public)| public).into()
}
