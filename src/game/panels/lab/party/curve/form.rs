//! What a curve is of: the party, its enemies, and the number that it goes along.

use std::collections::BTreeSet;

use crate::analysis::computer::Level;
use crate::analysis::rulebook::{Axis, CurveOf, Number, levels_between, steps_between};
use crate::game::panels::fields::TextField;
use crate::game::panels::lab::party::league::matching;
use crate::game::panels::lab::party::rulebook::LabRules;
use crate::game::panels::lab::party::wish::Wish;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::count;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::{axis_name, number};
use crate::rules::grouped;
use crate::rules::rulebook::{ByLevel, LEVEL, LineUp, MOST_IN_A_POOL, MOST_LEVEL, Rulebook, Selection};

const MOST_ENEMIES: usize = 40;
/// A longer run of levels is played in a dozen steps.
const MOST_LEVELS: f64 = 16.0;
const PARTY_LEVEL: Axis = Axis::Level(Side::First);

#[derive(Default)]
pub struct CurveForm {
    /// By name, so that it outlasts changes to the rulebook.
    axis: Option<String>,
    /// As typed. Without them they are the usual ones for the axis.
    ends: Option<[String; 2]>,
    search: String,
    /// How many enemies pass the search.
    matching: usize,
    /// How many of those come before the first that is shown.
    first: usize,
    /// In a converted rulebook: how many enemies the game never uses, and whether they are shown.
    unused: usize,
    shows_unused: bool,
    /// The name of the rulebook that all this is for.
    book: String,
}

/// The teams that play by script, or failing those all others, and then whoever is in no team.
///
/// A team that the party was picked from is no enemy. If it is the only one, its other members are.
fn all_enemies(Selection { book, line_ups: [party, picked] }: &Selection) -> Vec<LineUp> {
    let is_picked = book.team_names.find(party.name.as_str()).is_none();
    let is_source = |team: &LineUp| is_picked && party.members.iter().all(|it| team.members.contains(it));
    let others = || book.teams.iter().filter(|team| team.name != party.name && !is_source(team));
    if book.origin.is_some() && others().any(|team| team.plays_by_script) {
        let is_own = picked.team.is_none().then(|| picked.clone());
        return is_own.into_iter().chain(others().filter(|team| team.plays_by_script).cloned()).collect();
    }
    let rest_are_enemies = others().next().is_none();
    let has_scripts = others().any(|team| team.plays_by_script);
    let teams = book.teams.iter().filter(|_| !rest_are_enemies);
    let in_teams: BTreeSet<_> = teams.chain([party]).flat_map(|team| &team.members).collect();
    let alone = (0..book.characters.len()).filter(|it| !in_teams.contains(it)).map(|it| book.alone(it));
    let mut enemies: Vec<_> = others().filter(|it| it.plays_by_script || !has_scripts).cloned().chain(alone).collect();
    match enemies.iter_mut().find(|enemy| enemy.name == picked.name) {
        Some(listed) => listed.clone_from(picked),
        None => enemies.insert(0, picked.clone()),
    }
    enemies
}

/// Every axis that these teams have, with its name. The second team's come first.
fn axes(selection: &Selection, enemies: &[LineUp]) -> Vec<(String, Axis)> {
    let (book, [party, picked]) = (&selection.book, &selection.line_ups);
    let (mut axes, mut seen, mut costs) = (Side::BOTH.map(Axis::Level).to_vec(), BTreeSet::new(), BTreeSet::new());
    for line_up in [picked, party].into_iter().chain(enemies) {
        for member in line_up.members.iter().filter(|&&it| seen.insert(it)).map(|&it| book.member(it, line_up.level)) {
            let stats = (0..book.stats.len())
                .filter(|&stat| stat != LEVEL && member.stats[stat] != 0.0 && Number::Stat(stat).can_change(book));
            axes.extend(
                stats.map(|stat| Axis::Number { character: Some(member.character), number: Number::Stat(stat) }),
            );
            costs.extend(Number::costs_of(&member));
        }
    }
    axes.extend(costs.into_iter().map(|number| Axis::Number { character: None, number }));
    axes.into_iter().map(|axis| (capitalised(&axis_name(book, axis)), axis)).collect()
}

/// All that follows from the form but its ends.
struct Basis {
    axis: Axis,
    enemies: Vec<LineUp>,
    ends: [String; 2],
}

