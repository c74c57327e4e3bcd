//! The party battle's playback controls, and the ways to leave a battle.

use crate::analysis::computer::Level;
use crate::game::battle::party::{HeldRequest, PartyBattle, PartyRecord, PartyRequest, PartySetup, Player, Players};
use crate::game::battle::{Hosted, InView, Playback};
use crate::game::forms::orders::OrderEntry;
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{Asked, Subject, Transport};
use crate::rules::Seed;
use crate::rules::rulebook::Selection;

type BattleOnStage<'a> = (Entity, &'a PartyRecord, &'a Playback, Option<&'a Players>, Option<&'a OrderEntry>);

pub fn show(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    (form, rules): (Res<PartyForm>, Res<Rules>),
    battle: Option<Single<BattleOnStage, With<InView>>>,
    mut requests: MessageWriter<PartyRequest>,
) {
    let request = match battle {
        Some(battle) => during_battle(&mut ui, &mut transport, &form, *battle),
        None if transport.is_presenting() => before_battle(&mut ui, &mut transport, &form, &rules),
        None => None,
    };
    requests.write_batch(request);
}

/// With the form out of sight, the controls start the battle.
fn before_battle(ui: &mut Ui, transport: &mut Transport, form: &PartyForm, rules: &Rules) -> Option<PartyRequest> {
    let can_start = rules.0.as_ref().map_or(form.setup().is_ok(), |open| open.selection().is_ok());
    let first_command = match transport.show(ui, Subject::LineUp { can_start }, |_| {}) {
        Some(Asked::Start(first_command)) => first_command,
        _ if pressed(ui, Key::F) || submitted(ui) => None,
        _ => return None,
    };
    let mut request = match &rules.0 {
        None => PartyRequest::start(form.setup().ok()?),
        Some(open) => {
            let players = Side::BOTH.map(|side| open.player(side));
            PartyRequest::under_rulebook(open.selection().ok()?, players, parse_seed(&form.seed).ok()?)
        }
    };
    request.setup.iter_mut().flatten().for_each(|setup| setup.first_command = first_command);
    Some(request)
}

fn during_battle(
    ui: &mut Ui,
    transport: &mut Transport,
    form: &PartyForm,
    battle: BattleOnStage,
) -> Option<PartyRequest> {
    let (entity, record, playback, players, entry) = battle;
    let usual = |side| if record.is_scripted(side) { Player::Computer(Level::Script) } else { form.players[side] };
    let rematch = |order: [Side; 2]| {
        let sides = order.map(|side| players.map_or(usual(side), |players| players.sides[side]));
        match record.battle() {
            PartyBattle::Classic(battle) => {
                let teams = order.map(|side| battle.teams[side].clone());
                PartyRequest::start(PartySetup::live(teams, battle.settings, sides, Seed::random()))
            }
            PartyBattle::Rulebook(battle) => {
                let Selection { book, line_ups } = battle.matchup.selection();
                let line_ups = order.map(|side| line_ups[side].clone());
                PartyRequest::under_rulebook(Selection { book, line_ups }, sides, Seed::random())
            }
        }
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
    let [first, second] = &record.team_names;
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
