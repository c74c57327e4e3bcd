//! The formulas that suit a sheet, each with what it makes of two of the rows.

use super::{Destination, SheetBook, attack, without_classic_defaults};
use crate::analysis::rulebook::StrikeOdds;
use crate::files::rulebook::tables::is_taken_in_a_character;
use crate::files::rulebook::usual::UsualFormula;
use crate::files::sheet::{Choices, DamageRule, Role, SheetNames, Spreadsheet, StatTable};
use crate::rules::rulebook::formula::{Mention, mentions};
use crate::rules::rulebook::{Matchup, PackedSlot, Rulebook};
use crate::rules::{Name, Side};

pub struct Offer {
    /// None, unless the sheet has attack and defence.
    pub usual: Vec<OfferedFormula>,
    /// Of the formula that was typed.
    pub own_example: Option<StrikeOdds>,
    /// Who strikes whom in the examples.
    pub pair: Option<[Name; 2]>,
    /// What a formula can read after `a.` and `b.`.
    pub stats: Vec<String>,
    /// Where "my own" starts, unless a usual formula is chosen.
    pub plainest: String,
}

pub struct OfferedFormula {
    pub name: &'static str,
    /// In the sheet's own headings.
    pub summary: String,
    /// On one line and in the sheet's own stats, to be changed into one's own.
    pub as_typed: String,
    pub example: Option<StrikeOdds>,
}

impl Offer {
    /// `None` if the sheet lacks names or health.
    pub fn of(sheet: &Spreadsheet, choices: &Choices) -> Option<Self> {
        const SAMPLE: usize = 40;
        let choices = without_classic_defaults(choices);
        let mut tables = sheet.stat_tables(&choices).ok()?;
        tables.truncate(SAMPLE);
        tables.iter_mut().for_each(|table| table.truncate(SAMPLE));
        let mut pair = None;
        let mut example = |rule: &DamageRule| {
            let SheetBook { book, .. } = Destination::default().convert(&tables, None, Some(rule)).ok()?;
            let book = book.ok()?;
            let teams = example_pair(&book, &tables)?.map(|character| book.team(&book.alone(character), None));
            pair = Some(teams.each_ref().map(|team| team.name().clone()));
            let matchup = Matchup::new(&book, teams).ok()?;
            let [actor, target] = Side::BOTH.map(|side| PackedSlot::new(side, 0));
            Some(StrikeOdds::quickly(&matchup, matchup.moves(actor).first()?, target))
        };
        let power = attack::power(&tables);
        let offered = |usual: &'static UsualFormula| {
            let (text, summary) = attack::adapted(usual, &tables)?;
            let example = example(&DamageRule::Usual(usual.name.clone()));
            Some(OfferedFormula { name: &usual.name, summary, as_typed: as_typed(&text, power.as_ref()?), example })
        };
        let usual: Vec<_> = UsualFormula::all().iter().filter_map(offered).collect();
        let own_example = choices.damage.as_ref().filter(|rule| matches!(rule, DamageRule::Own(_))).and_then(example);

        let (mut names, wanted) = (SheetNames::default(), attack::wanted_stats(&tables, choices.damage.as_ref()));
        tables.iter().for_each(|table| table.declare(&wanted, &mut names));
        let stats = names.stats.iter().chain(names.aliases.keys().map(String::as_str));
        let stats = stats.filter(|name| !is_taken_in_a_character(name)).map(str::to_owned).collect();
        let plainest = usual.first().map(|it| it.as_typed.clone()).or(power).unwrap_or_default();
        Some(Self { usual, own_example, pair, stats, plainest })
    }
}

/// The first row, and the first of another team that has some defence, since without any the formulas look alike.
fn example_pair(book: &Rulebook, tables: &[StatTable]) -> Option<[usize; 2]> {
    let defence = tables.iter().find_map(|table| book.names.stats.find(&table.role(Role::Defence)?.1));
    let is_ally = |it: usize| it == 0 || book.teams.len() > 1 && book.teams[0].members.contains(&it);
    let is_bare = |it: usize| defence.is_some_and(|stat| book.member(it, None).stats[stat] == 0.0);
    Some([0, (0..book.characters.len()).min_by_key(|&it| (is_ally(it), is_bare(it)))?])
}

/// The chart is applied to a typed formula anyway, so `type` is left out.
fn as_typed(text: &str, power: &str) -> String {
    let mut text = text.replace(" * type", "").replace('\n', "; ");
    for (_, span) in mentions(&text.clone()).into_iter().rev().filter(|(mention, _)| *mention == Mention::Word) {
        if text[span.clone()] == *"power" {
            text.replace_range(span, power);
        }
    }
    text.strip_prefix("amount = ").unwrap_or(&text).to_owned()
}
