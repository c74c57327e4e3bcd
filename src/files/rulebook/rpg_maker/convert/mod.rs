//! Writing a project as a rulebook's text. It holds only what the project's battles can reach.

mod characters;
mod damage_formula;
mod left_out;
mod names;
mod rules;
mod skills;
mod states;
mod stats;
mod text;
mod troops;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::battler::{Battler, Outfit, Traits};
use super::database::{DEATH, Database, Effect, State, Trait, Usable, code};
use super::events::{self, Shared, Step, Whom};
use super::{Project, Setup};
use left_out::{Bearer, Findings};
use names::Keys;
use stats::TraitStats;
use text::Text;

/// The key of the party's team.
pub const PARTY: &str = "Party";

pub struct Written {
    pub text: String,
    pub notes: Vec<String>,
    pub variables: Vec<Shared>,
}

/// A skill or an item, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Skill(usize),
    Item(usize),
}

/// A state that can come up in a battle.
struct ReachedState<'a> {
    state: &'a State,
    /// Whether an enemy can get it, and whether an actor can.
    holders: [bool; 2],
    givers: BTreeSet<Bearer>,
}

struct Conversion<'a> {
    project: &'a Project,
    database: &'a Database,
    setup: &'a Setup,
    party: Vec<usize>,
    /// The actors, and then the enemies.
    battlers: Vec<Battler<'a>>,
    usables: BTreeMap<Use, &'a Usable>,
    /// Without the state of the fallen, which is health at 0.
    states: BTreeMap<usize, ReachedState<'a>>,
    /// Each by parameter, and by whether it goes up.
    buffs: BTreeSet<(usize, bool)>,
    has_tp: bool,
    keys: Keys,
    stats: TraitStats,
    findings: RefCell<Findings>,
}

pub fn write(project: &Project, setup: &Setup) -> Written {
    let conversion = Conversion::new(project, setup);
    // The head of the file declares what the rest turns out to need.
    let (mut head, mut body) = (Text::default(), Text::default());
    conversion.write_statuses(&mut body);
    conversion.write_skills(&mut body);
    conversion.write_characters(&mut body);
    let teams = conversion.write_teams(&mut body);
    conversion.write_rules(&mut head);
    conversion.write_source(&mut body, &teams);
    let Findings { notes, variables, .. } = conversion.findings.into_inner();
    Written { text: head.0 + &body.0, notes, variables: variables.into_keys().collect() }
}

impl<'a> Conversion<'a> {
    fn new(project: &'a Project, setup: &'a Setup) -> Self {
        let (database, (party, guess)) = (&project.database, project.party(setup));
        let actors: BTreeSet<_> = database.actors.named().map(|(id, _)| id).chain(party.iter().copied()).collect();
        let enemies: BTreeSet<_> =
            database.troops.iter().flat_map(|(_, troop)| &troop.members).map(|member| member.enemy_id).collect();
        let actor = |id| Some(Battler::actor(database, id, Outfit::of(database, setup, id)?));
        let enemy = |id| Some(Battler::enemy(database, id, database.enemies.get(id)?));
        let battlers: Vec<_> =
            actors.into_iter().filter_map(actor).chain(enemies.into_iter().filter_map(enemy)).collect();

        let skills = battlers.iter().flat_map(|it| &it.skills).map(|known| (Use::Skill(known.id), known.skill));
        let items = database.items.named().filter(|(_, item)| item.is_for_battle());
        let usables: BTreeMap<_, _> = skills.chain(items.map(|(id, item)| (Use::Item(id), item))).collect();
        let effects = || usables.values().flat_map(|it| &it.effects);
        let is_buff = |it: &&Effect| matches!(it.code, Effect::ADD_BUFF | Effect::ADD_DEBUFF) && it.data_id < 8;
        let needs_tp = |it: &&Usable| it.tp_cost > 0.0 || it.damage.formula.to_lowercase().contains("tp");
        let mut conversion = Self {
            buffs: effects().filter(is_buff).map(|it| (it.data_id, it.code == Effect::ADD_BUFF)).collect(),
            has_tp: usables.values().any(needs_tp),
            project,
            database,
            setup,
            party,
            battlers,
            usables,
            states: BTreeMap::new(),
            keys: Keys::default(),
            stats: TraitStats::new(),
            findings: RefCell::new(Findings { notes: guess.into_iter().collect(), ..Findings::default() }),
        };
        conversion.reach_states();
        conversion.keys = Keys::of(&conversion);
        conversion.stats = stats::in_use(&conversion);
        conversion
    }

    /// Finds the states that skills, items, attacks and troop pages can give, and to which side.
    fn reach_states(&mut self) {
        let reflects = |traits: &[Trait]| traits.sum(code::EX_PARAMETER, stats::REFLECTION) > 0.0;
        let can_reflect = self.battlers.iter().any(|it| reflects(&it.traits))
            || self.database.states.iter().any(|(_, it)| reflects(&it.traits));
        let skills =
            self.battlers.iter().flat_map(|it| it.skills.iter().map(|known| (Use::Skill(known.id), it.is_actor())));
        let items = self.usables.keys().filter(|it| matches!(it, Use::Item(_))).map(|&item| (item, true));
        let mut given = Vec::new();
        for (id, by_actor) in skills.chain(items).collect::<BTreeSet<_>>() {
            let usable = self.usables[&id];
            let holders = match usable.scope {
                _ if can_reflect && usable.hit_type == skills::MAGICAL => [true; 2],
                1..=6 => [by_actor, !by_actor],
                7..=13 => [!by_actor, by_actor],
                _ => [true; 2],
            };
            let states = usable.effects.iter().filter(|it| it.code == Effect::ADD_STATE);
            given.extend(states.map(|it| (it.data_id, holders, BTreeSet::from([Bearer::Use(id)]))));
        }
        for battler in &self.battlers {
            let states = battler.traits.ids(code::ATTACK_STATE).into_iter();
            given.extend(states.map(|state| (state, [true; 2], [Bearer::of(battler)].into())));
        }
        for (id, troop) in self.database.troops.iter() {
            for line in troop.pages.iter().flat_map(|page| events::steps(&page.list, self.database)) {
                if let Step::State { whom, state, is_added: true } = line.step {
                    let on_actors = matches!(whom, Whom::Actors(_));
                    given.push((state, [!on_actors, on_actors], [Bearer::Troop(id)].into()));
                }
            }
        }
        while let Some((id, holders, givers)) = given.pop() {
            let Some(state) = self.database.states.get(id).filter(|_| id != DEATH) else { continue };
            let new = || ReachedState { state, holders, givers: BTreeSet::new() };
            let reached = self.states.entry(id).or_insert_with(new);
            reached.holders = [0, 1].map(|side| reached.holders[side] || holders[side]);
            if !givers.is_subset(&reached.givers) {
                given
                    .extend(state.traits.ids(code::ATTACK_STATE).into_iter().map(|it| (it, [true; 2], givers.clone())));
                reached.givers.extend(givers);
            }
        }
    }

    /// The states that a side can get, each with its traits.
    fn states_of(&self, is_actor: bool) -> impl Iterator<Item = (usize, &[Trait])> {
        let held = self.states.iter().filter(move |(_, it)| it.holders[usize::from(is_actor)]);
        held.map(|(&id, it)| (id, &it.state.traits[..]))
    }

    /// Those of every battler, and of every state that can come up.
    fn all_traits(&self) -> impl Iterator<Item = &Trait> {
        let of_states = self.states.values().flat_map(|it| &it.state.traits);
        self.battlers.iter().flat_map(|it| &it.traits).chain(of_states)
    }
}
