//! What has been chosen in the party Lab. It holds from page to page.

use std::sync::Arc;

use super::fight::Fight;
use super::remedies::Wanted;
use super::wish::Wish;
use crate::analysis::computer::Level;
use crate::analysis::party::Contest;
use crate::analysis::party::{Locks, Sampling, TeamGoal};
use crate::analysis::rulebook::usual_level;
use crate::files::roster::{Entry, Roster};
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::OpenRulebook;
use crate::game::panels::lab::entrants::{Entrants, Pool};
use crate::game::panels::prelude::*;
use crate::report;
use crate::report::rulebook::manner;
use crate::rules::Percent;
use crate::rules::party::{Character, Team};

#[derive(Resource)]
pub struct Choices {
    pub level: Level,
    /// The team that is being looked at and changed.
    pub side: Side,
    pub target: String,
    pub locks: [Locks; 2],
    /// Whether Everyone against everyone is of single characters, rather than of teams.
    pub ranks_characters: bool,
    entrants: Entrants<Team>,
    characters: Entrants<Character>,
    with_typed_teams: bool,
    /// Under a rulebook, how each side plays, and how everyone in a league does. `None` is as its team says.
    pub plays: [Option<Level>; 2],
    pub league_play: Option<Level>,
    pub wish: Wish,
    pub rulebook_entrants: RulebookEntrants,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            level: Level::Tactical,
            side: Side::First,
            target: "50".to_owned(),
            locks: Default::default(),
            ranks_characters: false,
            entrants: Entrants::default(),
            characters: Entrants::default(),
            with_typed_teams: true,
            plays: [None; 2],
            league_play: None,
            wish: Wish::default(),
            rulebook_entrants: RulebookEntrants::default(),
        }
    }
}

impl Choices {
    /// Added from right to left.
    pub fn level_menu(&mut self, ui: &mut Ui) {
        let menu = drop_down(ui, "Level of both sides", self.level.key(), 104.0, |ui| {
            for level in Level::ALL {
                if menu_item(ui, level.key()) {
                    self.level = level;
                }
            }
        });
        menu.on_hover_text("Trust tactical. Easy and normal play badly, and hard takes thousands of times as long.");
        note(ui, "Both sides play");
    }

    /// How each side of a rulebook's fight is played. Added from right to left.
    pub fn play_menus(&mut self, ui: &mut Ui, open: &OpenRulebook) {
        for side in [Side::Second, Side::First] {
            let usual = open.line_up(side).map_or(Level::Tactical, |line_up| usual_level(&line_up));
            // Nothing but its script can play a team that shows its intentions.
            let has_a_choice = !open.line_up(side).is_ok_and(|line_up| open.book().shows_intentions(&line_up));
            self.plays[side].take_if(|_| !has_a_choice);
            enabled(ui, has_a_choice, |ui| {
                ui.visuals_mut().override_text_color = Some(palette::side(side));
                let chosen = manner(self.plays[side].unwrap_or(usual));
                play_menu(ui, &format!("How side {} plays", side.number()), chosen, 112.0, &mut self.plays[side]);
            });
        }
        note(ui, "Played");
    }

    /// The same for a league.
    pub fn league_play_menu(&mut self, ui: &mut Ui) {
        let chosen = self.league_play.map_or(AS_WRITTEN, manner);
        play_menu(ui, "How everyone plays", chosen, 176.0, &mut self.league_play);
        note(ui, "Played");
    }

    pub fn sampling(&self) -> Sampling {
        let battles = if self.level == Level::Hard { 100 } else { Sampling::VERDICT.battles };
        Sampling { levels: [self.level; 2], battles, ..Sampling::VERDICT }
    }

    pub fn side_buttons(&mut self, ui: &mut Ui, names: [&str; 2]) {
        let names = report::side_names(names);
        for side in Side::BOTH {
            choice(ui, &mut self.side, side, &names[side].chars().take(16).collect::<String>());
        }
    }

