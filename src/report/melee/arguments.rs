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

/// Those arguments on one line, quoted where this system's shell needs it.
pub fn line(encounter: &Encounter) -> String {
    let quoted = |argument: String| match argument.chars().all(|it| it.is_alphanumeric() || ":+-_.".contains(it)) {
        true => argument,
        false if cfg!(windows) => quoted_for_cmd(&argument),
        // A name has no control characters, which are all that cannot be quoted.
        false => shlex::try_quote(&argument).map_or(argument.clone(), String::from),
    };
    of(encounter).into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// cmd.exe knows only double quotes, and expands `%name%` even inside them.
fn quoted_for_cmd(argument: &str) -> String {
    // Backslashes are plain, except just before a quote.
    let before_quote = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    let quoted = |part: &str| format!("\"{}\"", part.split('"').map(before_quote).collect::<Vec<_>>().join("\"\""));
    argument.split('%').map(quoted).collect::<Vec<_>>().join("^%")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_text_for_cmd() {
        for (argument, quoted) in [
            ("Bob's Imp & Co:9:0:mr", r#""Bob's Imp & Co:9:0:mr""#),
            (r#"The "A\" \ team:1:0:1"#, r#""The ""A\\"" \ team:1:0:1""#),
            ("%PATH%:1:0:1", r#"""^%"PATH"^%":1:0:1""#),
        ] {
            assert_eq!(super::quoted_for_cmd(argument), quoted);
        }
    }
}
