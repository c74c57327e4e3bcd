//! A curve in words: its axis, what stands out in it, and its report.

use super::fidelity::{Fidelity, premise};
use super::{number, number_label, team_at_level};
use crate::analysis::Chance;
use crate::analysis::computer::Level;
use crate::analysis::rulebook::{Axis, CurveOf, Point, Reach, Survey, Trend, even_at, spikes};
use crate::report::chance::{bare_percent, margin};
use crate::report::html::{Chart, Part, Plot, Report};
use crate::report::{Table, count, listed, some_of};
use crate::rules::Side;
use crate::rules::rulebook::Rulebook;

/// "well", "simply" or "by script".
pub fn manner(level: Level) -> &'static str {
    match level {
        Level::Tactical | Level::Hard => "well",
        Level::Normal => "simply",
        Level::Easy => "at random",
        Level::Script => "by script",
    }
}

/// "the party's level", or "Frost Troll's health".
pub fn axis_name(book: &Rulebook, axis: Axis) -> String {
    match axis {
        Axis::Level(side) => ["the party's level", "the enemy's level"][side].to_owned(),
        Axis::Number { character: None, number } => number_label(book, number),
        Axis::Number { character: Some(character), number } => {
            format!("{}'s {}", &book.character_names[character], number_label(book, number))
        }
    }
}

/// A curve, with as much of it as is known.
#[derive(Clone, Copy)]
pub struct CurveWords<'a> {
    pub curve: &'a CurveOf,
    pub survey: &'a Survey,
    /// The chance that the party should have.
    pub target: f64,
}

