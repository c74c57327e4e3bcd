//! Playing at a real table, a round at a time. The form's typed dice are the whole record: a round or a change of CR is
//! added to them, or taken off their end, and the fight is started again from where it had got to.

use std::sync::Arc;

use bevy::prelude::*;

use super::duel::DuelForm;
use super::fight::{LastTableDuel, is_same_fight};
use super::round_entry::{Reading, Refusal, RoundEntry};
use super::undo::{EditRequest, Replacement};
use crate::game::battle::LineUp;
use crate::game::battle::duel::{Dice, DuelRecord, DuelRequest, DuelSetup};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::settings::Settings;
use crate::report::melee::Names;
use crate::rules::melee::{Call, CrChange, Encounter, Melee, TableLog};
use crate::rules::{DiceSource, InputError, Outcome, Seed, SeededDice, Side};

pub(super) fn plugin(app: &mut App) {
    let resume = resume_if_off_stage.run_if(in_state(Screen::Duel));
    app.add_message::<TableRequest>()
        .init_resource::<TableFight>()
        .add_systems(Update, (follow_form, resume, obey_requests, follow_form).chain().in_set(GameSystems::Input));
}

#[derive(Message, Clone)]
pub enum TableRequest {
    /// Fight the round whose dice have just been typed.
    PlayRound,
    ChangeCr(Vec<CrChange>),
    /// Undo the latest changes of CR, or else the last round, whose dice are offered for correction.
    TakeBack,
    /// Start the fight again with no dice.
    NewFight,
    /// Put the fight on stage as the typed dice leave it.
    Resume,
}

/// Where the typed dice have brought the fight in the form. `None` unless the form is valid and uses typed dice.
#[derive(Resource, Default)]
pub struct TableFight(pub Option<SoFar>);

pub struct SoFar {
    pub melee: Melee,
    /// Typed, but too few for a round.
    leftover: TableLog,
    /// Why the leftover cannot be used, if it cannot.
    pub misfit: Option<InputError>,
    /// Whether the dice were rolled for other fighters or rules than the form has now.
    pub is_of_another_fight: bool,
}

impl SoFar {
    /// Reads the next round's dice. If the game rolls for the enemies, theirs may be left out.
    pub fn read(&self, typed: &str, settings: &Settings) -> Result<Reading, Refusal> {
        let (state, names) = (self.melee.end(), Names::of(&self.melee.encounter));
        let text = format!("{} {typed}", self.leftover);
        let read = |sides| RoundEntry::new(&state, &names, sides, settings.totals_include_adds).read(&text);
        if settings.rolls_for_enemies {
            read(&[Side::First]).or_else(|refusal| read(&Side::BOTH).map_err(|_| refusal))
        } else {
            read(&Side::BOTH)
        }
    }

    /// The fight with one more round. Whatever dice the reading lacks are the enemies', and are rolled.
    fn with_round(&self, Reading { mut calls, .. }: Reading) -> Option<Melee> {
        let rolled = SeededDice::new(Seed(rand::random())).take(self.melee.end().sides[Side::Second].pool() as usize)?;
        let play = |calls: &TableLog| {
            let mut all: TableLog = format!("{} {calls}", TableLog::text_of(&self.melee)).parse().ok()?;
            Some(all.play(self.melee.encounter.clone()).0).filter(|melee| melee.rounds.len() > self.melee.rounds.len())
        };
        play(&calls).or_else(|| {
            calls.0.extend(rolled.into_iter().map(Call::Face));
            play(&calls)
        })
    }
}

fn follow_form(
    form: Res<DuelForm>,
    last: Res<LastTableDuel>,
    mut table: ResMut<TableFight>,
    mut read: Local<Option<(Encounter, String)>>,
) {
    let typed = form.use_table_dice.then(|| form.encounter().ok()).flatten().map(|it| (it, form.table_dice.clone()));
    if typed == *read && !last.is_changed() {
        return;
    }
    *read = typed.clone();
    table.0 = typed.and_then(|(encounter, dice)| {
        let mut log: TableLog = dice.parse().ok()?;
        let is_of_another_fight =
            last.dice_reused_in(&log).is_some_and(|(_, last)| !is_same_fight(&last.encounter, &encounter));
        let (melee, misfit) = log.play(encounter);
        Some(SoFar { melee, leftover: log, misfit, is_of_another_fight })
    });
}

