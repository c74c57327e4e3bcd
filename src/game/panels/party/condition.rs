//! How a character stands now: its types, pools and statuses.

use crate::game::battle::party::PartyRecord;
use crate::game::battle::party::characters::{Pool, Status};
use crate::game::panels::prelude::*;
use crate::report::rounds;
use crate::report::rulebook::describe;
use crate::rules::rulebook::{HEALTH, PackedSlot};

/// A pool that holds no more than this is a row of dots.
const MOST_PIPS: f64 = 5.0;

fn pips(ui: &mut Ui, name: &str, value: f64, ceiling: f64) {
    const PITCH: f32 = 15.0;
    named(ui.label(small(name, palette::RULE)), &format!("{name} {value} / {ceiling}"));
    let (_, rect) = ui.allocate_space(vec2(PITCH * ceiling as f32, LINE));
    for pip in 0..ceiling as u32 {
        let fill = if f64::from(pip) < value { palette::RULE } else { palette::CONTROL };
        ui.painter().circle_filled(rect.left_center() + vec2(PITCH * (pip as f32 + 0.4), 0.0), 5.5, fill);
    }
}

/// The pools and statuses of every battle's characters.
#[derive(SystemParam)]
pub struct Conditions<'w, 's> {
    characters: Query<'w, 's, (&'static PackedSlot, &'static ChildOf, &'static Children)>,
    pools: Query<'w, 's, &'static Pool>,
    statuses: Query<'w, 's, &'static Status>,
}

impl Conditions<'_, '_> {
    fn parts(&self, battle: Entity, slot: PackedSlot) -> &[Entity] {
        let character = self.characters.iter().find(|&(&its, child_of, _)| its == slot && child_of.parent() == battle);
        character.map_or(&[], |(.., children)| children)
    }

    /// "mp 12 / 30", for each pool.
    pub fn pools(&self, ui: &mut Ui, battle: Entity, record: &PartyRecord, slot: PackedSlot) {
        for &Pool { pool, value, ceiling } in self.pools.iter_many(self.parts(battle, slot)) {
            let color = if pool == HEALTH { palette::MUTED } else { palette::RULE };
            let name = describe::label(&record.matchup.book, &record.matchup.book.names.pools[pool]);
            if record.matchup.book.pools[pool].absorbs {
                (value > 0.0).then(|| one_line(ui, small(format!("{name} {value}"), palette::STEEL)));
            } else if pool != HEALTH && ceiling <= MOST_PIPS {
                ui.horizontal(|ui| pips(ui, &name, value, ceiling));
            } else {
                one_line(ui, small(format!("{name} {value} / {ceiling}"), color));
            }
        }
    }

    /// All that is known of a character, for a tip.
    pub fn show(&self, ui: &mut Ui, battle: Entity, record: &PartyRecord, slot: PackedSlot) {
        let (matchup, book) = (&record.matchup, &record.matchup.book);
        Density::Table.apply(ui);
        ui.set_max_width(260.0);
        ui.label(strong(&record.names[slot], Size::Body, palette::side(slot.side())));
        let types: Vec<_> = matchup.member(slot).types.iter().map(|&it| &book.names.types[it]).collect();
        if !types.is_empty() {
            ui.label(small(types.join(", "), palette::TEXT));
        }
        book.text_of(matchup.member(slot).character).map(|text| ui.label(small(text, palette::ACCENT)));
        self.pools(ui, battle, record, slot);
        // Of the hidden statuses, only the character's own traits are worth listing.
        let own =
            book.lineage(matchup.member(slot).character).find_map(|it| it.statuses.as_deref()).unwrap_or_default();
        let is_listed =
            |it: &&Status| !matchup.status(it.status).is_hidden || own.contains(&matchup.statuses[it.status]);
        for &Status { status, stacks, rounds_left } in
            self.statuses.iter_many(self.parts(battle, slot)).filter(is_listed)
        {
            let stacks = if stacks > 1.0 { format!(" ×{stacks}") } else { String::new() };
            let left = if rounds_left.is_finite() {
                format!(", {} left", rounds(rounds_left as usize))
            } else {
                String::new()
            };
            let color = if matchup.is_harmful(status) { palette::DANGER } else { palette::GOOD };
            ui.label(strong(format!("{}{stacks}{left}", matchup.status_name(status)), Size::Label, color));
            note(ui, describe::status(book, matchup.status(status)));
        }
    }
}