impl CurveForm {
    fn enemies(&mut self, selection: &Selection) -> Vec<LineUp> {
        let (book, mut all) = (&selection.book, all_enemies(selection));
        if self.book != book.name {
            *self = Self { book: book.name.clone(), ..Self::default() };
        }
        let is_unused = |enemy: &LineUp| enemy.team.is_some() && book.places_of(enemy).is_empty();
        let has_places = all.iter().any(|enemy| !book.places_of(enemy).is_empty());
        self.unused = all.iter().filter(|it| has_places && is_unused(it)).count();
        all.retain(|it| self.shows_unused || !has_places || !is_unused(it));
        if all.len() <= MOST_ENEMIES {
            self.search.clear();
        }
        // A search finds where an enemy is met, too.
        let describe = |it: &LineUp| format!("{} {} {}", it.name, book.key_of(it), book.places_of(it).join(" "));
        let texts: Vec<_> =
            all.iter().map(|it| if self.search.is_empty() { String::new() } else { describe(it) }).collect();
        let places = matching(texts.iter().map(String::as_str), &self.search);
        self.matching = places.len();
        self.first = if self.first < places.len() { self.first } else { 0 };
        places.into_iter().skip(self.first).take(MOST_ENEMIES).map(|place| all[place].clone()).collect()
    }

    fn basis(&mut self, selection: &Selection) -> Basis {
        let (book, party, mut enemies) = (&selection.book, &selection.line_ups[Side::First], self.enemies(selection));
        let named = |name: &String| axes(selection, &enemies).into_iter().find(|(it, _)| it == name);
        let axis = self.axis.as_ref().and_then(named).map(|(_, axis)| axis);
        if self.axis.is_some() && axis.is_none() {
            (self.axis, self.ends) = (None, None);
        }
        let axis = axis.unwrap_or(PARTY_LEVEL);
        let value_in = |line_up: &LineUp| book.team(line_up, None).members.iter().find_map(|it| axis.number_of(it));
        let usual_ends = if let Axis::Level(side) = axis {
            let level = selection.teams()[side].members.first().map_or(1.0, |member| member.stats[LEVEL].round());
            match top_level(book, &selection.line_ups[side]).filter(|_| book.origin.is_some()) {
                // A project does not say at which level a troop is met.
                Some(top) => [1.0, top],
                None if level <= 8.0 => [1.0, 10.0],
                None => [level - 5.0, (level + 4.0).min(MOST_LEVEL.into())],
            }
        } else {
            // An enemy's number changes only the fights that it is in.
            if value_in(party).is_none() {
                enemies.retain(|enemy| value_in(enemy).is_some());
            }
            let now = [party].into_iter().chain(&enemies).find_map(value_in).unwrap_or(0.0);
            let reach = if now.fract() == 0.0 { (now.abs() / 2.0).ceil() } else { now.abs() / 2.0 };
            [now - reach, now + reach]
        };
        Basis { axis, enemies, ends: self.ends.clone().unwrap_or(usual_ends.map(number)) }
    }

    pub fn question(&mut self, selection: &Selection, levels: [Option<Level>; 2]) -> Result<CurveOf, String> {
        let (Basis { axis, enemies, ends }, book) = (self.basis(selection), &selection.book);
        let [low, high] = [read(axis, &ends[0])?, read(axis, &ends[1])?];
        if low > high {
            return Err(format!("The lower end comes first, and {} is more than {}", number(low), number(high)));
        } else if enemies.is_empty() && self.search.is_empty() {
            return Err("There is no enemy to fight".to_owned());
        }
        let mut values = match axis {
            Axis::Level(_) if high - low < MOST_LEVELS => (low as u32..=high as u32).map(f64::from).collect(),
            Axis::Level(_) => levels_between(low, high),
            Axis::Number { .. } => steps_between(low, high),
        };
        if let Axis::Number { number, .. } = axis {
            let settled = |value: f64| match number {
                Number::Stat(stat) => book.stats[stat].settle(value),
                Number::Cost { .. } => value.round().max(0.0),
            };
            values = values.into_iter().map(settled).collect();
            values.dedup();
        }
        Ok(CurveOf {
            book: book.clone(),
            party: selection.line_ups[Side::First].clone(),
            enemies,
            axis,
            values,
            levels,
        })
    }

