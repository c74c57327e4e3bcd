//! The Fight button: it turns the form into a duel, and never uses the last duel's typed dice unasked.

use std::sync::Arc;

use bevy::prelude::*;

use super::duel::DuelForm;
use crate::game::battle::duel::{Dice, DuelRecord, DuelRequest, DuelSetup};
use crate::game::battle::{Playback, PlaybackCommand};
use crate::game::order::GameSystems;
use crate::rules::duel::Duel;
use crate::rules::{DiceSource, Die, TableDice};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Fight>()
        .init_resource::<LastTableDuel>()
        .init_resource::<HeldFight>()
        .add_systems(Update, start_fight.in_set(GameSystems::Input));
}

/// Asks for the duel in the form.
#[derive(Message, Clone, Copy, Default)]
pub struct Fight {
    /// What to do at first, if not to play on.
    pub first_command: Option<PlaybackCommand>,
    pub may_reuse_dice: bool,
}

/// The latest duel that was fought with typed dice.
#[derive(Resource, Default)]
pub struct LastTableDuel(pub Option<Arc<Duel>>);

/// A fight whose typed dice begin with the last duel's. It waits here while the person is asked.
#[derive(Resource, Default)]
pub struct HeldFight(pub Option<ReusedDice>);

pub struct ReusedDice {
    pub fight: Fight,
    /// How many of the typed dice were used before.
    pub count: usize,
    /// The others, as text for the form.
    pub unused: String,
}

/// What a duel with typed dice has to do with the last one.
enum Relation {
    /// It is the same duel, which had run out of dice.
    CarriesOn,
    /// It is another, but begins with this many of the same dice.
    ReusesDice(usize),
    Unrelated,
}

fn relation(setup: &DuelSetup, typed: &TableDice, last: &Duel) -> Relation {
    let used: Vec<Die> = last.rounds.iter().flat_map(|round| round.rolls.concat()).collect();
    let had_run_out = last.state_after(last.rounds.len()).outcome().is_none();
    let has_same_stats = setup.fighters.iter().zip(&last.fighters).all(|(now, before)| now.stats == before.stats);
    if used.is_empty() || typed.clone().take(used.len()).as_ref() != Some(&used) {
        Relation::Unrelated
    } else if had_run_out && has_same_stats && setup.rules == last.rules {
        Relation::CarriesOn
    } else {
        Relation::ReusesDice(used.len())
    }
}

fn dice_after(count: usize, mut dice: TableDice) -> String {
    let all = dice.take(dice.remaining()).unwrap_or_default();
    all.iter().skip(count).map(|die| format!("{die} ")).collect()
}

fn start_fight(
    mut fights: MessageReader<Fight>,
    form: Res<DuelForm>,
    on_stage: Query<(&DuelRecord, &Playback)>,
    mut last: ResMut<LastTableDuel>,
    mut held: ResMut<HeldFight>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let Some(&fight) = fights.read().last() else { return };
    let Ok(mut setup) = form.setup() else { return };
    setup.first_command = fight.first_command;
    if let Dice::Typed(typed) = &setup.dice {
        let duel = Duel::from_dice(setup.fighters.clone(), setup.rules, &mut typed.clone());
        match last.0.as_ref().map(|last| (relation(&setup, typed, last), last)) {
            Some((Relation::ReusesDice(count), _)) if !fight.may_reuse_dice => {
                held.0 = Some(ReusedDice { fight, count, unused: dice_after(count, typed.clone()) });
                return;
            }
            Some((Relation::CarriesOn, last)) if duel.rounds.len() > last.rounds.len() => {
                let still_playing = on_stage.iter().find(|(record, _)| last.rounds.starts_with(&record.rounds));
                setup.already_seen = still_playing.map_or(last.rounds.len(), |(_, playback)| playback.shown());
            }
            _ => {}
        }
        last.0 = Some(Arc::new(duel));
    }
    requests.write(DuelRequest::start(setup));
}
