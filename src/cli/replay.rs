//! `ironroll replay`.

use std::path::PathBuf;

use super::{Failure, Output, tell, window::Watch};
use crate::files::replay::Replay;

#[derive(clap::Args)]
pub struct Arguments {
    /// The JSON that `duel --json` or `party --json` prints, or that the window saves
    file: PathBuf,

    #[command(flatten)]
    watch: Watch,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.watch.check()?;
    let replay = Replay::open(&arguments.file).map_err(|error| Failure::at(arguments.file.display(), error))?;
    output.print_battle(&replay)?;
    tell("Every round agrees with the rules.");
    arguments.watch.show(replay)
}
