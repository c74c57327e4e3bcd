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
    const AGREES: &str = "Every round agrees with the rules.";
    let (replay, note) =
        Replay::open_with_note(&arguments.file).map_err(|error| Failure::at(arguments.file.display(), error))?;
    note.iter().for_each(|note| tell(format_args!("note: {note}.")));
    arguments.watch.check()?;
    output.print_battle(&replay)?;
    tell(AGREES);
    arguments.watch.show(replay)
}
