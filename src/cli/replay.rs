//! `ironroll replay`.

use std::path::PathBuf;

use super::{Failure, Output, tell, window::Watch};
use crate::files::replay::AnyReplay;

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
        AnyReplay::open(&arguments.file).map_err(|error| Failure::at(arguments.file.display(), error))?;
    note.iter().for_each(|note| tell(format_args!("note: {note}.")));
    match replay {
        AnyReplay::Watchable(replay) => {
            arguments.watch.check()?;
            output.print_battle(&replay)?;
            tell(AGREES);
            arguments.watch.show(replay)
        }
        AnyReplay::Rulebook(battle) => {
            arguments.watch.forbid()?;
            output.print_rulebook_battle(&battle).map(|()| tell(AGREES))
        }
    }
}