    pub fn fields(&mut self, ui: &mut Ui, selection: &Selection, rules: &mut LabRules, wish: &mut Wish) {
        let Basis { axis, mut ends, .. } = self.basis(selection);
        rules.team_menu(ui, Side::First, if is_narrow(ui) { 124.0 } else { 180.0 });
        if axis != PARTY_LEVEL {
            rules.level_field(ui, Side::First);
        }
        let word = |ui: &mut Ui, word: &str| _ = ui.label(RichText::new(word).color(palette::MUTED));
        word(ui, "by");
        let name = capitalised(&axis_name(&selection.book, axis));
        let opener = menu_button(ui, "The curve goes along", &name, if is_narrow(ui) { 180.0 } else { 230.0 });
        let picked = name_menu::popup(&opener, |ui| {
            let axes = axes(selection, &self.enemies(selection));
            let group = Group::new("", axes.iter().map(|(name, _)| name.as_str())).ticked(|it| it == name);
            name_menu::list(ui, &[group]).inspect(|_| ui.close())
        });

        let before = ends.clone();
        for ((label, name), text) in [("from", "Lower end"), ("to", "Upper end")].into_iter().zip(&mut ends) {
            word(ui, label);
            TextField::new(name).bold().centred().flagged(read(axis, text).is_err()).show(ui, text, 54.0);
        }
        if let Some((_, name)) = picked {
            (self.axis, self.ends) = (Some(name), None);
        } else if ends != before {
            self.ends = Some(ends);
        }
        ui.add_space(gap::WIDE);
        word(ui, "Target %");
        let is_bad = wish.target(selection).is_none();
        wish.edit_target(selection, |text| {
            let field = TextField::new("Target chance").bold().centred().flagged(is_bad).show(ui, text, 46.0);
            field.on_hover_text("The chance that the party is meant to have.");
        });
    }

    /// Which enemies and which levels are shown, where there are more than fit. `step` is that of the chosen cell.
    pub fn narrowing(&mut self, ui: &mut Ui, curve: &CurveOf, step: usize) {
        let (values, has_pages) = (&curve.values, self.matching > MOST_ENEMIES || !self.search.is_empty());
        let around = [step.saturating_sub(1), (step + 1).min(values.len() - 1)].map(|step| values[step]);
        let can_zoom =
            matches!(curve.axis, Axis::Level(_)) && values.array_windows().any(|[one, next]| next - one > 1.0);
        let can_widen = self.ends.is_some() && !can_zoom && curve.axis == PARTY_LEVEL && curve.book.origin.is_some();
        if has_pages {
            ui.horizontal(|ui| self.pages(ui));
        }
        if !(can_zoom || can_widen || self.unused > 0) {
            return;
        }
        row_from_right(ui, |ui| {
            // A stretch of fewer than ten levels is filled up to that.
            let low = around[0].min(around[1] - 9.0).max(values[0]);
            let ends = [low, around[1].max(low + 9.0).min(values[values.len() - 1])].map(number);
            let zoom = format!("Zoom to levels {} to {}", ends[0], ends[1]);
            if can_zoom && link(ui, &zoom, &zoom).clicked() {
                self.ends = Some(ends);
            } else if can_widen && link(ui, "All levels", "All levels").clicked() {
                self.ends = None;
            }
            if self.unused > 0 {
                let label = format!("Also {} that no map uses", count(self.unused, "troop", "troops"));
                from_left(ui, |ui| switch(ui, &mut self.shows_unused, &label));
            }
        });
    }

    fn pages(&mut self, ui: &mut Ui) {
        if TextField::new("Names containing").hint("Names containing…").show(ui, &mut self.search, 160.0).changed() {
            self.first = 0;
        }
        let last = self.matching.min(self.first + MOST_ENEMIES);
        if enabled(ui, self.first > 0, |ui| icon_button(ui, icon::CARET_LEFT, "Earlier enemies")).clicked() {
            self.first = self.first.saturating_sub(MOST_ENEMIES);
        }
        note(ui, format!("{} to {last} of {}", last.min(self.first + 1), grouped(self.matching as u64)));
        if enabled(ui, last < self.matching, |ui| icon_button(ui, icon::CARET_RIGHT, "Later enemies")).clicked() {
            self.first = last;
        }
    }
}

/// The level at which the last of a team's lists by level ends.
fn top_level(book: &Rulebook, line_up: &LineUp) -> Option<f64> {
    let stats = line_up.members.iter().flat_map(|&member| book.lineage(member)).flat_map(|it| &it.stats);
    let lengths =
        stats.filter_map(|(_, value)| if let ByLevel::List(values) = value { Some(values.len()) } else { None });
    lengths.max().filter(|&top| top > 1).map(|top| (top as f64).min(MOST_LEVEL.into()))
}

fn read(axis: Axis, text: &str) -> Result<f64, String> {
    let value = text.trim().replace('−', "-").parse::<f64>().ok();
    if let Axis::Level(_) = axis {
        let level = value.filter(|it| it.fract() == 0.0 && (0.0..=MOST_LEVEL.into()).contains(it));
        level.ok_or_else(|| format!("A level must be a whole number from 0 to {}, not {text:?}", grouped(MOST_LEVEL)))
    } else {
        let most = grouped(MOST_IN_A_POOL as u64);
        value
            .filter(|it| it.abs() <= MOST_IN_A_POOL)
            .ok_or_else(|| format!("An end must be a number up to {most}, not {text:?}"))
    }
}
