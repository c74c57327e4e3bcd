//! The `[source]` of a rulebook that was converted from another program's game.

use super::reader::{Item, Kind, Reader};
use crate::rules::rulebook::{Bearers, LeftOut, Origin};

impl Reader<'_> {
    pub(super) fn read_origin(&mut self, item: &Item) {
        const FIELDS: [&str; 8] = ["program", "stats", "costs", "characters", "skills", "teams", "left_out", "changed"];
        let mut origin = Origin::default();
        for field in self.entries(item) {
            let mut texts = |kind| self.by_name(&field, kind, Self::line_of_text).into_iter().collect();
            match field.field().as_str() {
                "stats" => origin.stats = texts(Kind::Stat),
                "costs" => origin.costs = texts(Kind::Pool),
                "characters" => origin.characters = texts(Kind::Character),
                "skills" => origin.skills = texts(Kind::Skill),
                "program" => origin.program = self.line_of_text(&field).unwrap_or_default(),
                "teams" => origin.teams = self.by_name(&field, Kind::Team, Self::lines_of_text).into_iter().collect(),
                "changed" => origin.changed = self.lines_of_text(&field).unwrap_or_default(),
                "left_out" => origin.left_out = self.list(&field).iter().map(|it| self.read_left_out(it)).collect(),
                _ => self.unknown_field(&field, "field of [source]", |_| FIELDS.to_vec()),
            }
        }
        self.book.origin = Some(origin);
    }

    fn lines_of_text(&mut self, list: &Item) -> Option<Vec<String>> {
        self.list(list).iter().map(|line| self.line_of_text(line)).collect()
    }

    fn read_left_out(&mut self, item: &Item) -> LeftOut {
        const FIELDS: [&str; 5] = ["what", "where", "teams", "characters", "skills"];
        let (mut what, mut place, mut bearers) = (String::new(), String::new(), None::<Bearers>);
        for field in self.entries(item) {
            match field.field().as_str() {
                "what" => what = self.line_of_text(&field).unwrap_or_default(),
                "where" => place = self.line_of_text(&field).unwrap_or_default(),
                "teams" => bearers.get_or_insert_default().teams.extend(self.all_named(&field, Kind::Team)),
                "characters" => {
                    bearers.get_or_insert_default().characters.extend(self.all_named(&field, Kind::Character))
                }
                "skills" => bearers.get_or_insert_default().skills.extend(self.all_named(&field, Kind::Skill)),
                _ => self.unknown_field(&field, "field of what is left out", |_| FIELDS.to_vec()),
            }
        }
        LeftOut { what, place, bearers }
    }
}
