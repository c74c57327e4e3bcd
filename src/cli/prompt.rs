//! Asking for a fighter one stat at a time.

use std::io::{self, BufRead, Write};
use std::str::FromStr;

use super::{Failure, tell};
use crate::rules::melee::{Fighter, Stats};
use crate::rules::{InputError, Side, Stat, grouped};

/// Asks for a fighter's name, CR, armor and dice, in that order.
pub fn fighter(side: Side) -> Result<Fighter, Failure> {
    tell(format_args!("Fighter {}", side.number()));
    Ok(Fighter::new(ask("Name")?, Stats::new(stat()?, stat()?, ask("Attack dice (1 to 999, or 4d6+15, or mr)")?)))
}

fn stat<S: Stat + FromStr<Err = InputError>>() -> Result<S, Failure> {
    ask(&format!("{} ({} to {})", S::LABEL, S::MIN, grouped(S::MAX)))
}

/// Repeats the question until the answer is allowed.
fn ask<T: FromStr<Err = InputError>>(question: &str) -> Result<T, Failure> {
    loop {
        let _ = write!(io::stderr(), "  {question}: ");
        let mut answer = Vec::new();
        let length = io::stdin()
            .lock()
            .read_until(b'\n', &mut answer)
            .map_err(|error| Failure::System(format!("cannot read the answer: {error}")))?;
        if length == 0 {
            tell("");
            return Err(Failure::at(
                question,
                "the input ended before an answer. Fighters can also be given as NAME:CR:ARMOR:DICE, as in Conan:10:2:5",
            ));
        }
        match String::from_utf8_lossy(&answer).parse() {
            Ok(value) => return Ok(value),
            Err(error) => tell(format_args!("  {error}.")),
        }
    }
}
