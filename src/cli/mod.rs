//! The subcommands. None of them needs a display.

mod damage;
mod duel;
mod encounter;
mod gauntlet;
mod matrix;
mod melee_tune;
mod odds;
mod output;
mod party;
mod party_odds;
mod party_options;
mod party_totals;
mod party_tune;
mod progress;
mod prompt;
mod replay;
mod roster;
mod rulebook;
mod sources;
mod spreadsheet;
mod tournament;
mod tune;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::rules::{InputError, grouped};
use output::{Failure, Output, tell};

/// A combat sandbox. With no command, it opens the game's window.
#[derive(Parser)]
#[command(name = "ironroll", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Fight a dice duel or a melee, and print every round
    Duel(duel::Arguments),
    /// Have the computer play both sides of a party battle
    Party(party::Arguments),
    /// Work out one party attack, step by step
    Damage(damage::Arguments),
    /// Give the chance of each outcome of a duel, a melee or a party battle, and its mean length
    Odds(odds::Arguments),
    /// Give the odds of everyone in a spreadsheet against everyone
    Matrix(matrix::Arguments),
    /// Find the stats or the enemies that give a chance of winning, or even out a league
    Tune(tune::Arguments),
    /// Play a knock-out between everyone in a spreadsheet, with each one's chance of the title
    Tournament(tournament::Arguments),
    /// Give a party's odds against each enemy under a rulebook, level by level or along any stat
    Curve(rulebook::curve::Arguments),
    /// Check a rulebook, which holds your own rules for the party battle, or save a built-in one to edit
    #[command(subcommand)]
    Rulebook(rulebook::Command),
    /// Have the computer play whole runs of the Gauntlet
    Gauntlet(gauntlet::Arguments),
    /// Print new scales for the Gauntlet's bands
    #[cfg(feature = "scaling")]
    #[command(hide = true)]
    ScaleGauntlet,
    /// Read spreadsheets, and move fighters, teams and characters into and out of the saved roster
    #[command(subcommand)]
    Roster(roster::Command),
    /// Check a saved battle against the rules and print it
    Replay(replay::Arguments),
    /// Open a shared link in the window
    Open(window::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}

fn completions(shell: Shell, output: Output) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ironroll", &mut script);
    output.print(|| serde_json::json!({"script": String::from_utf8_lossy(&script)}), |out| out.write_all(&script))
}

/// Reads the number of battles to play.
fn battle_count(text: &str) -> Result<u32, InputError> {
    const MOST: u32 = 1_000_000_000;
    let count = text.trim().parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| {
        InputError::new("The number of battles", format!("a whole number from 1 to {}", grouped(MOST)), text)
    })
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    if matches!(&words[..], [_, only] if window::can_open(&only.to_string_lossy())) {
        words.insert(1, "open".into());
    }
    let arguments = Arguments::parse_from(words);
    let output = Output::new(arguments.json);
    let result = match arguments.command {
        None => window::open(None),
        Some(Command::Duel(arguments)) => duel::run(arguments, output),
        Some(Command::Party(arguments)) => party::run(arguments, output),
        Some(Command::Damage(arguments)) => damage::run(arguments, output),
        Some(Command::Odds(arguments)) => odds::run(arguments, output),
        Some(Command::Matrix(arguments)) => matrix::run(arguments, output),
        Some(Command::Tune(arguments)) => tune::run(arguments, output),
        Some(Command::Tournament(arguments)) => tournament::run(arguments, output),
        Some(Command::Curve(arguments)) => rulebook::curve::run(arguments, output),
        Some(Command::Rulebook(command)) => rulebook::run(command, output),
        Some(Command::Gauntlet(arguments)) => gauntlet::run(arguments, output),
        #[cfg(feature = "scaling")]
        Some(Command::ScaleGauntlet) => gauntlet::scale(output),
        Some(Command::Roster(command)) => roster::run(command, output),
        Some(Command::Replay(arguments)) => replay::run(arguments, output),
        Some(Command::Open(arguments)) => window::run(arguments),
        Some(Command::Completions { shell }) => completions(shell, output),
    };
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Input(message)) => {
            tell(format_args!("error: {message}"));
            ExitCode::from(2)
        }
        Err(Failure::System(message)) => {
            tell(format_args!("error: {message}"));
            ExitCode::FAILURE
        }
    }
}
