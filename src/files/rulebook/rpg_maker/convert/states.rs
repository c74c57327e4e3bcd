//! States and buffs as statuses.

use super::stats::GUARD_FLAG;
use super::text::{Fields, Text, field, formula, inline, list, numeric, tidy, unless_empty};
use super::{Conversion, ReachedState};
use crate::files::rulebook::rpg_maker::battler::Traits;
use crate::files::rulebook::rpg_maker::database::{PARAMETERS, State, code};

const CANNOT_MOVE: u32 = 4;

/// What a state's traits can do that a status cannot.
const UNFOLLOWED: [(u32, &str); 5] = [
    (code::ATTACK_SKILL, "replace the attack"),
    (code::ADD_SKILL_TYPE, "add a skill type"),
    (code::ADD_SKILL, "add a skill"),
    (code::SEAL_EQUIP, "take off equipment"),
    (code::SLOT_TYPE, "change the equipment slots"),
];

impl Conversion<'_> {
    pub(super) fn write_statuses(&self, text: &mut Text) {
        for (&id, ReachedState { state, givers, .. }) in &self.states {
            text.table(&["statuses", &self.keys.states[&id]], self.status(state));
            let place = self.database.states.place(id);
            self.note_tags(&state.note, &place, givers.iter().copied());
            self.auto_battle(&state.traits, &place, givers.iter().copied());
            for (_, what) in UNFOLLOWED.iter().filter(|(code, _)| state.traits.with(*code).next().is_some()) {
                self.leave_out(
                    format!("This state does not {what}, as it does in the game"),
                    &place,
                    givers.iter().copied(),
                );
            }
        }
        for (&(parameter, is_up), key) in &self.keys.buffs {
            let factor = if is_up { "1 + stacks / 4" } else { "1 - stacks / 4" };
            let fields = [
                field("multiply", inline([formula(PARAMETERS[parameter].0, factor)])),
                field("stacks", 2),
                field("ends", "turn"),
                field("keeps_longer", true),
            ];
            let opposite = self.keys.buffs.get(&(parameter, !is_up)).map(|it| field("opposite", it));
            text.table(&["statuses", key], fields.into_iter().chain(opposite));
        }
    }

    fn status(&self, state: &State) -> Fields {
        let [least, most] = [state.min_turns, state.max_turns].map(tidy);
        let rounds = if most > least { format!("rand({least}, {most})") } else { least.to_string() };
        let controls = ["attack enemy", "attack anyone", "attack ally", "skip"];
        let control = state.restriction.checked_sub(1).map(|it| controls[it.min(3) as usize]);
        // Whoever cannot move does not guard. A guard that ends by restriction is gone by then anyway.
        let (code, flag) = GUARD_FLAG;
        let has_lasting_guard = || {
            let lasting = self.states.values().filter(|it| !it.state.remove_by_restriction).map(|it| &it.state.traits);
            lasting.chain(self.battlers.iter().map(|it| &it.traits)).any(|traits| traits.has(code, flag))
        };
        let no_guard = (state.restriction >= CANNOT_MOVE && has_lasting_guard()).then(|| field("guard", 0));
        let fields = [
            (state.auto_removal_timing > 0).then(|| formula("rounds", rounds)),
            (state.auto_removal_timing == 1).then(|| field("ends", "turn")),
            control.map(|it| field("control", it)),
            state.remove_by_damage.then(|| numeric("breaks", state.chance_by_damage)),
            state.remove_by_restriction.then(|| field("voluntary", true)),
            unless_empty("takes", inline(self.element_rates(&state.traits))),
            unless_empty("immune", list(self.resisted(&state.traits))),
        ];
        fields.into_iter().flatten().chain(self.trait_changes(&state.traits, no_guard.into_iter().collect())).collect()
    }
}
