//! Bringing in a file of saved work from another browser or desktop. What was here is first kept in such a file too.

use std::path::PathBuf;

use bevy::prelude::*;

use super::archive::RecentBattles;
use super::forms::Forms;
use super::in_progress::InProgress;
use super::queue::{DataFolder, SaveQueue};
use crate::files::bundle::Bundle;
use crate::files::gauntlet::Career;
use crate::files::imports::Imports;
use crate::files::roster::{Edit, Roster};
use crate::files::rulebook::rpg_maker::setup::KnownProjects;
use crate::files::rulebook::saved::RulesFile;
use crate::files::store::{Store, StoreError};
use crate::files::tournament::Tournaments;
use crate::files::{disk, share};
use crate::game::battle::Playback;
use crate::game::forms::undo::History;
use crate::game::notices::Notices;
use crate::game::platform::IN_BROWSER;
use crate::game::settings::Settings;
use crate::report::count;

/// Exists while the person is asked whether to bring it in.
#[derive(Resource)]
pub struct IncomingWork {
    pub is_accepted: bool,
    /// The download that holds the work here. A page cannot tell whether that arrived, so the person is asked again.
    pub downloaded_as: Option<PathBuf>,
    /// All but the two below, which are merged with those that are here.
    bundle: Bundle,
    roster: Roster,
    career: Option<Career>,
}

impl IncomingWork {
    /// Refuses it whole if any part could not be used.
    pub(super) fn checked(bundle: Bundle) -> Result<Self, String> {
        bundle.document::<Settings>()?;
        bundle.document::<Forms>()?;
        bundle.document::<RulesFile>()?;
        bundle.document::<KnownProjects>()?;
        bundle.document::<InProgress>()?;
        bundle.document::<Tournaments>()?;
        bundle.document::<Imports>()?;
        let (roster, career) = (bundle.document()?.unwrap_or_default(), bundle.document()?);
        let bundle = bundle.without::<Roster>().without::<Career>();
        Ok(Self { is_accepted: false, downloaded_as: None, bundle, roster, career })
    }

    /// What will be added to the work here.
    pub fn additions(&self) -> String {
        let entries = count(self.roster.len(), "roster entry", "roster entries");
        let rulebooks = count(self.bundle.count_in("rulebooks"), "rulebook", "rulebooks");
        format!("{entries}, {rulebooks} and {}", count(self.bundle.count_in("battles"), "battle", "battles"))
    }

    fn write_to(self, store: &Store) -> Result<(), StoreError> {
        let edit = Edit::new(Roster::default(), self.roster);
        store.update(&mut drop, |roster: &mut Roster| Ok::<_, StoreError>(roster.apply(&edit)))?;
        if let Some(mut incoming) = self.career {
            store.update(&mut drop, |career: &mut Career| {
                incoming.add_achievements(career);
                Ok::<_, StoreError>(std::mem::replace(career, incoming))
            })?;
        }
        self.bundle.write_to(store)
    }
}

pub(super) fn is_accepted(work: Option<Res<IncomingWork>>) -> bool {
    work.is_some_and(|work| work.is_accepted)
}

/// Writes the accepted work into the data folder. Returns whether that has changed, and must be read again.
pub(super) fn unpack(world: &mut World) -> bool {
    let Some(work) = world.remove_resource::<IncomingWork>() else { return false };
    let store = world.resource::<DataFolder>().0.clone();
    let unsaved = world.resource_mut::<SaveQueue>().flush().pop();
    let mut notices = world.resource_mut::<Notices>();
    let keep = || work.downloaded_as.clone().map_or_else(|| keep_present_work(&store), |file| Ok(Some(file)));
    let kept = match unsaved.map_or_else(keep, Err) {
        Ok(Some(file)) if IN_BROWSER && work.downloaded_as.is_none() => {
            world.insert_resource(IncomingWork { is_accepted: false, downloaded_as: Some(file), ..work });
            return false;
        }
        Ok(Some(file)) => format!(" What was here is in {}.", file.file_name().unwrap_or_default().display()),
        Ok(None) => String::new(),
        Err(reason) => {
            notices.problem(format!("Nothing was brought in, because the work here could not be kept: {reason}."));
            return false;
        }
    };
    match work.write_to(&store) {
        Ok(()) => notices.tell(format!("Brought it in.{kept}")),
        Err(error) => notices.problem(format!("Only part of the work was brought in: {error}.{kept}")),
    }
    let battles: Vec<_> = world.query_filtered::<Entity, With<Playback>>().iter(world).collect();
    battles.into_iter().for_each(|battle| _ = world.despawn(battle));
    world.insert_resource(History::default());
    world.insert_resource(RecentBattles::default());
    true
}

/// The file that it went into, if there was any. In a browser that is a download.
fn keep_present_work(store: &Store) -> Result<Option<PathBuf>, String> {
    let present = Bundle::of(store).map_err(|error| error.to_string())?;
    let mut names = (1..).map(|number| PathBuf::from(format!("earlier-work-{number}.{}", share::EXTENSION)));
    let file = match store.folder() {
        Ok(folder) if !IN_BROWSER => names.map(|name| folder.join(name)).find(|file| !disk::exists(file)),
        _ => names.next(),
    };
    let Some(file) = file.filter(|_| !present.is_empty()) else { return Ok(None) };
    present.to_bytes().and_then(|bytes| disk::write(&file, &bytes)).map_err(|error| error.to_string())?;
    Ok(Some(file))
}
