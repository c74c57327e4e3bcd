//! Keeps a line-up of the typed fighters on each screen that has no battle.
//!
//! A field that is not valid keeps its last valid value, so the stage is never empty or frozen.

use bevy::prelude::*;

use super::duel::DuelForm;
use super::party::PartyForm;
use crate::files::built_in;
use crate::game::battle::duel::{self, DuelRecord, DuelRequest};
use crate::game::battle::party::{self, PartyRecord};
use crate::game::battle::{LineUp, Playback};
use crate::game::order::GameSystems;
use crate::rules::Side;
use crate::rules::duel::{Duel, Fighter, HouseRules};
use crate::rules::party::{Battle, BattleSettings, Team};

pub(super) fn plugin(app: &mut App) {
    let usual_fighters = DuelForm::default().fighters().expect("the default form is valid");
    app.insert_resource(TypedFighters(usual_fighters))
        .insert_resource(TypedTeams(Side::BOTH.map(|side| built_in::teams()[side as usize].clone())))
        .add_systems(Update, (read_duel_form, read_party_form).before(GameSystems::Input))
        .add_systems(Update, (line_up_fighters, line_up_teams).in_set(GameSystems::Follow));
}

#[derive(Resource, PartialEq)]
struct TypedFighters([Fighter; 2]);

#[derive(Resource, PartialEq)]
struct TypedTeams([Team; 2]);

fn read_duel_form(
    form: Res<DuelForm>,
    mut typed: ResMut<TypedFighters>,
    duels: Query<&Playback, With<DuelRecord>>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let fighters = Side::BOTH.map(|side| form.fighters[side].over(&typed.0[side]));
    // Typing after a duel is over brings back the line-up.
    if typed.set_if_neq(TypedFighters(fighters)) && duels.iter().any(Playback::is_over) {
        requests.write(DuelRequest::Clear);
    }
}

fn read_party_form(form: Res<PartyForm>, mut typed: ResMut<TypedTeams>) {
    if form.is_changed() {
        let teams = Side::BOTH.map(|side| form.teams[side].over(&typed.0[side]));
        typed.set_if_neq(TypedTeams(teams));
    }
}

fn line_up_fighters(
    mut commands: Commands,
    typed: Res<TypedFighters>,
    duels: Query<(Entity, Has<LineUp>), With<DuelRecord>>,
) {
    if make_room(&mut commands, &duels, typed.is_changed()) {
        commands.spawn((LineUp, duel::line_up(Duel::unfought(typed.0.clone(), HouseRules::NONE, None))));
    }
}

fn line_up_teams(
    mut commands: Commands,
    typed: Res<TypedTeams>,
    battles: Query<(Entity, Has<LineUp>), With<PartyRecord>>,
) {
    if make_room(&mut commands, &battles, typed.is_changed()) {
        commands.spawn((LineUp, party::line_up(Battle::unfought(typed.0.clone(), BattleSettings::default(), None))));
    }
}

/// Despawns a line-up that is out of date. Returns whether the screen needs a new one.
fn make_room<Record: Component>(
    commands: &mut Commands,
    on_screen: &Query<(Entity, Has<LineUp>), With<Record>>,
    form_changed: bool,
) -> bool {
    if !form_changed {
        return on_screen.is_empty();
    }
    for (line_up, _) in on_screen.iter().filter(|&(_, is_line_up)| is_line_up) {
        commands.entity(line_up).despawn();
    }
    on_screen.iter().all(|(_, is_line_up)| is_line_up)
}
