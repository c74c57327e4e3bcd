//! `ironroll tournament`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::encounter::Rules;
use super::output::{export_format, write_export};
use super::party_options::{SETTINGS, SettingsOptions};
use super::{Failure, Output, progress, spreadsheet};
use crate::analysis::tournament::{self, MatchOdds};
use crate::analysis::{Cancelled, Progress};
use crate::files::roster::Roster;
use crate::files::sheet::{Choices, Export};
use crate::report::tournament as words;
use crate::rules::Seed;
use crate::rules::party::Team;
use crate::rules::tournament::{Entrants, Field, Match, Tournament};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")))]
pub struct Arguments {
    /// A spreadsheet of 2 to 64 fighters, or with --party of teams or single characters, best seed first
    file: PathBuf,

    #[command(flatten)]
    house: Rules,

    /// Seed the entrants at random
    #[arg(long)]
    shuffle: bool,

    /// Seed the entrants by their mean chance against the others
    #[arg(long, conflicts_with = "shuffle")]
    by_strength: bool,

    /// The same seed gives the same tournament [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Also save the results, as XLSX if the name ends in .xlsx and otherwise as CSV
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,

    #[command(flatten)]
    choices: Choices,

    /// Enter the file's teams, or its single characters, with tactical playing them all
    #[arg(long, conflicts_with = "rules", help_heading = "Teams")]
    party: bool,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.write.as_deref().map(export_format).transpose()?;
    let field = read_field(&arguments)?;
    let seed = arguments.seed.unwrap_or_else(Seed::random);
    let odds = progress::with_bar(|progress| MatchOdds::of(&field, progress))?;
    let order = match (arguments.shuffle, arguments.by_strength) {
        (true, _) => field.random_order(seed),
        (_, true) => odds.by_strength(),
        _ => (0..field.len()).collect(),
    };
    let (drawn, odds) = (Tournament::new(field.reordered(&order), seed), odds.reordered(&order));
    let played = progress::with_bar(|progress| play(drawn.clone(), progress))?;
    if let Some(file) = &arguments.write {
        write_export(file, &Export::tables(&words::tables(&played, Some(&odds))))?;
    }
    output.print(|| to_json(&drawn, &played, &odds), |out| words::write_all(out, &played, &odds))
}

fn read_field(arguments: &Arguments) -> Result<Field, Failure> {
    let Roster { fighters, mut teams, characters, .. } = spreadsheet::read(&arguments.file, &arguments.choices)?.roster;
    teams.extend(characters.into_iter().map(Team::of_one));
    let advice = match (arguments.party, fighters.len(), teams.len()) {
        (false, 0, 1..) => ". The file has no fighters: for teams or characters, add --party",
        (true, 1.., 0) => ". The file has only fighters: leave out --party",
        (true, _, 1) => ". To enter a team's characters one by one, add --kind characters",
        _ => "",
    };
    let entrants = if arguments.party {
        Entrants::Teams(teams, arguments.settings.get())
    } else {
        Entrants::Fighters(fighters, arguments.house.get())
    };
    Field::new(entrants).map_err(|error| Failure::at(arguments.file.display(), format_args!("{error}{advice}")))
}

fn play(mut tournament: Tournament, progress: &Progress) -> Result<Tournament, Cancelled> {
    progress.expect(tournament.field().len() as u64 - 1);
    while let Some(fixture) = tournament.next_fixture() {
        tournament.record(tournament::fight(tournament.field(), fixture, &[], progress)?);
        progress.advance((fixture.earlier_draws == 0).into());
    }
    Ok(tournament)
}

fn to_json(drawn: &Tournament, played: &Tournament, odds: &MatchOdds) -> Value {
    let name = |entrant| played.field().name(entrant);
    let chances = odds.title_chances(drawn).into_iter().enumerate();
    let entrants = chances.map(|(entrant, chance)| json!({"name": name(entrant), "champion": chance.share()}));
    let match_json = |result: Match| {
        let battles = result
            .bouts
            .iter()
            .map(|(fixture, bout)| json!({"seed": fixture.seed, "outcome": bout.outcome, "rounds": bout.rounds}));
        json!({
            "round": played.bracket().round_of(result.spot) + 1,
            "names": result.pair.map(name),
            "seeds": result.pair.map(|entrant| entrant + 1),
            "winner": name(result.winner()),
            "through": result.side,
            "chance": odds.of_result(result),
            "upset": odds.is_upset(result),
            "battles": battles.collect::<Vec<_>>(),
        })
    };
    json!({
        "entrants": entrants.collect::<Vec<_>>(),
        "matches": played.matches().map(match_json).collect::<Vec<_>>(),
        "champion": played.bracket().champion().map(name),
        "method": if odds.margin().is_some() { "simulated" } else { "exact" },
        "margin": odds.margin().unwrap_or(0.0),
        "seed": played.seed(),
    })
}
