//! Remembers the open rulebook, and who is picked to fight under it.

use bevy::prelude::*;

use super::library::{Library, OnDisk, built_in_key};
use super::opening::load;
use super::projects::{self, storable};
use crate::files::rulebook::rpg_maker::setup::KnownProjects;
use crate::files::rulebook::saved::{self, OpenFile, RulesFile, Source};
use crate::files::rulebook::{self, Checked};
use crate::files::store::Store;
use crate::game::forms::rules::{Home, OpenRulebook, Rules};
use crate::game::notices::Notices;
use crate::game::storage::autosave::{self, Autosave};
use crate::game::storage::queue::DataFolder;

pub(super) fn restore(world: &mut World) {
    world.insert_resource(Rules(None));
    let RulesFile { open: Some(OpenFile { source, sides }) } = autosave::start(world) else { return };
    let store = world.resource::<DataFolder>().clone();
    let known = world.resource::<KnownProjects>().clone();
    match reopen(source, &store, &known, &mut world.resource_mut::<Library>()) {
        Ok(mut open) => {
            open.pick(sides);
            world.insert_resource(Rules(Some(open)));
        }
        Err(problem) => {
            world.resource_mut::<Notices>().problem(format!("The Party tab is back on Classic. {problem}"));
        }
    }
}

fn reopen(source: Source, store: &Store, known: &KnownProjects, library: &mut Library) -> Result<OpenRulebook, String> {
    match source {
        Source::BuiltIn(key) => rulebook::built_in(&key).map(OpenRulebook::new).map_err(|faults| faults.in_brief()),
        Source::Project(folder) => projects::load(&folder, known).map(OpenRulebook::of_project),
        Source::Saved(title) => {
            let id = library.titles().find(|&(_, saved)| saved == title).map(|(id, _)| id);
            let id = id.ok_or_else(|| format!("The rulebook {title:?} is no longer in the data folder"))?;
            let path = saved::path(store, &title).map_err(|error| error.to_string())?;
            Ok(load(&path)?.open(Home::Library(id), library))
        }
        Source::File { path, unsaved: None, .. } => Ok(load(&path)?.open(Home::File(path), library)),
        Source::File { path, unsaved: Some(text), stamp } => {
            let checked = Checked::new(&text, "rules.json").editable().map_err(|faults| faults.in_brief())?;
            // A file that has been saved since counts as unread, so that it is reloaded in the usual way.
            let on_disk = load(&path).ok().map(|loaded| loaded.on_disk).filter(|on_disk| on_disk.stamp == stamp);
            library.files.insert(path.clone(), on_disk.unwrap_or(OnDisk { stamp, text: "".into(), has_crlf: false }));
            Ok(OpenRulebook::of(checked, Home::File(path)))
        }
    }
}

pub(super) fn save(rules: Res<Rules>, library: Res<Library>, mut autosave: Autosave<RulesFile>) {
    let describe = |open: &OpenRulebook| {
        let source = match (&open.home, library.title_of(open)) {
            (Home::File(path), _) => Source::File {
                path: storable(path),
                unsaved: library.unsaved_file(open).map(|_| open.text().clone()),
                stamp: library.files.get(path).and_then(|file| file.stamp),
            },
            (Home::Project(open), _) => Source::Project(storable(&open.project.folder.root)),
            (Home::Library(_), Some(title)) => Source::Saved(title.to_owned()),
            (Home::Library(_), None) => Source::BuiltIn(built_in_key(open.text())?.to_owned()),
        };
        Some(OpenFile { source, sides: open.sides() })
    };
    if rules.is_changed() || library.is_changed() {
        autosave.save(RulesFile { open: rules.0.as_ref().and_then(describe) });
    }
}
