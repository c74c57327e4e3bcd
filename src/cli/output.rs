//! Results go to stdout, everything else to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use same_file::is_same_file;
use serde::Serialize;
use serde_json::{Value, json};

use crate::analysis::{Method, Odds};
use crate::files::disk;
use crate::files::replay::Replay;
use crate::files::roster::Roster;
use crate::files::rulebook::rpg_maker;
use crate::files::sheet::{Export, ExportFormat};
use crate::files::store::{Document, Store, StoreError};
use crate::report;

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The user can fix it by changing what was typed or given.
    Input(String),
    /// The machine is at fault.
    System(String),
    /// Whoever was reading has seen enough.
    ClosedPipe,
}

impl Failure {
    /// Bad input, with the place where it was found.
    pub fn at(place: impl Display, problem: impl Display) -> Self {
        Self::Input(format!("{place}: {problem}"))
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Newer { .. } => Self::Input(error.to_string()),
            StoreError::Homeless | StoreError::Unread { .. } | StoreError::Disk { .. } => {
                Self::System(error.to_string())
            }
        }
    }
}

/// Where a command's result goes.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub json: bool,
    /// The columns of a sheet that look like combat stats, and that the result does not allow for.
    unused_stats: &'a [String],
}

/// A result's JSON, with those columns.
#[derive(Serialize)]
struct WithUnusedStats<'a, J> {
    #[serde(flatten)]
    result: J,
    unused_stats: &'a [String],
}

impl Output<'_> {
    pub fn new(json: bool) -> Self {
        Self { json, unused_stats: &[] }
    }

    /// The same, for a verdict that does not allow for these columns.
    pub fn naming(self, unused_stats: &[String]) -> Output<'_> {
        Output { json: self.json, unused_stats }
    }

    /// Prints a whole battle.
    pub fn print_battle(self, replay: &Replay) -> Result<(), Failure> {
        self.print(
            || replay,
            |out| match replay {
                Replay::Melee(melee) => report::melee::write_all(out, melee),
                Replay::Party(battle) => report::party::write_all(out, battle),
                Replay::Rulebook(battle) => report::rulebook::write_all(out, battle),
            },
        )?;
        if let Replay::Rulebook(battle) = replay {
            battle.matchup.book.warnings().for_each(|warning| tell(format_args!("warning: {warning}.")));
        }
        Ok(())
    }

    /// Prints the result in whichever of its two forms was asked for.
    pub fn print<J: Serialize>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = if self.json {
            let written = match self.unused_stats {
                [] => serde_json::to_writer(&mut out, &json()),
                unused_stats => serde_json::to_writer(&mut out, &WithUnusedStats { result: json(), unused_stats }),
            };
            written.map_err(io::Error::from).and_then(|()| writeln!(out))
        } else {
            text(&mut out).and_then(|()| match self.unused_stats {
                [] => Ok(()),
                stats => writeln!(out, "\n{} --formula and --rulebook can.", report::party_lab::unused_stats(stats)),
            })
        };
        written.and_then(|()| out.flush()).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::System(format!("cannot write the result: {error}")),
        })
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// One JSON object with the fields of both.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

/// The fields that say how odds were found.
pub fn method_json(odds: &Odds) -> Value {
    match odds.method {
        Method::Exact => json!({"method": "exact"}),
        Method::Simulated { battles, margin, undecided, seed } => {
            json!({"method": "simulated", "battles": battles, "margin": margin, "undecided": undecided, "seed": seed})
        }
    }
}

/// Refuses to write over the saved roster or any of the command's own inputs, by whatever path or link.
pub fn spare(file: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Failure> {
    // Comparing files opens them, and opening a pipe may wait for ever.
    let is_same = |input: &Path| file.is_file() && input.is_file() && is_same_file(file, input).unwrap_or(false);
    let inputs: Vec<_> = inputs.into_iter().map(|input| input.as_ref().to_owned()).collect();
    let reason = if let Err(reason) = rpg_maker::protect(file, &inputs) {
        reason
    } else if inputs.iter().any(|input| is_same(input)) {
        "this command reads that file, so it will not replace it"
    } else if Store::usual().folder().is_ok_and(|folder| is_same(&folder.join(Roster::NAME).with_extension("json"))) {
        "that is the saved roster, which must not be replaced"
    } else {
        return Ok(());
    };
    Err(Failure::at(file.display(), format_args!("{reason}. Choose another name")))
}

/// Whether a table may be written under this name. It is asked before the work, so that none is lost.
pub fn check_export(file: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Failure> {
    spare(file, inputs)?;
    export_format(file).map(drop)
}

fn export_format(file: &Path) -> Result<ExportFormat, Failure> {
    ExportFormat::of(file).map_err(|reason| Failure::at(file.display(), reason))
}

pub fn write_export(file: &Path, export: &Export) -> Result<(), Failure> {
    write_file(file, export.bytes(export_format(file)?))?;
    if let Some(warning) = ExportFormat::misnamed(file) {
        tell(format_args!("warning: {}: {warning}.", file.display()));
    }
    Ok(())
}

pub fn write_file(file: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), Failure> {
    use io::ErrorKind::*;
    bytes.and_then(|bytes| disk::write(file, &bytes)).map_err(|error| match error.kind() {
        // Another name would do.
        NotFound => Failure::at(file.display(), "cannot be written: there is no such folder"),
        kind @ (IsADirectory | NotADirectory | PermissionDenied | InvalidFilename | InvalidInput) => {
            Failure::at(file.display(), format_args!("cannot be written: {kind}"))
        }
        _ => Failure::System(format!("{}: cannot be written: {error}", file.display())),
    })
}
