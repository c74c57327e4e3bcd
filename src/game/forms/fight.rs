//! The Fight button: it turns the form into a duel, and never uses the last duel's typed dice unasked.

use std::sync::Arc;

use bevy::prelude::*;

use super::duel::DuelForm;
use crate::game::battle::duel::{Dice, DuelRecord, DuelRequest};
use crate::game::battle::{Hosted, Playback, PlaybackCommand};
use crate::game::order::GameSystems;
use crate::rules::melee::{Encounter, Melee, TableLog};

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
pub struct LastTableDuel(pub Option<Arc<Melee>>);

impl LastTableDuel {
    /// How many dice it used, and the duel itself, if `typed` begins with them.
    pub fn dice_reused_in(&self, typed: &TableLog) -> Option<(usize, &Melee)> {
        let last = self.0.as_deref()?;
        let used = TableLog::text_of(last).parse::<TableLog>().ok()?.0;
        (!used.is_empty() && typed.0.iter().take(used.len()).eq(&used)).then_some((used.len(), last))
    }
}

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

/// Whether the same dice would mean the same in both. Names and figures do not count.
pub fn is_same_fight(one: &Encounter, other: &Encounter) -> bool {
    let troops = |encounter: &Encounter| encounter.groups().iter().map(|group| group.troop()).collect::<Vec<_>>();
    one.rules_that_matter() == other.rules_that_matter() && troops(one) == troops(other)
}

fn start_fight(
    mut fights: MessageReader<Fight>,
    form: Res<DuelForm>,
    on_stage: Query<(&DuelRecord, &Playback), Without<Hosted>>,
    mut last: ResMut<LastTableDuel>,
    mut held: ResMut<HeldFight>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let Some(&fight) = fights.read().last() else { return };
    let Ok(mut setup) = form.setup() else { return };
    setup.first_command = fight.first_command;
    if let Dice::Typed(typed) = &setup.dice {
        let duel = typed.clone().play(setup.encounter.clone()).0;
        if let Some((count, last)) = last.dice_reused_in(typed) {
            let carries_on = last.end().outcome().is_none() && is_same_fight(&last.encounter, &setup.encounter);
            if !carries_on && !fight.may_reuse_dice {
                let unused = typed.0.iter().skip(count).map(|call| format!("{call} ")).collect();
                held.0 = Some(ReusedDice { fight, count, unused });
                return;
            }
            if carries_on && duel.rounds.len() > last.rounds.len() {
                let still_playing = on_stage.iter().find(|(record, _)| last.rounds.starts_with(&record.rounds));
                setup.already_seen = still_playing.map_or(last.rounds.len(), |(_, playback)| playback.shown());
            }
        }
        last.0 = Some(Arc::new(duel));
    }
    requests.write(DuelRequest::start(setup));
}
