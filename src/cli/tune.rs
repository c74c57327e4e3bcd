//! `ironroll tune`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::encounter::{self, Rules};
use super::output::{check_export, merged, method_json};
use super::party_options::{RULEBOOK, SETTINGS, SettingsOptions, classic_levels, levels};
use super::party_tune::Wish;
use super::rulebook::{self, RulebookOptions};
use super::{Failure, Output, melee_tune, party_tune, progress, sources};
use crate::analysis::Method;
use crate::analysis::computer::Level;
use crate::analysis::melee::build::{Aim, Brief, PartyStat, Scope};
use crate::analysis::party::{EvenedLeague, Fixtures, Sampling};
use crate::analysis::tune::{Goal, Suggestion};
use crate::files::sheet::Choices;
use crate::report::melee::Names;
use crate::report::{self, odds as words};
use crate::rules::duel::DuelState;
use crate::rules::melee::Encounter;
use crate::rules::{InputError, Percent, Side};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")), mut_group(RULEBOOK, |group| group.requires("party")))]
pub struct Arguments {
    #[arg(value_name = "FIGHTER", required_unless_present = "rulebook", help = encounter::HELP)]
    fighters: Vec<String>,

    #[command(flatten)]
    house: Rules,

    /// Change only this stat: cr, armor, dice or adds; with --party any of a character's, or a skill for its cost
    /// [default: try each]
    #[arg(long, value_name = "NAME")]
    stat: Option<String>,

    /// Change the first side's stats, or the last group's numbers and ratings [default: second with vs, otherwise first]
    #[arg(long, value_name = "first|second")]
    side: Option<ChangedSide>,

    /// What the target is the chance of
    #[arg(long, value_name = "win|flawless", default_value = "win")]
    goal: Aim,

    /// Change the enemies of this fight, counted from 1 [default: the last]
    #[arg(long, value_name = "N", conflicts_with = "stat")]
    fight: Option<usize>,

    /// Make the enemies afresh from the roster's fighters
    #[arg(long, conflicts_with_all = ["stat", "side"])]
    mix: bool,

    /// The first side's wanted chance of winning, as a percentage
    #[arg(long, value_name = "P", default_value = "50", allow_negative_numbers = true)]
    target: Percent,

    /// The two are teams. With only a spreadsheet, even out all of its teams
    #[arg(long, conflicts_with_all = ["rules", "side", "goal", "fight", "mix"], help_heading = "Teams")]
    party: bool,

    /// Change only this character, who may be on either side
    #[arg(long, value_name = "NAME", requires = "party", help_heading = "Teams")]
    character: Option<String>,

    /// The computer's level on each side [default: tactical, or script for a team that says so]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels, requires = "party", help_heading = "Teams")]
    ai: Option<[Level; 2]>,

    /// Stats and characters to leave alone, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "party", help_heading = "Teams")]
    lock: Vec<String>,

    /// Save the changed team, with the first option applied, or the changed league, as CSV; a changed rulebook as TOML
    #[arg(long, value_name = "FILE", requires = "party", help_heading = "Teams")]
    write: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,

    #[command(flatten)]
    rulebook: RulebookOptions,