impl CurveWords<'_> {
    /// The values that were played.
    pub fn values(&self) -> &[f64] {
        if self.survey.is_flat { &self.curve.values[..1] } else { &self.curve.values }
    }

    pub fn row(&self, row: usize) -> &[Point] {
        self.survey.points.get(row).map_or(&[], Vec::as_slice)
    }

    pub fn chances(&self, row: usize) -> Vec<f64> {
        self.row(row).iter().map(|point| point.chance().share()).collect()
    }

    /// The party's chances when it is played simply. It is empty unless all are known.
    pub fn simple_chances(&self, row: usize) -> Vec<f64> {
        self.row(row).iter().map(|point| Some(point.simply?.share())).collect::<Option<_>>().unwrap_or_default()
    }

    pub fn enemy(&self, row: usize) -> &str {
        self.curve.enemies[row].name.as_str()
    }

    /// What a row's fights leave out, with all that is learnt by the last step. `None` unless the rulebook was converted.
    pub fn fidelity(&self, row: usize) -> Option<Fidelity<'_>> {
        self.curve.book.origin.as_ref()?;
        Fidelity::of(&self.curve.book, &self.curve.teams(row, self.curve.values.len() - 1))
    }

    /// "#7 · Cave (at random)": its key, and where it is met. It is empty unless the rulebook was converted.
    pub fn whereabouts(&self, row: usize) -> String {
        let (book, enemy) = (&self.curve.book, &self.curve.enemies[row]);
        let key = Some(book.key_of(enemy).to_owned())
            .filter(|key| book.origin.is_some() && !enemy.name.as_str().ends_with(key));
        let places = Some(some_of(book.places_of(enemy).iter())).filter(|it| !it.is_empty());
        key.into_iter().chain(places).collect::<Vec<_>>().join(" · ")
    }

    /// "level 5", or "900".
    fn value(&self, step: usize) -> String {
        let value = number(self.curve.values[step]);
        if let Axis::Level(_) = self.curve.axis { format!("level {value}") } else { value }
    }

    /// "at level 5", or "with Frost Troll's health at 900".
    pub fn at(&self, step: usize) -> String {
        match self.curve.axis {
            Axis::Level(Side::First) => format!("at {}", self.value(step)),
            Axis::Level(Side::Second) => format!("at enemy {}", self.value(step)),
            axis => format!("with {} at {}", axis_name(&self.curve.book, axis), self.value(step)),
        }
    }

    pub fn target(&self) -> String {
        format!("{}%", number(100.0 * self.target))
    }

    /// Where the party has its target chance: "from level 7", "never".
    pub fn reach(&self, row: usize) -> (Reach, String) {
        /// A chance this near may be the target itself, as it is after a remedy.
        const NOISE: f64 = 0.02;
        let reach = Reach::of(&self.chances(row), self.target - NOISE.min(self.target / 2.0));
        let words = match reach {
            _ if self.row(row).is_empty() => String::new(),
            Reach::Always => "throughout".to_owned(),
            Reach::Never => "not reached".to_owned(),
            Reach::Sometimes => "in part".to_owned(),
            // It may be reached at a level that was not played.
            Reach::From(step)
                if matches!(self.curve.axis, Axis::Level(_)) && self.values()[step] - self.values()[step - 1] > 1.0 =>
            {
                format!("by {}", self.value(step))
            }
            Reach::From(step) => format!("from {}", self.value(step)),
            Reach::UpTo(step) => format!("up to {}", self.value(step)),
        };
        (reach, words)
    }

    fn rows(&self) -> std::ops::Range<usize> {
        0..self.survey.points.len()
    }

    /// The widest margin of any cell, as "±1.9".
    pub fn margin(&self) -> String {
        margin(self.survey.points.iter().flatten().map(|point| point.odds.series.margin()).fold(0.0, f64::max))
    }

    /// Why every step would be the same, if it would.
    pub fn flatness(&self) -> Option<String> {
        self.survey.is_flat.then(|| match self.curve.axis {
            Axis::Level(side) => format!(
                "Nothing about {} depends on level, so every level is the same fight. Give a stat a formula such as 20 + 5 * level, or go along another number.",
                [self.curve.party.name.as_str(), "these enemies"][side]
            ),
            axis => format!("No formula in these fights reads {}, so it changes nothing.", axis_name(&self.curve.book, axis)),
        })
    }

    /// What stands out in a finished curve, the most pressing first.
    pub fn findings(&self) -> Vec<String> {
        let (unhurt, skills): (Vec<_>, Vec<_>) =
            self.survey.trends.iter().partition(|trend| matches!(trend, Trend::Unhurt { .. }));
        let words = |trends: Vec<&Trend>| trends.into_iter().map(|&trend| self.trend(trend)).collect::<Vec<_>>();
        let mut findings = words(unhurt);
        if self.curve.axis == Axis::Level(Side::First) {
            findings.extend(self.spikes().into_iter().chain(self.dip()).chain(self.leap()));
        }
        findings.extend(words(skills).into_iter().chain(self.worth_of_skill()));
        findings
    }

    fn trend(&self, trend: Trend) -> String {
        let (characters, skills) = (&self.curve.book.character_names, &self.curve.book.skill_names);
        match trend {
            Trend::Unhurt { character, steps, step } => {
                let when = match steps {
                    _ if steps == self.values().len() => String::new(),
                    2.. if steps == step + 1 => format!(" up to {}", self.value(step)),
                    _ => format!(" {}", self.at(step)),
                };
                format!("{} cannot be hurt{when}: no attack does anything to it.", &characters[character])
            }
            Trend::HardlyUsed { skill, fights } => {
                format!("{} is hardly ever worth its turn, in all {fights} close fights that have it.", &skills[skill])
            }
            Trend::AlwaysBest { character, skill, fights } => format!(
                "{} is nearly always {}'s best attack, in all {fights} close fights where there is a choice.",
                &skills[skill], &characters[character]
            ),
        }
    }

    fn spikes(&self) -> Vec<String> {
        let (values, last) = (self.values(), self.values().len() - 1);
        let needed = |row| match self.reach(row).0 {
            Reach::Always => (values[0], self.value(0)),
            Reach::From(step) => (values[step], self.value(step)),
            _ => (values[last] + 1.0, format!("more than {}", self.value(last))),
        };
        let (levels, words): (Vec<_>, Vec<_>) = self.rows().map(needed).unzip();
        let sentence = |row: usize| {
            let (enemy, before, target) = (self.enemy(row), self.enemy(row - 1), self.target());
            format!(
                "{enemy} is a spike: {target} takes {}, and {before}, just before it, only {}.",
                words[row],
                words[row - 1]
            )
        };
        spikes(&levels).into_iter().map(sentence).collect()
    }

    /// Each rise in a chance from one step to the next, with its row and the later step.
    fn rises(&self) -> impl Iterator<Item = (f64, usize, usize)> {
        self.rows().flat_map(move |row| {
            let chances = self.chances(row);
            (1..chances.len()).map(move |step| (chances[step] - chances[step - 1], row, step))
        })
    }

    fn change(&self, verb: &str, row: usize, step: usize) -> String {
        let [before, after] = [step - 1, step].map(|step| bare_percent(self.row(row)[step].chance()));
        format!("Against {}, the chance {verb} from {before}% to {after}% {}", self.enemy(row), self.at(step))
    }

    fn dip(&self) -> Option<String> {
        /// A smaller fall may only be uneven practice.
        const DIP: f64 = -0.15;
        let (_, row, step) = self.rises().filter(|it| it.0 <= DIP).min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(self.change("falls", row, step) + ".")
    }

    fn leap(&self) -> Option<String> {
        const LEAP: f64 = 0.6;
        let is_one_level = |step: usize| self.curve.values[step] - self.curve.values[step - 1] == 1.0;
        let leaps = self.rises().filter(|&(rise, _, step)| rise >= LEAP && is_one_level(step));
        let (_, row, step) = leaps.max_by(|one, other| one.0.total_cmp(&other.0))?;
        let [team, _] = self.curve.teams(row, step);
        let skills = team.members.iter().flat_map(|member| member.skills.iter().map(move |known| (member, known)));
        let mut learnt: Vec<_> = skills
            .filter(|(_, known)| known.level > self.curve.values[step - 1])
            .map(|(member, known)| format!("{} learns {}", member.name, &self.curve.book.skill_names[known.skill.id]))
            .collect();
        learnt.dedup();
        let when = if learnt.is_empty() { String::new() } else { format!(", when {}", listed(&learnt)) };
        Some(format!("{}{when}.", self.change("leaps", row, step)))
    }

    fn worth_of_skill(&self) -> Option<String> {
        const SMALL_GAP: f64 = 0.08;
        let cells = self.rows().flat_map(|row| self.row(row).iter().enumerate().map(move |(step, it)| (row, step, it)));
        let gaps = cells.filter_map(|(row, step, point)| Some((point.chance(), point.simply?, row, step)));
        let gap = |it: &(Chance, Chance, usize, usize)| it.0.share() - it.1.share();
        let widest @ (well, simply, row, step) = gaps.max_by(|one, other| gap(one).total_cmp(&gap(other)))?;
        if gap(&widest) < SMALL_GAP {
            let has_close_fight = self.rows().flat_map(|row| self.chances(row)).any(|it| (0.1..0.9).contains(&it));
            return has_close_fight
                .then(|| "Skill hardly matters: simple play does about as well everywhere.".to_owned());
        }
        let levels_saved = |row| {
            Some(even_at(self.values(), &self.simple_chances(row))? - even_at(self.values(), &self.chances(row))?)
        };
        let mut saved: Vec<_> = self.rows().filter_map(levels_saved).collect();
        saved.sort_by(f64::total_cmp);
        let usual = saved.get(saved.len() / 2).filter(|&&it| it >= 0.1 && self.curve.axis == Axis::Level(Side::First));
        let worth =
            usual.map_or("Skill".to_owned(), |levels| format!("Playing well is worth about {levels:.1} levels. It"));
        let place = if self.survey.is_flat { String::new() } else { format!(" {}", self.at(step)) };
        let [well, simply] = [well, simply].map(bare_percent);
        Some(format!(
            "{worth} matters most against {}{place}: {well}% played well, and {simply}% simply.",
            self.enemy(row)
        ))
    }

    pub fn report(&self) -> Report {
        let CurveOf { book, party, axis, .. } = self.curve;
        let steps: Vec<_> = self.values().iter().copied().map(number).collect();
        let marked = |row: usize| match self.fidelity(row) {
            Some(fidelity) => format!("{} ({})", self.enemy(row), fidelity.word().to_lowercase()),
            None => self.enemy(row).to_owned(),
        };
        let table = |title: String, last: Option<String>, row: &dyn Fn(usize) -> Vec<String>| {
            let headings = ["Enemy"].into_iter().chain(steps.iter().chain(&last).map(String::as_str));
            let rows = self.rows().map(|place| [vec![marked(place)], row(place)].concat());
            Table::new(title, &headings.collect::<Vec<_>>(), rows)
        };
        let chances =
            table(format!("The party's chance in %, by {}", axis_name(book, *axis)), Some(self.target()), &|row| {
                self.row(row).iter().map(|point| bare_percent(point.chance())).chain([self.reach(row).1]).collect()
            });
        let plot = |row| Plot {
            title: marked(row),
            steps: steps.clone(),
            chances: self.chances(row),
            compared: self.simple_chances(row),
        };
        let has_simple = self.rows().any(|row| !self.simple_chances(row).is_empty());
        let title = "Played simply means the hardest hit always, and healing only for whoever is nearly down. That is the dashed line.";
        let simply = table(title.to_owned(), None, &|row| {
            self.row(row).iter().map(|point| point.simply.map(bare_percent).unwrap_or_default()).collect()
        });
        let rounds = table("Rounds, on average".to_owned(), None, &|row| {
            self.row(row).iter().map(|point| format!("{:.1}", point.odds.series.mean_rounds())).collect()
        });
        let plots = Chart::Plots(self.rows().map(plot).collect());
        let plots = if has_simple {
            Part::new(simply, plots).headed("Played well, and played simply")
        } else {
            Part::new(Table { title: "Each enemy".to_owned(), ..chances.clone() }, plots)
        };
        let findings = self.flatness().into_iter().chain(self.findings()).collect();
        let teams: Vec<_> = self.rows().flat_map(|row| self.curve.teams(row, self.curve.values.len() - 1)).collect();
        let places = self.rows().map(|row| vec![self.enemy(row).to_owned(), self.whereabouts(row)]);
        let parts = [
            Some(Part::new(chances, Chart::Heat(self.rows().map(|row| self.chances(row)).collect()))),
            Part::of_sentences("What stands out", findings),
            (steps.len() > 1).then_some(plots),
            Some(rounds.into()),
            book.origin.as_ref().map(|_| Table::new("Where each is met", &[], places).into()),
            Fidelity::of(book, &teams).and_then(|it| it.part()),
        ];
        let name = party.name.as_str();
        let party = if *axis == Axis::Level(Side::First) {
            name.to_owned()
        } else {
            team_at_level(name, &book.team(party, None))
        };
        Report {
            title: format!("{}: {party} against {}", book.name, count(self.rows().len(), "enemy", "enemies")),
            settings: self.method(),
            parts: parts.into_iter().flatten().collect(),
        }
    }

    pub fn method(&self) -> String {
        let manners = |side: Side| {
            let mut all: Vec<_> = self.rows().map(|row| manner(self.curve.levels_against(row)[side])).collect();
            all.sort_unstable();
            all.dedup();
            all.join(" or ")
        };
        let premise = self.curve.book.origin.as_ref().map_or(String::new(), |it| format!(" {}", premise(it)));
        format!(
            "The party is played {}, and the enemy {}. Each chance's 95% margin is at most {} points, and covers sampling only. \
             A curve has less practice than a verdict, so a cell can differ from one by a few points more.{premise}",
            manners(Side::First),
            manners(Side::Second),
            self.margin()
        )
    }
}
