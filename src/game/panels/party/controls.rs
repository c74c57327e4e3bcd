//! The party battle's playback controls, and the ways to leave a battle.

use crate::game::battle::party::{HeldRequest, PartyRecord, PartyRequest, PartySetup, Players};
use crate::game::battle::{Hosted, InView, Playback};
use crate::game::forms::orders::OrderEntry;
use crate::game::forms::party::PartyForm;
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{Asked, Subject, Transport};
use crate::report;
use crate::rules::Seed;

type BattleOnStage<'a> = (Entity, &'a PartyRecord, &'a Playback, Option<&'a Players>, Option<&'a OrderEntry>);

pub fn show(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    form: Res<PartyForm>,
    battle: Option<Single<BattleOnStage, With<InView>>>,
    mut requests: MessageWriter<PartyRequest>,
) {
    let request = match battle {
        Some(battle) => during_battle(&mut ui, &mut transport, &form, *battle),
        None if transport.is_presenting() => before_battle(&mut ui, &mut transport, &form),
        None => None,
    };
    requests.write_batch(request);
}

/// With the form out of sight, the controls start the battle.
fn before_battle(ui: &mut Ui, transport: &mut Transport, form: &PartyForm) -> Option<PartyRequest> {
    let setup = form.setup().ok();
    let first_command = match transport.show(ui, Subject::LineUp { can_start: setup.is_some() }, |_| {}) {
        Some(Asked::Start(first_command)) => first_command,
        _ if pressed(ui, Key::F) || submitted(ui) => None,
        _ => return None,
    };
    Some(PartyRequest::start(PartySetup { first_command, ..setup? }))
}

fn during_battle(
    ui: &mut Ui,
    transport: &mut Transport,
    form: &PartyForm,
    battle: BattleOnStage,
) -> Option<PartyRequest> {
    let (entity, record, playback, players, entry) = battle;
    let sides = players.map_or(form.players, |players| players.sides);
    let rematch = |order: [Side; 2]| {
        let teams = order.map(|side| record.teams[side].clone());
        PartyRequest::start(PartySetup::live(teams, record.settings, order.map(|side| sides[side]), Seed::random()))
    };
    let is_presenting = transport.is_presenting();
    let mut request = None;
    let more = |ui: &mut Ui| {
        let mut tool = |icon, name, what: &str, key: Key| {
            let is_clicked =
                !is_presenting && button(ui, icon, name).on_hover_text(format!("{what} Key: {}", key.name())).clicked();
            is_clicked || pressed(ui, key)
        };
        if tool(icon::PENCIL_SIMPLE, "Edit teams", "Leave this battle.", Key::E) {
            request = Some(PartyRequest::clear());
        }
        if playback.is_over() && tool(icon::SWAP, "Swap sides", "A rematch with the sides swapped.", Key::W) {
            request = Some(rematch([Side::Second, Side::First]));
        }
    };
    if transport.show(ui, Subject::Battle(entity, playback), more) == Some(Asked::Rematch) {
        request = Some(rematch(Side::BOTH));
    }
    let has_no_orders_yet =
        record.rounds.is_empty() && entry.is_some_and(|entry| entry.is_empty() && !entry.follows_a_person);
    request.map(|request| PartyRequest { is_confirmed: has_no_orders_yet, ..request })
}

pub fn ask_before_abandoning(
    ui: Res<WindowUi>,
    mut held: ResMut<HeldRequest>,
    record: Single<&PartyRecord, Without<Hosted>>,
    mut requests: MessageWriter<PartyRequest>,
) {
    if held.0.is_none() {
        return;
    }
    let [first, second] = report::party::team_names(&record.teams);
    let question = Question {
        title: "Abandon the party battle?",
        text: &format!("{first} against {second} is not over. It cannot be taken up again."),
        usual: "Keep playing",
        other: "Abandon this battle",
    };
    if let Some(answer) = question.ask(&ui)
        && let Some(request) = held.0.take()
        && answer == Answer::Other
    {
        requests.write(PartyRequest { is_confirmed: true, ..request });
    }
}
