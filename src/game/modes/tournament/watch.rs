//! A tournament's battles on stage, for the first time or again.

use bevy::prelude::*;

use super::latest::{LatestTournament, TournamentRequest};
use crate::analysis::computer::Level;
use crate::analysis::rulebook::{live, usual_levels};
use crate::analysis::tournament::COMPUTER;
use crate::files::tournament::Event;
use crate::game::battle::duel::{Dice, DuelRecord, DuelSetup};
use crate::game::battle::party::{PartyBattle, PartyRecord, PartySetup, Player};
use crate::game::battle::{Hosted, OnScreen, Playback};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::melee::{Encounter, Fighter};
use crate::rules::party::{Battle, SeededLuck, Team};
use crate::rules::tournament::{Bout, Entrants, Fixture, RoundOrders};
use crate::rules::{Name, Scenery, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey_requests.in_set(GameSystems::Battles))
        .add_systems(Update, record_rounds.in_set(GameSystems::Follow));
}

/// Marks the battle on the tournament's stage.
#[derive(Component, Clone, Copy)]
#[require(Hosted)]
pub struct TournamentBout {
    pub fixture: Fixture,
    /// Its place among the tournament's battles.
    place: usize,
    is_first_showing: bool,
}

impl TournamentBout {
    /// The battle at this place, if it has been fought or is the next.
    fn at(event: &Event, place: usize) -> Option<Self> {
        let fought = event.tournament.bouts().get(place).map(|&(fixture, _)| fixture);
        let fixture = fought.or_else(|| event.tournament.next_fixture())?;
        Some(Self { fixture, place, is_first_showing: fought.is_none() })
    }

    fn spawn(self, commands: &mut Commands, event: &Event) {
        let Fixture { spot, pair, seed, .. } = self.fixture;
        let name = |entrant| Name::fitted(event.name(entrant).as_str());
        let battle = match event.tournament.field().entrants() {
            Entrants::Fighters(fighters, rules) => {
                let encounter = Encounter::pair(
                    pair.map(|entrant| Fighter { name: name(entrant), ..fighters[entrant].clone() }),
                    *rules,
                );
                DuelSetup::new(encounter, Dice::Seeded(seed)).spawn(commands)
            }
            Entrants::Teams(teams, settings) => {
                let teams = pair.map(|entrant| Team { name: name(entrant), ..teams[entrant].clone() });
                self.spawn_party(commands, event, [COMPUTER; 2], |orders| {
                    let mut battle = Battle::unfought(teams, *settings, Some(seed));
                    battle.play_orders(&RoundOrders::classic(orders), &mut SeededLuck::new(seed));
                    PartyBattle::Classic(battle)
                })
            }
            Entrants::Rulebook(teams) => {
                let matchup = teams.matchup(pair);
                let levels = usual_levels(matchup.teams.each_ref());
                self.spawn_party(commands, event, levels, |orders| {
                    PartyBattle::Rulebook(live::after(matchup, seed, orders))
                })
            }
        };
        // Each round has an arena of its own, and the final has the crowd.
        let scenery = Scenery::ALL[spot.depth() % Scenery::ALL.len()];
        commands.entity(battle).insert((self, OnScreen(Screen::Tournament), scenery));
    }

    /// `after` gives the battle after some rounds' orders.
    fn spawn_party(
        self,
        commands: &mut Commands,
        event: &Event,
        levels: [Level; 2],
        after: impl FnOnce(&[RoundOrders]) -> PartyBattle,
    ) -> Entity {
        let computer = levels.map(Player::Computer);
        let player =
            |side| if event.people.contains(&self.fixture.pair[side]) { Player::Human } else { computer[side] };
        let setup = match event.tournament.bouts().get(self.place) {
            None => PartySetup::resuming(after(&event.orders_so_far), Side::BOTH.map(player)),
            Some((_, bout)) if bout.orders.is_empty() => PartySetup::resuming(after(&[]), computer),
            Some((_, bout)) => PartySetup::replaying(after(&bout.orders)),
        };
        setup.spawn(commands)
    }
}

fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<TournamentRequest>,
    latest: Res<LatestTournament>,
    on_stage: Query<(Entity, &TournamentBout)>,
) {
    use TournamentRequest::*;
    let (Some(&request), Some(event)) = (requests.read().last(), &latest.0) else { return };
    let next = match request {
        WatchNext => TournamentBout::at(event, event.tournament.bouts().len()),
        WatchAgain(place) => TournamentBout::at(event, place),
        MoveOn => on_stage.iter().find_map(|(_, last)| {
            TournamentBout::at(event, last.place + 1).filter(|next| next.fixture.spot == last.fixture.spot)
        }),
        ShowBracket | ShowEntries | ShowOwn | Draw | Skip(_) => None,
        PlayThrough | Stop => return,
    };
    on_stage.iter().for_each(|(battle, _)| commands.entity(battle).despawn());
    next.into_iter().for_each(|bout| bout.spawn(&mut commands, event));
}

type Record<'a> = AnyOf<(&'a DuelRecord, &'a PartyRecord)>;

/// A person's orders are kept round by round, and a result as soon as it has been fought.
fn record_rounds(battle: Single<(&TournamentBout, &Playback, Record)>, mut latest: ResMut<LatestTournament>) {
    let (bout, playback, (duel, party)) = *battle;
    let is_due = |event: &&Event| bout.is_first_showing && event.tournament.bouts().len() == bout.place;
    let Some(event) = latest.0.as_ref().filter(is_due) else { return };
    let orders = match party.filter(|_| event.has_person(bout.fixture)).map(PartyRecord::battle) {
        Some(PartyBattle::Classic(battle)) => RoundOrders::of_classic(battle),
        Some(PartyBattle::Rulebook(battle)) => RoundOrders::of_rulebook(battle),
        None => Vec::new(),
    };
    let ending = (duel.map(|duel| (duel.outcome, duel.rounds.len())))
        .or(party.map(|party| (party.outcome(), party.rounds.len())))
        .filter(|_| playback.has_ended());
    if ending.is_none() && orders == event.orders_so_far {
        return;
    }
    match (&mut latest.0, ending) {
        (Some(event), Some((outcome, rounds))) => event.record(Bout { outcome, rounds, orders }),
        (Some(event), None) => event.orders_so_far = orders,
        (None, _) => {}
    }
}
