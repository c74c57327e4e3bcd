//! `ironroll tournament`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::encounter::Rules;
use super::output::{check_export, merged, write_export};
use super::party_options::{RULEBOOK, SETTINGS, SettingsOptions, levels};
use super::rulebook::{RulebookOptions, leagues};
use super::spreadsheet::Contents;
use super::{Failure, Output, progress, spreadsheet};
use crate::analysis::computer::Level;
use crate::analysis::tactics::Practice;
use crate::analysis::tournament::{self, MatchOdds};
use crate::analysis::{Cancelled, Progress};
use crate::files::roster::Roster;
use crate::files::sheet::{Choices, Export};
use crate::report::rulebook::fidelity;
use crate::report::tournament as words;
use crate::rules::party::Team;
use crate::rules::tournament::{Bout, Entrants, Field, Fixture, Match, Tournament, random_order, reordered};
use crate::rules::{Name, Seed};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")), mut_group(RULEBOOK, |group| group.requires("party")))]
pub struct Arguments {
    /// A spreadsheet of 2 to 64 fighters, or with --party of teams or single characters, best seed first
    /// [default: a rulebook's own teams]
    #[arg(required_unless_present = "rulebook")]
    file: Option<PathBuf>,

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

    /// Under a rulebook, the computer's level for every team [default: tactical, or script for a team that says so]
    #[arg(long, value_name = "LEVEL", value_parser = levels, requires = RULEBOOK)]
    ai: Option<[Level; 2]>,

    #[command(flatten)]
    rulebook: RulebookOptions,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let inputs = arguments.file.as_deref().into_iter().chain(arguments.rulebook.rulebook.as_deref().map(Path::new));
    arguments.write.as_deref().map_or(Ok(()), |results| check_export(results, inputs))?;
    if arguments.rulebook.is_given() {
        return run_under_rulebook(&arguments, output);
    }
    let file = arguments.file.clone().unwrap_or_default();
    let sheet = spreadsheet::read(&file, &arguments.choices)?;
    let unused_stats = if arguments.party { sheet.unused_stats.clone() } else { Vec::new() };
    let (field, players) = read_field(&arguments, &file, sheet)?;
    let (seed, order, odds) = draw(&arguments, field.len(), |progress| MatchOdds::of(&field, progress))?;
    let field = field.reordered(&order);
    let fight = |fixture, progress: &Progress| tournament::fight(&field, fixture, &[], progress);
    let names = (0..field.len()).map(|entrant| field.name(entrant).clone()).collect();
    let played = Played::new(names, reordered(&players, &order), seed, odds, fight, None, &arguments)?;
    output.naming(&unused_stats).print(|| played.json(), |out| played.write(out, &words::rules(&field)))
}

fn run_under_rulebook(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    if arguments.ai.is_some_and(|[first, second]| first != second) {
        return Err(Failure::at("--ai", "a tournament has one level for every team"));
    }
    let file = arguments.file.as_deref().map(Path::to_string_lossy);
    let loaded = arguments.rulebook.load(file.as_deref(), &arguments.choices)?;
    let mut fixtures = leagues::fixtures(&loaded, file.as_deref(), arguments.ai, 2..=Field::MOST)?;
    // The odds are those of the battles that will be fought.
    fixtures.sampling.practice = Practice::Full;
    let (seed, order, odds) =
        draw(arguments, fixtures.teams.len(), |progress| MatchOdds::of_teams(&fixtures, progress))?;
    let names: Vec<_> = reordered(&fixtures.teams, &order).iter().map(|team| team.name().clone()).collect();
    let fight = |fixture: Fixture, progress: &Progress| {
        let trial = fixtures.trial(fixture.pair.map(|entrant| order[entrant]));
        let battle = trial.matchup.fight(trial.sampling.levels, fixture.seed, &progress.uncounted())?;
        Ok(Bout { outcome: battle.state.outcome(), rounds: battle.rounds.len(), orders: Vec::new() })
    };
    let mut players = loaded.players();
    players.resize(order.len(), None);
    let marks = fidelity::of_each(&loaded.book, &fixtures.teams);
    let played = Played::new(names, reordered(&players, &order), seed, odds, fight, marks, arguments)?;
    loaded.print(
        output,
        &fixtures.teams,
        || played.json(),
        |out| played.write(out, &leagues::rules(&loaded, &fixtures, arguments.ai)),
    )
}

