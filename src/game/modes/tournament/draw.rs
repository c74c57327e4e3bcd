//! Drawing a bracket from the entry form, and working out its odds in the background.

use bevy::prelude::*;

use super::latest::{LatestTournament, TournamentRequest};
use crate::analysis::tournament::MatchOdds;
use crate::files::tournament::{Event, Seeding};
use crate::game::forms::entries::EntryForm;
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::{Answering, Task, Tasks, take_result};
use crate::rules::tournament::{Field, Tournament, reordered};
use crate::rules::{Name, Seed};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FieldOdds>().add_systems(OnExit(Screen::Tournament), stop_working).add_systems(
        Update,
        (
            obey_requests,
            finish_draw.run_if(resource_exists::<Drawing>),
            work_out_odds.run_if(in_state(Screen::Tournament)),
        )
            .chain()
            .in_set(GameSystems::Input),
    );
}

/// The odds of a field's matches. The bracket can be played while they are awaited.
#[derive(Resource, Default)]
pub struct FieldOdds {
    odds: Option<MatchOdds>,
    task: Option<Answering<Field>>,
    was_started: bool,
}

impl FieldOdds {
    pub fn get(&self) -> Option<&MatchOdds> {
        self.odds.as_ref()
    }

    /// From 0 to 1, while they are being worked out.
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(Task::progress)
    }

    fn work_on(&mut self, field: &Field, tasks: &Tasks) {
        if !std::mem::replace(&mut self.was_started, true) {
            self.task = Some(tasks.ask(field.clone()));
        }
        if let Some(Ok(odds)) = take_result(&mut self.task) {
            self.odds = Some(odds);
        }
    }
}

/// A draw that is under way. Only one by strength has to wait, for the odds.
#[derive(Resource)]
pub struct Drawing {
    /// In the order of the entry form, as are the people.
    field: Field,
    people: Vec<(Option<Name>, bool)>,
    seeding: Seeding,
    seed: Seed,
    pub odds: FieldOdds,
}

fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<TournamentRequest>,
    mut form: ResMut<EntryForm>,
    (party_form, rules): (Res<PartyForm>, Res<Rules>),
    mut notices: ResMut<Notices>,
) {
    match requests.read().last() {
        Some(TournamentRequest::Stop) => commands.remove_resource::<Drawing>(),
        Some(TournamentRequest::ShowEntries) => form.is_open = true,
        Some(TournamentRequest::ShowBracket) => form.is_open = false,
        Some(TournamentRequest::Draw) => {
            let (Ok(sign_up), Ok(seed)) = (form.sign_up(&party_form, &rules), parse_seed(&form.list.seed)) else {
                return;
            };
            let (people, seeding) = (sign_up.people.clone(), form.list.seeding);
            match sign_up.field() {
                Ok(field) => commands.insert_resource(Drawing { field, people, seeding, seed, odds: default() }),
                Err(reason) => notices.problem(format!("{reason}.")),
            }
        }
        _ => {}
    }
}

fn finish_draw(
    mut commands: Commands,
    mut drawing: ResMut<Drawing>,
    mut latest: ResMut<LatestTournament>,
    mut latest_odds: ResMut<FieldOdds>,
    mut form: ResMut<EntryForm>,
    tasks: Res<Tasks>,
) {
    let Drawing { field, people, seeding, seed, odds } = &mut *drawing;
    let order = match seeding {
        Seeding::InOrder => (0..field.len()).collect(),
        Seeding::AtRandom => field.random_order(*seed),
        Seeding::ByStrength => {
            odds.work_on(field, &tasks);
            let Some(odds) = odds.get() else { return };
            odds.by_strength()
        }
    };
    let seeded = reordered(people, &order);
    let people = (0..seeded.len()).filter(|&entrant| seeded[entrant].1).collect();
    let players =
        seeded.into_iter().enumerate().filter_map(|(entrant, (player, _))| Some((entrant, player?))).collect();
    let tournament = Tournament::new(field.reordered(&order), *seed);
    latest.0 = Some(Event { tournament, people, players, orders_so_far: Vec::new() });
    let known = odds.get().map(|odds| odds.reordered(&order));
    *latest_odds = FieldOdds { was_started: known.is_some(), odds: known, task: None };
    form.is_open = false;
    commands.remove_resource::<Drawing>();
}

fn work_out_odds(latest: Res<LatestTournament>, mut odds: ResMut<FieldOdds>, tasks: Res<Tasks>) {
    if let Some(event) = &latest.0 {
        odds.work_on(event.tournament.field(), &tasks);
    }
}

fn stop_working(mut odds: ResMut<FieldOdds>) {
    if odds.task.is_some() {
        *odds = default();
    }
}
