//! `ironroll tune --party`: for one team against another, or for a whole league.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::output::{merged, write_export};
use super::party_odds::odds_json;
use super::party_options::number_json;
use super::{Failure, Output, progress, tell};
use crate::analysis::Chance;
use crate::analysis::computer::Level;
use crate::analysis::party::{
    Change, Entrant, EvenedLeague, Fixtures, Locks, PartyOdds, Remedy, Sampling, Scalable, TeamGoal, TeamStat, reaches,
};
use crate::files::roster::key;
use crate::files::sheet::Export;
use crate::report::{self, party_lab as words, some_names};
use crate::rules::Side;
use crate::rules::party::{BattleSettings, Team};
use crate::rules::rulebook::catalogue::unknown;

/// What is asked of two teams.
pub struct Wish<'a> {
    /// The first side's score.
    pub target: f64,
    pub locks: &'a [String],
    /// The only stat, and the only character, to change.
    pub stat: Option<&'a str>,
    pub character: Option<&'a str>,
    pub file: Option<&'a Path>,
}

/// One remedy, ready to print.
pub struct Offer {
    pub text: String,
    pub changes: Vec<Value>,
    pub odds: PartyOdds,
}

/// The answer to a [`Wish`], under any rules.
pub struct Advice {
    pub teams: [String; 2],
    /// The one that is changed.
    pub side: Side,
    pub target: f64,
    pub offers: Vec<Offer>,
}

impl Advice {
    pub fn json(&self) -> Value {
        let option = |Offer { text, changes, odds }: &Offer| {
            let (score, reaches_target) = (odds.series.score(Side::First), reaches(odds, self.target));
            merged(
                json!({"changes": changes, "text": text, "score": score, "reaches_target": reaches_target}),
                odds_json(odds),
            )
        };
        json!({"options": self.offers.iter().map(option).collect::<Value>()})
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = self.offers.iter().map(|offer| (offer.text.clone(), offer.odds));
        words::offers_table(&self.teams, self.side, self.target, rows).write(out)?;
        let Some(first) = self.offers.first() else { return Ok(()) };
        match first.odds.series.stall().filter(|_| first.changes.is_empty()) {
            Some(stall) => writeln!(out, "{} Mend that first, and ask again.", report::party::stall(stall))?,
            None if self.offers.iter().any(|offer| reaches(&offer.odds, self.target)) => {}
            None => {
                writeln!(out, "No change to what is unlocked came within 3 points of the target. This came nearest.")?
            }
        }
        writeln!(out, "Each was checked on fresh battles, with {}.", words::levels(first.odds.sampling))
    }
}

/// The places of the characters with this name.
fn called(team: &Team, name: &str) -> Vec<usize> {
    (0..team.characters.len()).filter(|&index| key(team.characters[index].name.as_str()) == key(name)).collect()
}

/// All that `--lock`, `--stat` and `--character` keep from changing.
fn locks(wish: &Wish, team: &Team) -> Result<Locks, Failure> {
    let mut locks = Locks::default();
    if let Some(stat) = wish.stat {
        let stat: TeamStat = stat.parse().map_err(|error| Failure::at("--stat", error))?;
        locks.stats = TeamStat::ALL.map(|other| other != stat);
    }
    if let Some(name) = wish.character {
        locks.characters = std::array::from_fn(|index| !called(team, name).contains(&index));
    }
    for word in wish.locks {
        match (word.parse::<TeamStat>(), called(team, word)) {
            (Ok(stat), _) => locks.stats[stat as usize] = true,
            (Err(error), named) if named.is_empty() => {
                let characters = some_names(team.characters.iter().map(|character| &character.name));
                return Err(Failure::at("--lock", format_args!("{error}. It may also be a character: {characters}")));
            }
            (Err(_), named) => named.into_iter().for_each(|index| locks.characters[index] = true),
        }
    }
    Ok(locks)
}

fn changes_json(before: &Team, after: &Team) -> Vec<Value> {
    let entry = |Change { character: index, field, attack, from, to }| {
        let character = &before.characters[index];
        let change = json!({"team": before.name, "character": character.name, "index": index, "stat": field, "from": number_json(from), "to": number_json(to)});
        merged(change, attack.map(|attack: usize| json!({"attack": character.attacks[attack].name})).into())
    };
    Change::between(before, after).into_iter().map(entry).collect()
}

fn save(file: Option<&Path>, teams: &[Team]) -> Result<(), Failure> {
    let Some(file) = file else { return Ok(()) };
    write_export(file, &Export::teams(teams))?;
    tell(format_args!("Wrote {}.", file.display()));
    Ok(())
}

pub fn make_fair(
    teams: [Team; 2],
    settings: BattleSettings,
    sampling: Sampling,
    wish: &Wish,
    output: Output,
) -> Result<(), Failure> {
    let side_of = |name: &str| {
        let everyone = teams.iter().flat_map(|team| team.characters.iter()).map(|character| character.name.as_str());
        let side = Side::BOTH.into_iter().find(|&side| !called(&teams[side], name).is_empty());
        side.ok_or_else(|| Failure::at("--character", unknown("character in these teams called", name, everyone)))
    };
    let side = wish.character.map_or(Ok(Side::First), side_of)?;
    let goal = TeamGoal { locks: locks(wish, &teams[side])?, teams, side, settings, target: wish.target, sampling };
    let remedies = progress::with_bar(|progress| goal.advise(progress))?;
    let team = &goal.teams[side];
    let offer = |remedy: &Remedy| Offer {
        text: words::adjustments(&remedy.adjustments, team, &remedy.team),
        changes: changes_json(team, &remedy.team),
        odds: remedy.odds,
    };
    let advice = Advice {
        teams: report::party::team_names(&goal.teams),
        side,
        target: goal.target,
        offers: remedies.iter().map(offer).collect(),
    };
    output.print(|| advice.json(), |out| advice.write(out))?;
    save(wish.file, std::slice::from_ref(remedies.first().map_or(team, |remedy| &remedy.team)))
}

pub fn check_league_levels([first, second]: [Level; 2]) -> Result<(), Failure> {
    if first != second || first == Level::Hard {
        return Err(Failure::at("--ai", "a league is evened out with one level for all, and hard would take days"));
    }
    Ok(())
}

pub fn evened_json<T: Scalable>(evened: &EvenedLeague<T>, changes: Vec<Value>) -> Value {
    json!({
        "names": evened.fixtures.teams.iter().map(Entrant::name).collect::<Vec<_>>(),
        "before": Chance::shares(&evened.before.totals()),
        "after": Chance::shares(&evened.after.totals()),
        "margin": evened.after.margin(),
        "options": [{"changes": changes, "totals": Chance::shares(&evened.after.totals()), "reaches_target": evened.is_even()}],
    })
}

pub fn even_out(fixtures: &Fixtures, file: Option<&Path>, output: Output) -> Result<(), Failure> {
    let evened = progress::with_bar(|progress| EvenedLeague::of(fixtures, progress))?;
    let pairs = fixtures.teams.iter().zip(evened.fixtures.teams.iter());
    let changes = pairs.flat_map(|(before, after)| changes_json(before, after)).collect();
    output.print(
        || evened_json(&evened, changes),
        |out| {
            words::evened_table(fixtures, &evened).write(out)?;
            writeln!(out, "{}", words::league_method(&evened.fixtures, &evened.after))
        },
    )?;
    save(file, &evened.fixtures.teams)
}
