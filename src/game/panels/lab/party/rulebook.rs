//! What the Lab's pages do with the open rulebook: pick its teams, and change its numbers.

use crate::files::rulebook::with_changes;
use crate::game::forms::rules::{OpenRulebook, Rules, TeamPick, joined};
use crate::game::forms::undo::Replacement;
use crate::game::notices::Notices;
use crate::game::panels::entries::Edits;
use crate::game::panels::party::rulebook_teams;
use crate::game::panels::prelude::*;
use crate::rules::rulebook::{LineUp, Member, Rulebook, Team};

#[derive(SystemParam)]
pub struct LabRules<'w> {
    rules: ResMut<'w, Rules>,
    notices: ResMut<'w, Notices>,
}

impl LabRules<'_> {
    /// `None` under Classic.
    pub fn open(&self) -> Option<&OpenRulebook> {
        self.rules.0.as_ref()
    }

    /// Whether a change is kept nowhere, since a project is never written to.
    pub fn only_tries(&self) -> bool {
        self.rules.project().is_some()
    }

    /// What the button that makes a change says.
    pub fn verb(&self) -> &'static str {
        if self.only_tries() { "Try" } else { "Apply" }
    }

    /// Borrowing the rules themselves would count as changing them in every frame.
    fn with_copy(&mut self, change: impl FnOnce(&mut OpenRulebook)) {
        let mut rules = self.rules.clone();
        if let Some(open) = &mut rules.0 {
            change(open);
        }
        self.rules.set_if_neq(rules);
    }

    /// The menu of a side's team, in its colour.
    pub fn team_menu(&mut self, ui: &mut Ui, side: Side, width: f32) {
        ui.allocate_ui(vec2(width, ROW), |ui| {
            ui.visuals_mut().override_text_color = Some(palette::side(side));
            self.with_copy(|open| rulebook_teams::picker(ui, open, side));
        });
    }

    pub fn level_field(&mut self, ui: &mut Ui, side: Side) {
        const WIDTH: f32 = 136.0;
        ui.allocate_ui(vec2(WIDTH, ROW), |ui| {
            from_right(ui, |ui| self.with_copy(|open| rulebook_teams::level(ui, open, side)))
        });
    }

    /// Makes these the two teams of the Party tab and the Lab.
    pub fn pick(&self, line_ups: [&LineUp; 2], edits: &mut Edits) {
        let Some(mut open) = self.rules.0.clone() else { return };
        open.picks = line_ups.map(|line_up| pick_of(open.book(), line_up));
        let news = format!("Set up {} against {}.", line_ups[0].name, line_ups[1].name);
        edits.replace(Replacement::Rules(Rules(Some(open))), news);
    }

    /// Rewrites the rulebook so that the teams `before` become those `after`, or says why it cannot be.
    pub fn apply(&mut self, before: &[Team], after: &[Team], news: String, edits: &mut Edits) {
        let Some(mut open) = self.rules.0.clone() else { return };
        match with_changes(open.book(), before, after) {
            Ok(text) => {
                open.set_text(&text);
                edits.replace(Replacement::Rules(Rules(Some(open))), news);
            }
            Err(reason) => self.notices.problem(format!("nothing was changed, because {reason}.")),
        }
    }
}

fn pick_of(book: &Rulebook, line_up: &LineUp) -> TeamPick {
    let team = line_up.team.map(|team| book.team_names[team].to_owned());
    TeamPick { team: team.unwrap_or_else(|| joined(book, &line_up.members)), level: line_up.level }
}

/// The first of each kind of character in a team, with its place and how many there are.
pub fn kinds(team: &Team) -> impl Iterator<Item = (usize, &Member, usize)> {
    let copies = |among: &[Member], member: &Member| among.iter().filter(|it| it.character == member.character).count();
    let firsts = team.members.iter().enumerate().filter(move |&(place, it)| copies(&team.members[..place], it) == 0);
    firsts.map(move |(place, member)| (place, member, copies(&team.members, member)))
}

/// "Wolf ×4".
pub fn with_copies(member: &Member, copies: usize) -> String {
    if copies > 1 { format!("{} ×{copies}", member.name) } else { member.name.to_string() }
}
