//! Saves the forms, the settings and each finished battle without being asked.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DataFolder, Library};
use crate::files::archive::{self, Archived};
use crate::files::replay::Replay;
use crate::files::store::Document;
use crate::game::battle::{Pace, Playback, Records, Unrecorded};
use crate::game::panels::duel::DuelForm;
use crate::game::panels::job::Job;
use crate::game::panels::party::PartyForm;
use crate::game::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    let forms: Forms = load(app.world_mut());
    let settings: Settings = load(app.world_mut());
    app.insert_resource(settings.speed)
        .insert_resource(settings.clone())
        .insert_resource(Autosaved::new(settings))
        .insert_resource(forms.duel.clone())
        .insert_resource(forms.party.clone())
        .insert_resource(Autosaved::new(forms))
        .init_resource::<Recent>()
        .add_systems(Last, (save_forms, save_settings, record_battles, finish_on_exit).chain());
}

/// A saved document, or a fresh one with a notice of why.
fn load<D: Document>(world: &mut World) -> D {
    let store = world.resource::<DataFolder>().clone();
    let notices = &mut world.resource_mut::<Library>().notices;
    store.load(&mut |warning| notices.problem(warning)).unwrap_or_else(|error| {
        notices.problem(error);
        D::default()
    })
}

/// Both forms, exactly as typed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Forms {
    duel: DuelForm,
    party: PartyForm,
}

impl Document for Forms {
    const NAME: &'static str = "forms";
    const FORMAT: crate::files::format::Format = crate::files::format::Format::FIRST;
    type File = Self;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Result<Self, String> {
        Ok(file)
    }
}

/// A document that is written shortly after it changes, in the background.
#[derive(Resource)]
struct Autosaved<D> {
    written: D,
    /// The last write failed, so it is tried again on closing.
    has_failed: bool,
    last_write: Duration,
    /// Gives any problems.
    job: Option<Job<Vec<String>>>,
}

impl<D: Document + Clone + PartialEq + Send + 'static> Autosaved<D> {
    const EVERY: Duration = Duration::from_millis(500);

    fn new(written: D) -> Self {
        Self { written, has_failed: false, last_write: Duration::ZERO, job: None }
    }

    fn keep(&mut self, current: impl FnOnce() -> D, saving: &mut Saving) {
        let is_closing = !saving.exits.is_empty();
        let now = saving.time.elapsed();
        if now < self.last_write + Self::EVERY && !is_closing {
            return;
        }
        self.last_write = now;
        for problem in self.job.take().and_then(Job::finish).into_iter().flatten() {
            self.has_failed = true;
            saving.library.notices.problem(problem);
        }
        let current = current();
        if current != self.written || self.has_failed && is_closing {
            (self.written, self.has_failed) = (current.clone(), false);
            let store = saving.folder.0.clone();
            self.job = Some(Job::start(move |_| {
                let mut problems = Vec::new();
                let result = store.save(current, &mut |warning| problems.push(warning));
                problems.extend(result.err().map(|error| error.to_string()));
                problems
            }));
            self.job.take_if(|_| is_closing).and_then(Job::finish);
        }
    }
}

#[derive(SystemParam)]
struct Saving<'w, 's> {
    time: Res<'w, Time<Real>>,
    folder: Res<'w, DataFolder>,
    library: ResMut<'w, Library>,
    exits: MessageReader<'w, 's, AppExit>,
}

fn save_forms(duel: Res<DuelForm>, party: Res<PartyForm>, mut saved: ResMut<Autosaved<Forms>>, mut saving: Saving) {
    saved.keep(|| Forms { duel: duel.clone(), party: party.clone() }, &mut saving);
}

fn save_settings(settings: Res<Settings>, pace: Res<Pace>, mut saved: ResMut<Autosaved<Settings>>, mut saving: Saving) {
    saved.keep(|| Settings { speed: *pace, ..settings.clone() }, &mut saving);
}

/// The latest battles.
#[derive(Resource, Default)]
pub struct Recent {
    battles: Option<Vec<Archived>>,
    listing: Option<Job<Vec<Archived>>>,
    writing: Vec<Job<Option<String>>>,
}

impl Recent {
    /// Newest first; `None` while they are being read.
    pub fn list(&mut self, folder: &DataFolder) -> Option<&[Archived]> {
        if self.battles.is_none() && self.writing.is_empty() {
            let store = folder.0.clone();
            self.battles = self.listing.get_or_insert_with(|| Job::start(move |_| archive::list(&store))).poll();
        }
        self.battles.as_deref()
    }
}

fn record_battles(
    mut commands: Commands,
    battles: Query<(Entity, &Playback, Records), With<Unrecorded>>,
    mut recent: ResMut<Recent>,
    mut saving: Saving,
) {
    for (entity, _, (duel, party)) in battles.iter().filter(|(_, playback, _)| playback.has_ended()) {
        commands.entity(entity).remove::<Unrecorded>();
        let replay =
            duel.map(|duel| Replay::Duel((**duel).clone())).or(party.map(|party| Replay::Party((**party).clone())));
        let store = saving.folder.0.clone();
        recent.writing.push(Job::start(move |_| archive::add(&store, &replay?).err().map(|error| error.to_string())));
        (recent.battles, recent.listing) = (None, None);
    }
    recent.writing.retain_mut(|job| {
        if let Some(problem) = job.poll().flatten() {
            saving.library.notices.problem(problem);
        }
        job.is_running()
    });
}

fn finish_on_exit(mut recent: ResMut<Recent>, mut saving: Saving) {
    if !saving.exits.is_empty() {
        saving.library.flush();
        recent.writing.drain(..).for_each(|job| _ = job.finish());
    }
}
