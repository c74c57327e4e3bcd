//! Playing at a real table, a round at a time. The form's typed dice are the whole record: a round is added to them, or
//! taken off their end, and the fight is started again from where it had got to.

use std::sync::Arc;

use bevy::prelude::*;

use super::duel::DuelForm;
use super::fight::{LastTableDuel, is_same_fight, rounds_as_text};
use super::undo::{EditRequest, Replacement};
use crate::game::battle::duel::{Dice, DuelRequest, DuelSetup};
use crate::game::order::GameSystems;
use crate::report::count;
use crate::rules::melee::{Encounter, Melee};
use crate::rules::{DiceSource, TableDice};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TableRequest>()
        .init_resource::<Table>()
        .add_systems(Update, (follow_form, obey_requests, follow_form).chain().in_set(GameSystems::Input));
}

#[derive(Message, Clone, Copy)]
pub enum TableRequest {
    /// Fight the round whose dice have just been typed.
    PlayRound,
    /// Undo the last round, and offer its dice for correction.
    TakeBack,
    /// Start the fight again with no dice.
    NewFight,
    /// Put the fight on stage as the typed dice leave it.
    Resume,
}

/// Where the typed dice have brought the fight in the form. `None` unless the form is valid and uses typed dice.
#[derive(Resource, Default)]
pub struct Table(pub Option<SoFar>);

pub struct SoFar {
    pub melee: Melee,
    /// Typed, but too few for a round.
    leftover: TableDice,
    /// Whether the dice were rolled for other fighters or rules than the form has now.
    pub is_of_another_fight: bool,
}

impl SoFar {
    /// How many more dice the next round needs.
    pub fn needed(&self) -> usize {
        self.melee.end().dice_needed().saturating_sub(self.leftover.remaining())
    }

    /// Says why `typed` is not the next round's dice.
    pub fn check(&self, typed: &str) -> Result<(), String> {
        match typed.parse::<TableDice>().map_err(|error| error.to_string())?.remaining() {
            typed if typed == self.needed() => Ok(()),
            typed => Err(format!("This round takes {}, not {typed}", count(self.needed(), "die", "dice"))),
        }
    }
}

fn follow_form(
    form: Res<DuelForm>,
    last: Res<LastTableDuel>,
    mut table: ResMut<Table>,
    mut read: Local<Option<(Encounter, String)>>,
) {
    let typed = form.use_table_dice.then(|| form.encounter().ok()).flatten().map(|it| (it, form.table_dice.clone()));
    if typed == *read && !last.is_changed() {
        return;
    }
    *read = typed.clone();
    table.0 = typed.and_then(|(encounter, dice)| {
        let mut dice: TableDice = dice.parse().ok()?;
        let is_of_another_fight =
            last.dice_reused_in(&dice).is_some_and(|(_, last)| !is_same_fight(&last.encounter, &encounter));
        Some(SoFar { melee: Melee::from_dice(encounter, &mut dice), leftover: dice, is_of_another_fight })
    });
}

fn obey_requests(
    mut requests: MessageReader<TableRequest>,
    mut form: ResMut<DuelForm>,
    table: Res<Table>,
    mut last: ResMut<LastTableDuel>,
    mut duels: MessageWriter<DuelRequest>,
    mut edits: MessageWriter<EditRequest>,
) {
    let Some((request, so_far)) = requests.read().last().zip(table.0.as_ref()) else { return };
    let rounds = &so_far.melee.rounds;
    let mut replace_dice = |table_dice: String, next_dice: String, news: &str| {
        edits.write(EditRequest::replace(Replacement::TableDice { table_dice: table_dice.clone(), next_dice }, news));
        table_dice
    };
    let (dice, already_seen) = match (request, rounds.split_last()) {
        (TableRequest::PlayRound, _) if so_far.check(&form.next_dice).is_ok() => {
            let round = std::mem::take(&mut form.next_dice);
            form.table_dice = format!("{}\n{}", form.table_dice.trim_end(), round.trim()).trim_start().to_owned();
            (form.table_dice.clone(), rounds.len())
        }
        (TableRequest::TakeBack, Some((mistyped, earlier))) => {
            // Dice typed after that round stay after it, so that none is lost.
            let mut leftover = so_far.leftover.clone();
            let rest = leftover.take(leftover.remaining()).into_iter().flatten().map(|die| format!(" {die}"));
            let next_dice = rounds_as_text(std::slice::from_ref(mistyped)) + &rest.collect::<String>();
            (replace_dice(rounds_as_text(earlier), next_dice, "Took back a round."), earlier.len())
        }
        (TableRequest::NewFight, _) => (replace_dice(String::new(), String::new(), "Cleared the dice."), 0),
        (TableRequest::Resume, _) => (form.table_dice.clone(), rounds.len()),
        (TableRequest::PlayRound | TableRequest::TakeBack, _) => return,
    };
    let (encounter, Ok(dice)) = (so_far.melee.encounter.clone(), dice.parse::<TableDice>()) else { return };
    last.0 = Some(Arc::new(Melee::from_dice(encounter.clone(), &mut dice.clone())));
    duels.write(DuelRequest::start(DuelSetup { already_seen, ..DuelSetup::new(encounter, Dice::Typed(dice)) }));
}
