//! The party battle's panels.

mod desk;
mod editor;
mod forecast;
mod form;
mod history;
mod orders;
mod setup;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Response, Sense, Ui};
use egui_phosphor::regular as icon;

use desk::Desk;
pub use editor::team_fields;
pub use form::{PartyForm, TeamForm};

use super::keeping::Library;
use super::shortcuts::pressed;
use super::transport::Transport;
use super::widgets::{button, confirmed_button};
use crate::files::replay::Replay;
use crate::game::battle::Playback;
use crate::game::battle::party::{Member, PartyRecord, PartyRequest, PartySetup, Pointing, Source, TeamLineUp, gather};
use crate::game::battle::seats::{LockIn, Player, Seats};
use crate::game::stage::Hotspots;
use crate::report;
use crate::rules::party::{Action, Deed, Matchup, Slot, State};
use crate::rules::{Seed, Side};

/// The battle on stage.
struct View<'a> {
    entity: Entity,
    record: &'a PartyRecord,
    playback: &'a Playback,
    seats: Option<&'a Seats>,
    /// The true state, which is the shown one whenever orders are being picked.
    matchup: Matchup,
    state: State,
    names: [Vec<String>; 2],
}

impl View<'_> {
    /// `None` for a replay.
    fn players(&self) -> Option<[Player; 2]> {
        self.seats.map(|seats| seats.players)
    }

    /// The person who should be picking orders now.
    fn awaited(&self) -> Option<Side> {
        self.seats?.awaited_human().filter(|_| self.playback.is_caught_up() && self.state.outcome().is_none())
    }

    /// "Boulder on Snip".
    fn describe(&self, actor: Slot, action: Action) -> String {
        let deed = match action.deed {
            Deed::Attack(attack) => self.record.character(actor).attacks[attack].name.as_str(),
            Deed::Heal => "Heal",
        };
        format!("{deed} on {}", self.names[action.target_of(actor)])
    }
}

/// Which character the pointer has just moved over, or clicked.
#[derive(Clone, Copy, Default)]
struct Pointed {
    hovered: Option<Slot>,
    clicked: Option<Slot>,
}

impl Pointed {
    fn note(&mut self, slot: Slot, response: &Response) {
        // A pointer left lying on a character must not fight the arrow keys.
        let moved = response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if response.hovered() && moved || response.gained_focus() {
            self.hovered = Some(slot);
        }
        if response.clicked() {
            self.clicked = Some(slot);
        }
    }

    /// Asks about the figures on the stage.
    fn on_stage(ui: &Ui, hotspots: &Hotspots) -> Self {
        let mut pointed = Self::default();
        for &(slot, area) in &hotspots.0 {
            let rect =
                egui::Rect { min: area.min.to_array().into(), max: area.max.to_array().into() } / ui.pixels_per_point();
            pointed.note(slot, &ui.interact(rect, ui.id().with(slot), Sense::CLICK));
        }
        pointed
    }
}

/// What the panels and the stage tell each other.
#[derive(SystemParam)]
pub(super) struct StageLink<'w> {
    hotspots: Res<'w, Hotspots>,
    line_up: ResMut<'w, TeamLineUp>,
    pointing: ResMut<'w, Pointing>,
}

/// The battle's entities, and the ways to ask things of them.
#[derive(SystemParam)]
pub(super) struct BattleLink<'w, 's> {
    battle: Query<'w, 's, (Entity, &'static PartyRecord, &'static Playback, Option<&'static Seats>)>,
    members: Query<'w, 's, Member>,
    requests: MessageWriter<'w, PartyRequest>,
    locks: MessageWriter<'w, LockIn>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut form: ResMut<PartyForm>,
    mut library: ResMut<Library>,
    mut stage: StageLink,
    mut link: BattleLink,
    mut transport: Transport,
    mut desk: Local<Desk>,
) {
    let pointed = Pointed::on_stage(ui, &stage.hotspots);
    let Ok((entity, record, playback, seats)) = link.battle.single() else {
        if let Some(slot) = pointed.clicked {
            form.open = slot.side;
            form.teams[slot.side].open = slot.index;
        }
        if setup::show(ui, &mut form, &mut library)
            && let Ok(setup) = form.setup()
        {
            link.requests.write(PartyRequest::Start(Box::new(setup)));
        }
        // While a value is bad, the stage keeps the last line-up that was not.
        let open = form.teams().ok().map(|teams| {
            stage.line_up.0 = Some(teams);
            Slot { side: form.open, index: form.teams[form.open].open }
        });
        let exists = |slot: &Slot| slot.index < form.teams[slot.side].characters.len();
        *stage.pointing = Pointing { actor: open.filter(exists), target: None };
        return;
    };

    let (matchup, state) = gather(&link.members, record);
    let view = View { entity, record, playback, seats, matchup, state, names: report::party::names(&record.teams) };
    let mut request = None;
    let rematch = |swap: bool| {
        let (mut teams, mut players) = (record.teams.clone(), view.players().unwrap_or(form.players));
        if swap {
            teams.reverse();
            players.reverse();
        }
        let source = Source::Live { players, seed: Seed::random() };
        PartyRequest::Start(Box::new(PartySetup { teams, exhaustion: record.exhaustion, source }))
    };
    // A battle that a person is still playing is not thrown away by one stray press.
    let is_precious = !playback.is_over()
        && !record.rounds.is_empty()
        && view.players().is_some_and(|it| it.contains(&Player::Human));
    let more = |ui: &mut Ui| {
        if confirmed_button(ui, icon::PENCIL_SIMPLE, "Edit teams", is_precious.then_some("Abandon this battle"), Key::E)
        {
            request = Some(PartyRequest::Clear);
        }
        let swap = |ui: &mut Ui| {
            button(ui, icon::SWAP, "Swap sides").on_hover_text("A rematch with the sides swapped. Key: W").clicked()
                || pressed(ui, Key::W)
        };
        if playback.is_over() && swap(ui) {
            request = Some(rematch(true));
        }
    };
    let wants_rematch =
        transport.show(ui, Some((entity, playback)), !is_precious, more, || Some(Replay::Party((**record).clone())));
    if let Some(lock) = desk.show(ui, &view, pointed) {
        link.locks.write(lock);
    }
    *stage.pointing = desk.pointing(&view);
    if let Some(request) = request.or(wants_rematch.then(|| rematch(false))) {
        *stage.pointing = Pointing::default();
        link.requests.write(request);
    }
}
