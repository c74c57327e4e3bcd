//! An encounter as it is written on the command line.

use crate::rules::melee::Encounter;
use crate::rules::split_copies;

/// Separates the party from its enemies.
pub const VERSUS: &str = "vs";
/// Separates one fight from the next.
pub const THEN: &str = "then";

/// The arguments that give `encounter`, without its rules.
pub fn of(encounter: &Encounter) -> Vec<String> {
    let mut arguments = Vec::new();
    for (index, group) in encounter.groups().iter().enumerate() {
        arguments.extend((index > 0).then(|| if index == 1 { VERSUS } else { THEN }.to_owned()));
        for (copies, fighter) in group.kinds() {
            // A count also keeps a name from being taken for a count, or for an option.
            let name = fighter.name.as_str();
            let needs_count = copies > 1 || split_copies(name).is_some() || name.starts_with('-');
            arguments.push(if needs_count { format!("{copies}x{fighter}") } else { fighter.to_string() });
        }
    }
    arguments
}

/// Those arguments on one line, quoted where a shell needs it.
pub fn line(encounter: &Encounter) -> String {
    let quoted = |argument: String| {
        let is_safe = argument.chars().all(|letter| letter.is_alphanumeric() || ":+-_.".contains(letter));
        // A name has no control characters, which are all that cannot be quoted.
        shlex::try_quote(&argument).ok().filter(|_| !is_safe).map_or(argument.clone(), String::from)
    };
    of(encounter).into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}