/// A fight that has been played is never shown as a fresh line-up, as it would be once the window is reopened.
fn resume_if_off_stage(
    _line_up: Single<(), (With<DuelRecord>, With<LineUp>)>,
    table: Res<TableFight>,
    last: Res<LastTableDuel>,
    mut duels: MessageWriter<DuelRequest>,
) {
    let Some(SoFar { melee, .. }) = table.0.as_ref().filter(|so_far| so_far.melee.has_begun()) else { return };
    let is_the_last = |last: &Arc<Melee>| (&last.rounds, &last.cr_changes) == (&melee.rounds, &melee.cr_changes);
    // One that has only just become the last is being started already.
    if !last.is_changed() && last.0.as_ref().is_some_and(is_the_last) {
        let dice = match TableLog::text_of(melee).parse() {
            Ok(log) if melee.end().outcome().is_none() => Dice::Typed(log),
            // One that is over is only watched again, so that it is not kept twice.
            _ => Dice::Recorded(Box::new(melee.clone())),
        };
        let setup = DuelSetup { already_seen: melee.rounds.len(), ..DuelSetup::new(melee.encounter.clone(), dice) };
        duels.write(DuelRequest::start(setup));
    }
}

fn obey_requests(
    mut requests: MessageReader<TableRequest>,
    mut form: ResMut<DuelForm>,
    (table, settings): (Res<TableFight>, Res<Settings>),
    mut last: ResMut<LastTableDuel>,
    mut duels: MessageWriter<DuelRequest>,
    mut edits: MessageWriter<EditRequest>,
) {
    let Some((request, so_far)) = requests.read().last().zip(table.0.as_ref()) else { return };
    let mut melee = so_far.melee.clone();
    // Dice typed after the last whole round stay, so that none is lost.
    let unused = format!("{} {}", so_far.leftover, form.next_dice).trim().to_owned();
    let (next_dice, news) = match request {
        TableRequest::PlayRound => {
            let Some(longer) = so_far.read(&form.next_dice, &settings).ok().and_then(|it| so_far.with_round(it)) else {
                return;
            };
            melee = longer;
            (String::new(), None)
        }
        TableRequest::ChangeCr(changes) => {
            // A change is refused only if those before it have ended the fight.
            _ = changes.iter().try_for_each(|&change| melee.change_cr(change));
            (unused, None)
        }
        TableRequest::TakeBack if melee.changes_after(melee.rounds.len()).next().is_some() => {
            melee.cr_changes.retain(|made| made.after_rounds < melee.rounds.len());
            (unused, Some("Took back the change of CR."))
        }
        TableRequest::TakeBack => {
            let Some(mistyped) = melee.rounds.pop() else { return };
            // A lone face would be read again as a total with adds.
            let mark = |hand: &str| if settings.totals_include_adds && hand.len() == 1 { "=" } else { "" };
            let hands: Vec<_> =
                TableLog::line_of(&mistyped).split(", ").map(|hand| mark(hand).to_owned() + hand).collect();
            (format!("{} {}", hands.join(", "), so_far.leftover).trim().to_owned(), Some("Took back a round."))
        }
        TableRequest::NewFight => {
            melee = Melee::unfought(melee.encounter, None);
            (String::new(), Some("Cleared the dice."))
        }
        TableRequest::Resume => (unused, None),
    };
    let table_dice = TableLog::text_of(&melee);
    let Ok(log) = table_dice.parse() else { return };
    match news {
        Some(news) => _ = edits.write(EditRequest::replace(Replacement::TableDice { table_dice, next_dice }, news)),
        None => (form.table_dice, form.next_dice) = (table_dice, next_dice),
    }
    let already_seen = so_far.melee.rounds.len().min(melee.rounds.len());
    duels.write(DuelRequest::start(DuelSetup {
        already_seen,
        ..DuelSetup::new(melee.encounter.clone(), Dice::Typed(log))
    }));
    let outcome = melee.end().outcome().unwrap_or(Outcome::Undecided);
    last.0 = Some(Arc::new(Melee { outcome, ..melee }));
}
