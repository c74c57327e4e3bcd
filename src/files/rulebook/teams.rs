//! The `[teams]` of a rulebook, and their events.

use super::reader::{Item, Kind, Reader};
use crate::rules::Name;
use crate::rules::rulebook::formula::Scope;
use crate::rules::rulebook::{
    Effect, LineUp, MOST_IN_A_POOL, MOST_LEVEL, MOST_SKILLS, PackedSlot, Recipients, TeamEvent, TeamRules, Timing,
};

pub const MOST_EVENTS: usize = 100;
const FIELDS: [&str; 7] = ["members", "level", "items", "plays", "name", "reserves", "events"];
const EVENT_FIELDS: [&str; 7] = ["name", "at", "repeats", "member", "against", "when", "effects"];
const TIMINGS: [(&str, Timing); 3] =
    [("start", Timing::Start), ("any time", Timing::AnyTime), ("round end", Timing::RoundEnd)];

impl Reader<'_> {
    pub(super) fn read_team(&mut self, item: &Item) {
        let place = self.book.teams.len();
        let mut team = LineUp { team: Some(place), ..LineUp::of(Name::fitted(item.key), Vec::new()) };
        let (mut reserves, mut events) = (Vec::new(), None);
        let mut lacks_members = item.is_table();
        for field in self.entries(item) {
            match field.field().as_str() {
                "members" => {
                    let members = self.list(&field);
                    self.is_within(&members, PackedSlot::PER_SIDE, "members");
                    team.members = members.iter().filter_map(|member| self.named(member, Kind::Character)).collect();
                    lacks_members &= members.is_empty();
                }
                "reserves" => reserves = self.list(&field),
                "events" => events = Some(field),
                "name" => team.name = self.read_team_name(&field, place).unwrap_or(team.name),
                "level" => team.level = self.whole(&field, 0..=MOST_LEVEL),
                "items" => {
                    team.items = self
                        .by_name(&field, Kind::Skill, |reader, stock| reader.whole(stock, 0..=MOST_IN_A_POOL as u32));
                    if team.items.len() > MOST_SKILLS {
                        self.refuse(field.key_span, |_| {
                            format!("a team has more kinds of item than the limit of {MOST_SKILLS}")
                        });
                    }
                }
                "plays" => {
                    team.plays_by_script = self.word(&field, &[("script", true), ("tactical", false)]).unwrap_or(false)
                }
                _ => {
                    self.unknown_field(&field, "field of a team", |_| FIELDS.to_vec());
                    lacks_members = false;
                }
            }
        }
        if lacks_members {
            self.refuse(item.key_span.clone(), |_| {
                format!("the team {:?} needs 1 to {} members", item.key, PackedSlot::PER_SIDE)
            });
        }
        self.is_within(
            &reserves,
            PackedSlot::PER_SIDE.saturating_sub(team.members.len()),
            "reserves beside its members",
        );
        team.members.extend(reserves.iter().filter_map(|reserve| self.named(reserve, Kind::Character)));
        let events = events.map(|events| self.read_events(&events, team.members.len())).unwrap_or_default();
        self.book.team_rules.push(TeamRules { reserves: reserves.len(), events });
        self.book.teams.push(team);
    }

    /// A team's own name finds it as its key does, so it cannot be another's.
    fn read_team_name(&mut self, field: &Item, team: usize) -> Option<Name> {
        let name: Name = self.parsed(field)?;
        if self.book.team_names.find(name.as_str()).is_some_and(|it| it != team) {
            return self.fault(field.value.span(), |_| format!("another team is called {:?}", name.as_str()));
        }
        self.book.team_names.add_alias(name.as_str(), team);
        Some(name)
    }

    /// A place in a line-up of so many, written from 1.
    fn place_among(&mut self, item: &Item, members: usize) -> Option<usize> {
        self.whole(item, 1..=members.max(1) as u32).map(|place| place as usize - 1)
    }

    fn read_events(&mut self, field: &Item, members: usize) -> Vec<TeamEvent> {
        let items = self.list(field);
        self.is_within(&items, MOST_EVENTS, "events in this team");
        let read = |(item, number): (&Item, usize)| {
            let mut event = TeamEvent { name: format!("Event {number}"), ..TeamEvent::default() };
            for field in self.entries(item) {
                match field.field().as_str() {
                    "name" => event.name = self.parsed::<Name>(&field).map_or(event.name, |it| it.to_string()),
                    "at" => event.at = self.word(&field, &TIMINGS).unwrap_or_default(),
                    "repeats" => event.repeats = self.flag(&field),
                    "member" => event.member = self.place_among(&field, members).unwrap_or(0),
                    "against" => event.against = self.named(&field, Kind::Character),
                    "when" => event.when = self.formula(&field, Scope::EVENT),
                    "effects" => {
                        let effects = self.list(&field);
                        event.effects = effects.iter().filter_map(|it| self.read_event_effect(it, members)).collect();
                    }
                    _ => self.unknown_field(&field, "field of an event", |_| EVENT_FIELDS.to_vec()),
                }
            }
            event
        };
        items.iter().zip(1..).map(read).collect()
    }

    fn read_event_effect(&mut self, item: &Item, members: usize) -> Option<(Recipients, Effect)> {
        let (effect, whom) = self.read_effect(item, Scope::EVENT, &["on", "member", "only"])?;
        let find = |name: &str| whom.iter().find(|field| field.field() == name);
        let are_enemies = find("on").and_then(|on| self.word(on, &[("allies", false), ("enemies", true)]));
        let are_enemies = are_enemies.unwrap_or(false);
        let places = if are_enemies { PackedSlot::PER_SIDE } else { members };
        let member = find("member").and_then(|it| self.place_among(it, places));
        let character = find("only").and_then(|it| self.named(it, Kind::Character));
        Some((Recipients { are_enemies, member, character }, effect))
    }
}