    /// The side whose chance the remedies give.
    pub fn judged(&self, fight: Option<&Fight>) -> Side {
        if let Some(Fight::Rulebook(_)) = fight { Side::First } else { self.side }
    }

    /// "For Heroes to reach 80%".
    pub fn purpose(&self, form: &PartyForm, fight: Option<&Fight>) -> String {
        let (team, target) = match fight {
            Some(Fight::Rulebook(odds)) => {
                (odds.selection.line_ups[Side::First].name.as_str(), self.wish.target_text(&odds.selection))
            }
            Some(Fight::Classic(_)) => (form.teams[self.side].name.as_str(), self.target.as_str()),
            None => return "Remedies".to_owned(),
        };
        format!("For {team} to reach {}%", target.trim())
    }

    /// What Make it fair is asked. `None` if the target is not a percentage.
    pub fn wanted(&self, fight: &Fight) -> Option<Wanted> {
        match fight {
            Fight::Classic(contest) => self.goal(contest).map(Wanted::Classic),
            Fight::Rulebook(odds) => self.wish.goal(odds).map(Wanted::Rulebook),
        }
    }

    /// Under Classic it is always for good play.
    fn goal(&self, contest: &Contest) -> Option<TeamGoal> {
        Some(TeamGoal {
            side: Side::First,
            teams: [self.side, self.side.other()].map(|side| contest.teams[side].clone()),
            settings: contest.settings,
            target: self.target.parse::<Percent>().ok()?.share(),
            locks: self.locks[self.side],
            sampling: Sampling::VERDICT,
        })
    }

    /// Like [`Self::league`], with each single character as a team of one.
    pub fn character_league(&mut self, ui: &mut Ui, pool: &mut Pool, most: usize) -> Arc<[Team]> {
        self.characters.show(ui, pool, most).iter().cloned().map(Team::of_one).collect()
    }

    /// Shows who takes part in a league, and returns at most `most` of them.
    pub fn league(&mut self, ui: &mut Ui, pool: &mut Pool, form: &PartyForm, most: usize) -> Arc<[Team]> {
        let mut teams = self.entrants.show(ui, pool, most).to_vec();
        let roster = &*pool.roster;
        switch(ui, &mut self.with_typed_teams, "The Party tab's edits too")
            .on_hover_text("A team that you have typed or changed takes part as it is now, in place of its namesake.");
        let mut typed: Vec<_> =
            form.teams.iter().filter_map(|team| team.team().ok()).filter(|_| self.with_typed_teams).collect();
        let is_edited = |team: &Team| Roster::find::<Team>(roster, team.name.as_str()) != Some(team);
        // Two different teams of one name both take part, so an edited one cannot have the name.
        if let [first, second] = &mut typed[..]
            && first.key() == second.key()
            && first != second
        {
            let renamed = if is_edited(second) { second } else { first };
            renamed.name = roster.free_name::<Team>(&format!("{} 2", renamed.name)).unwrap_or(renamed.name.clone());
        }
        for team in typed.into_iter().filter(is_edited) {
            match teams.iter().position(|listed| listed.key() == team.key()) {
                Some(place) => teams[place] = team,
                None => teams.insert(0, team),
            }
        }
        teams.into_iter().take(most).collect()
    }
}

const AS_WRITTEN: &str = "as each team says";

fn play_menu(ui: &mut Ui, name: &str, chosen: &str, width: f32, play: &mut Option<Level>) {
    let menu = drop_down(ui, name, chosen, width, |ui| {
        for level in [Some(Level::Tactical), Some(Level::Normal), Some(Level::Script), None] {
            if menu_item(ui, level.map_or(AS_WRITTEN, manner)) {
                *play = level;
            }
        }
    });
    menu.on_hover_text(
        "Well is the computer after practice. Simply is the hardest hit always, healing only at need. By script is \
         as the rulebook's weights and conditions say.",
    );
}

/// The filter of a league under a rulebook, as typed.
#[derive(Default)]
pub struct RulebookEntrants {
    pub search: String,
    pub level: String,
}
