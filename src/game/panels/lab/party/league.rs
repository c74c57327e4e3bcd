//! Who takes part in a league under a rulebook.

use super::choices::{Choices, RulebookEntrants};
use crate::analysis::rulebook::LeagueOf;
use crate::game::forms::rules::{OpenRulebook, parse_level};
use crate::game::panels::fields::TextField;
use crate::game::panels::lab::entrants::too_many;
use crate::game::panels::party::rulebook_teams::level_of_all;
use crate::game::panels::prelude::*;
use crate::rules::rulebook::LineUp;

impl Choices {
    /// Shows the filter, and returns the league of the first `most` teams, or characters, that pass it.
    pub fn rulebook_league(
        &mut self,
        ui: &mut Ui,
        open: &OpenRulebook,
        of_characters: bool,
        most: usize,
    ) -> Result<LeagueOf, String> {
        let RulebookEntrants { search, level } = &mut self.rulebook_entrants;
        section(ui, "Who takes part");
        TextField::new("Names containing").hint("Names containing…").show(ui, search, ui.available_width());
        level_of_all(ui, level);
        let (book, level) = (open.faultless()?, parse_level(level)?);
        let names =
            if of_characters { book.character_names.iter().collect::<Vec<_>>() } else { book.team_titles().collect() };
        let line_up = |place: usize| if of_characters { book.alone(place) } else { book.teams[place].clone() };
        let matching = matching(names.into_iter(), search);
        too_many(ui, most, matching.len());
        let at_level = |line_up: LineUp| LineUp { level: level.or(line_up.level), ..line_up };
        let line_ups = matching.into_iter().take(most).map(line_up).map(at_level).collect();
        Ok(LeagueOf { book: book.clone(), line_ups, level: self.league_play })
    }
}

/// The places of the names that contain `search`.
pub fn matching<'a>(names: impl Iterator<Item = &'a str>, search: &str) -> Vec<usize> {
    let search = search.trim().to_lowercase();
    let is_match = |(_, name): &(usize, &str)| search.is_empty() || name.to_lowercase().contains(&search);
    names.enumerate().filter(is_match).map(|(place, _)| place).collect()
}
