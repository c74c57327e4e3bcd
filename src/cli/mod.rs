//! The subcommands. None of them needs a display.

mod duel;
mod output;
mod prompt;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    /// Fight a dice duel and print every round
    Duel(duel::Arguments),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output { json: arguments.json };
    let result = match arguments.command {
        None => window::open(None),
        Some(Command::Duel(arguments)) => duel::run(arguments, output),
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
