//! The `[statuses]` of a rulebook.

use super::reader::{Item, Kind, Reader};
use crate::rules::rulebook::formula::Scope;
use crate::rules::rulebook::{Control, MOST_STACKS, Occasion, Status, Trigger};

const FIELDS: [&str; 19] = [
    "rounds",
    "ends",
    "stacks",
    "opposite",
    "keeps_longer",
    "immune",
    "add",
    "multiply",
    "takes",
    "each_round",
    "control",
    "breaks",
    "voluntary",
    "counter",
    "reflect",
    "cover",
    "triggers",
    "text",
    "hidden",
];
const TRIGGER_FIELDS: [&str; 4] = ["at", "when", "once_a_side", "effects"];
const MOST_TRIGGERS: usize = 20;
const CONTROLS: [(&str, Control); 4] = [
    ("attack enemy", Control::AttackEnemy),
    ("attack anyone", Control::AttackAnyone),
    ("attack ally", Control::AttackAlly),
    ("skip", Control::Skip),
];

impl Reader<'_> {
    pub(super) fn read_statuses(&mut self, items: &[Item]) {
        let (statuses, opposites): (Vec<_>, Vec<_>) = items.iter().map(|item| self.read_status(item)).unzip();
        for (id, (status, field)) in statuses.iter().zip(&opposites).enumerate() {
            let Some((other, field)) = status.opposite.zip(field.as_ref()) else { continue };
            let [own, others] = [id, other].map(|id| items[id].key);
            if other == id {
                self.refuse(field.value.span(), |_| "a status cannot be its own opposite".to_owned());
            } else if statuses[other].opposite != Some(id)
                && (statuses[other].opposite.is_some() || opposites[other].is_none())
            {
                self.refuse(field.value.span(), |_| {
                    format!("each of a pair names the other, so {others:?} needs opposite = {own:?}")
                });
            }
        }
        self.book.statuses = statuses;
    }

    /// The status, and its field `opposite`.
    fn read_status<'i>(&mut self, item: &Item<'i>) -> (Status, Option<Item<'i>>) {
        let (mut status, mut opposite) = (Status { most_stacks: 1, ..Status::default() }, None);
        for field in self.entries(item) {
            match field.field().as_str() {
                "rounds" => status.rounds = self.formula(&field, Scope::CHARACTER),
                "ends" => {
                    status.ends_after_turn = self.word(&field, &[("round", false), ("turn", true)]).unwrap_or(false)
                }
                "stacks" => status.most_stacks = self.whole(&field, 1..=MOST_STACKS).unwrap_or(1),
                "opposite" => (status.opposite, opposite) = (self.named(&field, Kind::Status), Some(field)),
                "keeps_longer" => status.keeps_longer_count = self.flag(&field),
                "immune" => status.immune = self.all_named(&field, Kind::Status),
                "add" => status.add = self.formulas(&field, Kind::Stat, Scope::STACKS),
                "multiply" => status.multiply = self.formulas(&field, Kind::Stat, Scope::STACKS),
                "takes" => status.takes = self.factors(&field),
                "each_round" => status.each_round = self.formulas(&field, Kind::Pool, Scope::HOLDER),
                "control" => status.control = self.word(&field, &CONTROLS),
                "breaks" => status.breaks = self.chance(&field, Scope::HOLDER),
                "voluntary" => status.is_voluntary = self.flag(&field),
                "text" => status.text = self.description(&field),
                "hidden" => status.is_hidden = self.flag(&field),
                "triggers" => {
                    let items = self.list(&field);
                    self.is_within(&items, MOST_TRIGGERS, "triggers in this status");
                    status.triggers = items.iter().filter_map(|item| self.read_trigger(item)).collect();
                }
                _ if self.read_reaction(&field, Scope { stacks: true, ..Scope::AIMED }, &mut status.reactions) => {}
                _ => self.unknown_field(&field, "field of a status", |_| FIELDS.to_vec()),
            }
        }
        (status, opposite)
    }

    fn read_trigger(&mut self, item: &Item) -> Option<Trigger> {
        let fields = self.entries(item);
        let at = match fields.iter().find(|field| field.field() == "at") {
            Some(at) => self.word(at, &Occasion::WORDS),
            None if item.is_table() => {
                self.fault(item.value.span(), |_| "a trigger needs its moment, as in at = \"hit\"".into())
            }
            None => None,
        }?;
        let mut trigger = Trigger { at, ..Trigger::default() };
        for field in &fields {
            match field.field().as_str() {
                "at" => {}
                "when" => trigger.when = self.formula(field, at.scope()),
                "once_a_side" => trigger.is_once_a_side = self.flag(field),
                "effects" => trigger.effects = self.effect_list(field, at.scope()),
                _ => self.unknown_field(field, "field of a trigger", |_| TRIGGER_FIELDS.to_vec()),
            }
        }
        Some(trigger)
    }
}
