//! Keeps a line-up of the typed fighters on each screen that has no battle.
//!
//! A field that is not valid keeps its last valid value, so the stage is never empty or frozen.

use bevy::prelude::*;

use super::duel::{DuelForm, side_of, usual_fighter};
use super::fighter::Row;
use super::party::PartyForm;
use super::rules::Rules;
use crate::files::built_in;
use crate::game::battle::duel::{self, DuelRecord, DuelRequest, PreviewedFight};
use crate::game::battle::party::{self, PartyBattle, PartyRecord};
use crate::game::battle::{Hosted, LineUp, Playback};
use crate::game::order::GameSystems;
use crate::rules::melee::{Encounter, Fighter, Group, HouseRules, Melee};
use crate::rules::party::{Battle, BattleSettings, Team};
use crate::rules::rulebook::Selection;
use crate::rules::rulebook::seeded;
use crate::rules::{Seed, Side};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TypedFighters>()
        .insert_resource(TypedTeams {
            classic: Side::BOTH.map(|side| built_in::teams()[side as usize].clone()),
            picked: Picked::Classic,
        })
        .add_systems(Update, (read_duel_form, read_party_form).before(GameSystems::Input))
        .add_systems(Update, (line_up_fighters, line_up_teams).in_set(GameSystems::Follow));
}

type OfTheForm<Record> = (With<Record>, Without<Hosted>);

/// For each group, so many of each row's fighter.
#[derive(Resource, Default, PartialEq)]
struct TypedFighters {
    groups: Vec<Vec<(usize, Fighter)>>,
    shown_fight: usize,
}

impl TypedFighters {
    /// What is valid in `form`, over what was valid before.
    fn after_typing(&self, form: &DuelForm) -> Self {
        let group = |(place, rows): (usize, &Vec<Row>)| {
            let usual = (1, usual_fighter(side_of(place)).fighter().expect("the usual fighters are valid"));
            let last = self.groups.get(place).map_or(&[][..], Vec::as_slice);
            let kind = |(index, row): (usize, &Row)| {
                let (copies, fighter) = last.get(index).unwrap_or(&usual);
                (row.copies().unwrap_or(*copies), row.fighter.over(fighter))
            };
            if rows.is_empty() {
                vec![last.first().unwrap_or(&usual).clone()]
            } else {
                rows.iter().enumerate().map(kind).collect()
            }
        };
        let shown_fight = form.open_fight.min(form.groups.len() - 2);
        Self { groups: form.groups.iter().enumerate().map(group).collect(), shown_fight }
    }

    /// As much of it as the rules allow.
    fn encounter(&self) -> Option<Encounter> {
        let group = |kinds: &Vec<(usize, Fighter)>| {
            let everyone = kinds.iter().flat_map(|(copies, fighter)| std::iter::repeat_n(fighter.clone(), *copies));
            Group::new(everyone.take(Group::MOST).collect()).ok()
        };
        Encounter::of_groups(self.groups.iter().map(group).collect::<Option<_>>()?, HouseRules::NONE).ok()
    }
}

#[derive(Resource, PartialEq)]
struct TypedTeams {
    classic: [Team; 2],
    picked: Picked,
}

#[derive(PartialEq)]
enum Picked {
    Classic,
    UnderRulebook(Box<Selection>),
    /// The rulebook has no two teams to show.
    Nobody,
}

fn read_duel_form(
    form: Res<DuelForm>,
    mut typed: ResMut<TypedFighters>,
    duels: Query<&Playback, OfTheForm<DuelRecord>>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let now = typed.after_typing(&form);
    let has_changed = now.groups != typed.groups;
    typed.set_if_neq(now);
    // Typing after a duel is over brings back the line-up.
    if has_changed && duels.iter().any(Playback::is_over) {
        requests.write(DuelRequest::Clear);
    }
}

fn read_party_form(form: Res<PartyForm>, rules: Res<Rules>, mut typed: ResMut<TypedTeams>) {
    if !form.is_changed() && !rules.is_changed() {
        return;
    }
    let picked = rules.0.as_ref().map_or(Picked::Classic, |open| match Side::BOTH.map(|side| open.line_up(side)) {
        [Ok(first), Ok(second)] => {
            Picked::UnderRulebook(Box::new(Selection { book: open.book().clone(), line_ups: [first, second] }))
        }
        _ => Picked::Nobody,
    });
    let classic = Side::BOTH.map(|side| form.teams[side].over(&typed.classic[side]));
    typed.set_if_neq(TypedTeams { classic, picked });
}

fn line_up_fighters(
    mut commands: Commands,
    typed: Res<TypedFighters>,
    duels: Query<(Entity, Has<LineUp>), OfTheForm<DuelRecord>>,
) {
    if make_room(&mut commands, &duels, typed.is_changed())
        && let Some(encounter) = typed.encounter()
    {
        commands.spawn((LineUp, PreviewedFight(typed.shown_fight), duel::line_up(Melee::unfought(encounter, None))));
    }
}

fn line_up_teams(
    mut commands: Commands,
    typed: Res<TypedTeams>,
    battles: Query<(Entity, Has<LineUp>), OfTheForm<PartyRecord>>,
) {
    if !make_room(&mut commands, &battles, typed.is_changed()) {
        return;
    }
    let classic = || PartyBattle::Classic(Battle::unfought(typed.classic.clone(), BattleSettings::default(), None));
    match &typed.picked {
        Picked::Classic => commands.spawn((LineUp, party::line_up(classic()))),
        Picked::UnderRulebook(selection) if let Ok(matchup) = selection.matchup() => {
            commands.spawn((LineUp, party::line_up(PartyBattle::Rulebook(seeded::begin(matchup.into(), Seed(0))))))
        }
        // A record without characters leaves the arena empty.
        _ => commands.spawn((LineUp, PartyRecord::new(classic()))),
    };
}

/// Despawns a line-up that is out of date. Returns whether the screen needs a new one.
fn make_room<Record: Component>(
    commands: &mut Commands,
    on_screen: &Query<(Entity, Has<LineUp>), OfTheForm<Record>>,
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
