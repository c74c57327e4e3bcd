//! The two teams that a page is about, under either kind of rules, and what is known of their odds.

use super::export::classic_settings;
use crate::analysis::ByRules;
use crate::analysis::party::{Contest, Findings};
use crate::analysis::rulebook::{OddsOf, Verdict};
use crate::game::panels::party::odds::TeamOdds;
use crate::game::panels::prelude::*;
use crate::game::panels::rulebook::odds::RulebookOdds;
use crate::report::html::{Part, Report};
use crate::report::rulebook::fidelity::{Fidelity, premise};
use crate::report::{party, party_lab as words, rulebook};
use crate::rules::rulebook::TooLarge;

pub type Fight = ByRules<Contest, OddsOf>;

#[derive(SystemParam)]
pub struct FightOdds<'w> {
    classic: TeamOdds<'w>,
    rulebook: RulebookOdds<'w>,
}

/// A first estimate, or the verdict.
pub struct Known<'a> {
    pub findings: &'a Findings,
    pub words: words::Findings<'a>,
    /// `None` under Classic.
    pub verdict: Option<&'a Verdict>,
}

impl FightOdds<'_> {
    /// The best that is known so far.
    pub fn ask(&mut self, fight: &Fight) -> Option<Result<Known<'_>, TooLarge>> {
        Some(match fight {
            Fight::Classic(contest) => {
                let findings = self.classic.ask(contest)?;
                let words = words::Findings::new(&contest.teams, &contest.matchup(), &findings.details);
                Ok(Known { findings, words, verdict: None })
            }
            Fight::Rulebook(odds) => {
                let verdict = self.rulebook.ask(odds.clone())?;
                verdict.as_ref().map_err(|&too_large| too_large).map(|verdict| Known {
                    findings: &verdict.findings,
                    words: rulebook::findings_with(&verdict.contest, &verdict.findings.details, verdict.hits.clone()),
                    verdict: Some(verdict),
                })
            }
        })
    }

    pub fn known(&mut self, fight: &Fight) -> Option<Known<'_>> {
        self.ask(fight)?.ok()
    }

    pub fn is_decided(&mut self, fight: &Fight) -> bool {
        self.known(fight).is_some_and(|known| known.findings.is_final)
    }

    /// The progress of whichever is being worked out, with its Cancel button.
    pub fn show_progress(&mut self, ui: &mut Ui, fight: &Fight) {
        match fight {
            Fight::Classic(_) => self.classic.show_progress(ui),
            Fight::Rulebook(_) => self.rulebook.show_progress(ui),
        }
    }
}

impl Known<'_> {
    /// What a win costs, and what stands out. Classic has none.
    pub fn remarks(&self) -> Vec<String> {
        self.verdict.iter().flat_map(|it| rulebook::win_cost(it).into_iter().chain(rulebook::remarks(it))).collect()
    }

    /// The verdict, and then `more`.
    pub fn report(&self, fight: &Fight, more: impl IntoIterator<Item = Part>) -> Report {
        let [first, second] = &self.words.teams;
        let classic_title = format!("{first} against {second}");
        let settings = match fight {
            Fight::Classic(contest) => classic_settings(contest.settings),
            Fight::Rulebook(OddsOf { sampling, .. }) => {
                let [first_manner, second_manner] = sampling.levels.map(rulebook::manner);
                let stall = self.findings.odds.series.stall().map_or("", party::stall);
                format!("{first} played {first_manner}, and {second} {second_manner}. {stall}")
            }
        };
        let fidelity = self.verdict.and_then(|it| Fidelity::of(&it.contest.0.book, &it.contest.0.teams));
        let settings = fidelity
            .iter()
            .fold(settings, |settings, it| format!("{} {} {}", settings.trim_end(), it.summary(), premise(it.origin)));
        let outcomes = words::outcomes_part(&self.words.teams, &self.findings.odds);
        Report {
            title: self.verdict.map_or(classic_title, |verdict| rulebook::title(&verdict.contest.0)),
            settings,
            parts: [outcomes]
                .into_iter()
                .chain(Part::of_sentences("What stands out", self.remarks()))
                .chain(more)
                .chain(fidelity.and_then(|it| it.part()))
                .collect(),
        }
    }
}