    #[command(flatten)]
    choices: Choices,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ChangedSide {
    First,
    Second,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let (teams, file) = (&arguments.fighters[..], arguments.write.as_deref());
    file.map_or(Ok(()), |file| check_export(file, teams.iter().chain(&arguments.rulebook.rulebook)))?;
    if !arguments.party {
        return run_dice_fight(&arguments, output);
    }
    let (stat, character) = (arguments.stat.as_deref(), arguments.character.as_deref());
    let wish = Wish { target: arguments.target.share(), locks: &arguments.lock, stat, character, file };
    let is_league = teams.len() < 2;
    if is_league && (!wish.locks.is_empty() || wish.target != 0.5 || stat.or(character).is_some()) {
        let reason =
            "--lock and --target need two teams, as do --stat and --character. A league is always evened out to 50%";
        return Err(Failure::Input(reason.to_owned()));
    }
    let inputs = || teams.iter().map(String::as_str);
    if arguments.rulebook.is_given() {
        let loaded = arguments.rulebook.load(inputs(), &arguments.choices)?;
        return match is_league {
            true => rulebook::tune::even_out(&loaded, inputs().next(), arguments.ai, file, output),
            false => rulebook::tune::make_fair(&loaded, teams, arguments.ai, &wish, output),
        };
    }
    let sampling = Sampling { levels: classic_levels(arguments.ai, Level::Tactical)?, ..Sampling::VERDICT };
    let settings = arguments.settings.get();
    if let [sheet] = teams {
        party_tune::check_league_levels(sampling.levels)?;
        let read = sources::league(Path::new(sheet), &arguments.choices, 2..=EvenedLeague::MOST_TEAMS)?;
        return party_tune::even_out(
            &Fixtures::new(read.teams, settings, sampling.levels),
            file,
            output.naming(&read.unused_stats),
        );
    }
    let read = sources::teams(teams, &arguments.choices)?;
    party_tune::make_fair(read.teams, settings, sampling.without_hard(), &wish, output.naming(&read.unused_stats))
}

fn dice_stat(text: &str) -> Result<PartyStat, InputError> {
    clap::ValueEnum::from_str(text, true).map_err(|_| InputError::new("A stat", "one of cr, armor, dice, adds", text))
}

fn run_dice_fight(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let stat = arguments.stat.as_deref().map(dice_stat).transpose().map_err(|error| Failure::at("--stat", error))?;
    let encounter = encounter::read(&arguments.fighters, &arguments.house)?;
    let fights = encounter.enemies().len();
    let fight = arguments.fight.unwrap_or(fights);
    if !(1..=fights).contains(&fight) {
        return Err(Failure::at(
            "--fight",
            InputError::new("The fight", format!("from 1 to {fights}"), &fight.to_string()),
        ));
    }
    let is_about_first = arguments.fighters.len() == 2 || stat.is_some();
    let scope = match arguments.side.unwrap_or(if is_about_first { ChangedSide::First } else { ChangedSide::Second }) {
        _ if arguments.mix => Scope::mixes(sources::saved_roster()?.with_built_in(), &encounter),
        ChangedSide::First => Scope::Party(stat.map_or(PartyStat::ALL.to_vec(), |stat| vec![stat])),
        ChangedSide::Second if stat.is_some() => {
            return Err(Failure::at("--stat", "it is a stat of the first side, so it cannot go with --side second"));
        }
        ChangedSide::Second => Scope::Enemies,
    };
    let target = arguments.target.share();
    match (DuelState::of_melee(&encounter.start()).filter(|_| arguments.fighters.len() == 2), &scope) {
        (Some(duel), Scope::Party(stats)) => {
            let tunable: Vec<_> = stats.iter().filter_map(|stat| stat.of_a_duellist()).collect();
            if tunable.is_empty() {
                return Err(Failure::at(
                    "--stat adds",
                    "the first fighter has no fixed adds. Give it dice such as 4d6+15",
                ));
            }
            run_duel(
                &Goal { fighters: duel.fighters, rules: duel.rules, target, tunable },
                &encounter,
                arguments.target,
                output,
            )
        }
        _ => melee_tune::run(&Brief { encounter, aim: arguments.goal, target, scope, fight: fight - 1 }, output),
    }
}

fn run_duel(goal: &Goal, encounter: &Encounter, target: Percent, output: Output) -> Result<(), Failure> {
    let advice = progress::with_bar(|progress| goal.advise(progress))?;
    let mut options: Vec<_> =
        advice.sweeps.iter().flat_map(|sweep| sweep.best.iter().map(|it| (sweep.stat, it))).collect();
    options.sort_by_key(|(_, it)| goal.rank(it));

    let to_json = || {
        let with_odds =
            |fields, it: &Suggestion| merged(merged(fields, json!({"first": it.odds.first})), method_json(&it.odds));
        let options: Vec<_> = options
            .iter()
            .map(|&(stat, it)| with_odds(json!({"stat": stat, "value": stat.of(it.stats)}), it))
            .collect();
        let combinations: Vec<_> = advice.combinations.iter().map(|it| with_odds(json!(it.stats), it)).collect();
        json!({"options": options, "combinations": combinations})
    };
    output.print(to_json, |out| {
        let row = |it: &Suggestion| {
            let method = if it.odds.method == Method::Exact { None } else { Some(words::method(&it.odds)) };
            [format!("  {}", words::change(goal.fighters[Side::First], it.stats)), words::win(&it.odds, Side::First)]
                .into_iter()
                .chain(method)
                .collect::<Vec<_>>()
        };
        let names = Names::of(encounter).sides();
        writeln!(
            out,
            "Changes to {} for a chance of {} against {}, closest first, with {0}'s chance",
            names[0], target, names[1]
        )?;
        let mut rows: Vec<_> = options.iter().map(|(_, it)| row(it)).collect();
        rows.dedup();
        report::write_table(out, &rows)?;
        for shortfall in advice.sweeps.iter().filter_map(|sweep| words::shortfall(goal, sweep)) {
            writeln!(out, "{shortfall}")?;
        }
        if !advice.combinations.is_empty() {
            writeln!(out, "\nChanging several stats, smallest change first")?;
        }
        report::write_table(out, &advice.combinations.iter().map(row).collect::<Vec<_>>())
    })
}
