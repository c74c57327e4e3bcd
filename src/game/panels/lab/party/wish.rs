//! What Make it fair is asked under a rulebook: a target, and whose number may change.

use std::collections::BTreeSet;

use super::rulebook::kinds;
use crate::analysis::rulebook::{Goal, Number, OddsOf};
use crate::game::panels::fields::percent_row;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::number_label;
use crate::report::side_names;
use crate::rules::Percent;
use crate::rules::rulebook::{LEVEL, Rulebook, Selection, Team};

const ANYONE: &str = "Anyone";
const ANY_NUMBER: &str = "Any number";

/// It holds names, so that it outlasts changes to the rulebook. One that is not in the team counts as not chosen.
#[derive(Default)]
pub struct Wish {
    /// The first team's chance, once it has been typed.
    target: Option<String>,
    side: Option<Side>,
    character: Option<String>,
    number: Option<String>,
}

impl Wish {
    /// A party is meant to beat enemies that follow scripts, and to be even with others.
    pub fn target_text(&self, selection: &Selection) -> &str {
        self.target.as_deref().unwrap_or(if selection.line_ups[Side::Second].plays_by_script { "80" } else { "50" })
    }

    pub fn target(&self, selection: &Selection) -> Option<f64> {
        self.target_text(selection).parse::<Percent>().ok().map(Percent::share)
    }

    /// Lets `field` change the target.
    pub fn edit_target(&mut self, selection: &Selection, field: impl FnOnce(&mut String)) {
        let mut text = self.target_text(selection).to_owned();
        field(&mut text);
        if text != self.target_text(selection) {
            self.target = Some(text);
        }
    }

    fn side(&self, selection: &Selection) -> Side {
        self.side.unwrap_or(if selection.line_ups[Side::Second].plays_by_script { Side::Second } else { Side::First })
    }

    fn character(&self, book: &Rulebook, team: &Team) -> Option<usize> {
        book.character_names.find(self.character.as_ref()?).filter(|it| team.line_up.members.contains(it))
    }

    /// Those of whoever is chosen, with their names.
    fn numbers(&self, book: &Rulebook, team: &Team) -> Vec<(String, Number)> {
        let character = self.character(book, team);
        let members = team.members.iter().filter(|it| character.is_none_or(|only| only == it.character));
        let stats =
            (0..book.stats.len()).filter(|&stat| stat != LEVEL).map(Number::Stat).filter(|it| it.can_change(book));
        let costs: BTreeSet<_> = members.flat_map(Number::costs_of).collect();
        stats.chain(costs).map(|number| (capitalised(&number_label(book, number)), number)).collect()
    }

    fn number(&self, book: &Rulebook, team: &Team) -> Option<(String, Number)> {
        let wanted = self.number.as_ref()?;
        self.numbers(book, team).into_iter().find(|(name, _)| name == wanted)
    }

    /// `None` if the target is not a percentage.
    pub fn goal(&self, fight: &OddsOf) -> Option<Goal> {
        let (book, side) = (&fight.selection.book, self.side(&fight.selection));
        let team = book.team(&fight.selection.line_ups[side], None);
        Some(Goal {
            fight: fight.clone(),
            target: self.target(&fight.selection)?,
            side,
            character: self.character(book, &team),
            number: self.number(book, &team).map(|(_, number)| number),
        })
    }

    pub fn fields(&mut self, ui: &mut Ui, selection: &Selection) {
        let (book, teams) = (&selection.book, selection.teams());
        let names = side_names(teams.each_ref().map(|team| team.name().as_str()));
        section(ui, &format!("For {}", names[Side::First]));
        let explanation = "The chance that the first team should have. A draw counts as half a win.";
        self.edit_target(selection, |text| percent_row(ui, "Target chance", text, explanation));
        ui.add_space(gap::NORMAL);

        section(ui, "By changing");
        let side = self.side(selection);
        let character = self.character(book, &teams[side]).map(|it| &book.character_names[it]);
        let chosen = character.map_or_else(|| format!("{ANYONE} in {}", names[side]), str::to_owned);
        let group = |of: Side| {
            let members = kinds(&teams[of]).map(|(_, member, _)| &book.character_names[member.character]);
            let is_ticked = move |name: &str| of == side && name == character.unwrap_or(ANYONE);
            Group::new(&names[of], [ANYONE].into_iter().chain(members)).ticked(is_ticked)
        };
        let opener = menu_button(ui, "Who may change", &chosen, ui.available_width());
        if let Some((place, name)) = name_menu::pick_one(&opener, || Side::BOTH.map(group).into()) {
            (self.side, self.character) = (Some(Side::BOTH[place]), Some(name));
        }

        let (numbers, number) = (self.numbers(book, &teams[side]), self.number(book, &teams[side]));
        let chosen = number.as_ref().map_or(ANY_NUMBER, |(name, _)| name);
        let all = [ANY_NUMBER].into_iter().chain(numbers.iter().map(|(name, _)| name.as_str()));
        let opener = menu_button(ui, "What may change", chosen, ui.available_width());
        if let Some((_, name)) = name_menu::pick_one(&opener, || vec![Group::new("", all).ticked(|it| it == chosen)]) {
            self.number = Some(name);
        }
        ui.add_space(gap::TIGHT);
        let what =
            if book.origin.is_some() { "The game itself is never changed" } else { "Apply changes the rulebook" };
        note(ui, format!("{what}. A stat that grows with level moves by the same amount at every level."));
    }
}