/// The seed, the entrants' places in order of seeding, and the odds in that order.
fn draw(
    arguments: &Arguments,
    entrants: usize,
    odds: impl FnOnce(&Progress) -> Result<MatchOdds, Cancelled>,
) -> Result<(Seed, Vec<usize>, MatchOdds), Failure> {
    let (seed, odds) = (arguments.seed.unwrap_or_else(Seed::random), progress::with_bar(odds)?);
    let order = match (arguments.shuffle, arguments.by_strength) {
        (true, _) => random_order(entrants, seed),
        (_, true) => odds.by_strength(),
        _ => (0..entrants).collect(),
    };
    let odds = odds.reordered(&order);
    Ok((seed, order, odds))
}

/// The entrants, and who plays each.
fn read_field(arguments: &Arguments, file: &Path, sheet: Contents) -> Result<(Field, Vec<Option<String>>), Failure> {
    let Contents { roster: Roster { fighters, mut teams, characters, .. }, players, .. } = sheet;
    teams.extend(characters.into_iter().map(Team::of_one));
    let advice = match (arguments.party, fighters.len(), teams.len()) {
        (false, 0, 1..) => ". The file has no fighters: for teams or characters, add --party",
        (true, 1.., 0) => ". The file has only fighters: leave out --party",
        (true, _, 1) => ". To enter a team's characters one by one, add --kind characters",
        _ => "",
    };
    let (entrants, players) = if arguments.party {
        (Entrants::Teams(teams, arguments.settings.get()), [players.teams, players.characters].concat())
    } else {
        (Entrants::Fighters(fighters, arguments.house.get()), players.fighters)
    };
    let field = Field::new(entrants).map_err(|error| Failure::at(file.display(), format_args!("{error}{advice}")))?;
    Ok((field, players))
}

/// A tournament at its end.
struct Played {
    /// Its entrants go by their names with their players.
    played: Tournament<Vec<Name>>,
    names: Vec<Name>,
    players: Vec<Option<String>>,
    odds: MatchOdds,
}

impl Played {
    /// Plays it, and saves the results if that was asked for.
    fn new(
        names: Vec<Name>,
        players: Vec<Option<String>>,
        seed: Seed,
        odds: MatchOdds,
        fight: impl Fn(Fixture, &Progress) -> Result<Bout, Cancelled>,
        marks: Option<String>,
        arguments: &Arguments,
    ) -> Result<Self, Failure> {
        let shown = |(name, player): (&Name, &Option<String>)| name.with_player(player.as_deref());
        let mut played = Tournament::new(names.iter().zip(&players).map(shown).collect(), seed);
        progress::with_bar(|progress| {
            progress.expect(names.len() as u64 - 1);
            while let Some(fixture) = played.next_fixture() {
                played.record(fight(fixture, progress)?);
                progress.advance((fixture.earlier_draws == 0).into());
            }
            Ok(())
        })?;
        if let Some(file) = &arguments.write {
            write_export(file, &Export::tables(&words::tables(&played, Some(&odds), marks)))?;
        }
        Ok(Self { played, names, players, odds })
    }

    fn write(&self, out: &mut dyn Write, rules: &str) -> io::Result<()> {
        words::write_all(out, &self.played, &self.odds, rules)
    }

    fn json(&self) -> Value {
        let Self { played, names, players, odds } = self;
        let name = |entrant: usize| &names[entrant];
        let chances = odds.chances_at_the_draw(played);
        let entrants = names.iter().zip(players).zip(chances).map(|((name, player), chance)| {
            let player = player.as_ref().map(|player| json!({"player": player}));
            merged(json!({"name": name, "champion": chance.share()}), player.into())
        });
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
                "chance": odds.of_result(result).share(),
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
}
