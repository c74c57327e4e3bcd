//! The hand-over from the terminal to the window, in builds that have one.

use super::Failure;
use crate::files::disk;
use crate::files::replay::Replay;
use crate::files::share::{self, Carrier, Share};

const NO_WINDOW: &str = "this build has no window, because it was made without the `gui` feature. \
    Rebuild with default features, or fight in the terminal: ironroll duel Conan:10:1:5 Trogdar:10:1:5";

/// The `--watch` flag.
#[derive(clap::Args)]
pub struct Watch {
    /// Also show the battle in the window
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Refuses the flag, before any work is done, in a build without a window.
    pub fn check(&self) -> Result<(), Failure> {
        if self.watch && cfg!(not(feature = "gui")) { Err(Failure::at("--watch", NO_WINDOW)) } else { Ok(()) }
    }

    /// Shows `battle` if that was asked for.
    pub fn show(&self, battle: Replay) -> Result<(), Failure> {
        if self.watch { open(Some(Opening::Share(Share::Battle(Box::new(battle), None)))) } else { Ok(()) }
    }
}

/// `ironroll open`.
#[derive(clap::Args)]
pub struct Arguments {
    /// A link or a code from Share, or an .ironroll file. The word `open` may be left out
    link: String,
}

/// Whether an argument that stands alone is meant for `ironroll open`.
pub fn can_open(argument: &str) -> bool {
    share::is_link(argument) || disk::extension(argument.as_ref()).is_some_and(|it| it == share::EXTENSION)
}

/// A bad link is refused here, where the reason can be read and no window is needed.
pub fn run(Arguments { link }: Arguments) -> Result<(), Failure> {
    open(Some(match disk::is_file(link.as_ref()) {
        true => Opening::File(link.into()),
        false if can_open(&link) && !share::is_link(&link) => return Err(Failure::at(link, "there is no such file")),
        false => Opening::Share(Share::unpack(&link, Carrier::Link).map_err(|error| Failure::at("the link", error))?),
    }))
}

/// What the window opens with.
pub enum Opening {
    Share(Share),
    File(std::path::PathBuf),
}

/// Opens the window, and returns when it is closed.
#[cfg(feature = "gui")]
pub fn open(opening: Option<Opening>) -> Result<(), Failure> {
    use crate::game::FileRequest;
    let request = opening.map(|opening| match opening {
        Opening::Share(share) => FileRequest::Show(share),
        Opening::File(path) => FileRequest::Open(path),
    });
    crate::game::run(request).map_err(|problem| Failure::System(problem.to_string()))
}

/// Explains that there is no window to open.
#[cfg(not(feature = "gui"))]
pub fn open(_opening: Option<Opening>) -> Result<(), Failure> {
    Err(Failure::Input(NO_WINDOW.to_owned()))
}
