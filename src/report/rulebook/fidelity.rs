//! How closely a converted rulebook's battles follow the game that it came from.

use crate::report::html::Part;
use crate::report::{Table, count};
use crate::rules::rulebook::{LeftOut, LineUp, Origin, Rulebook, Team};

/// What holds for every battle of a converted rulebook, faithful or not.
pub fn premise(origin: &Origin) -> String {
    let changes: String = origin.changed.iter().map(|it| format!(" Changed since the conversion: {it}.")).collect();
    format!("Each battle starts with full HP and MP, and nobody is surprised or runs away.{changes}")
}

/// Which of some teams are approximate. `None` unless the rulebook was converted.
pub fn of_each(book: &Rulebook, teams: &[Team]) -> Option<String> {
    let origin = book.origin.as_ref()?;
    let mut approximate: Vec<_> = teams.iter().filter(|&it| !book.left_out([it]).is_empty()).collect();
    let marks = match approximate.len() {
        0 => format!("All are faithful to {}.", origin.program),
        all if all == teams.len() => "All are approximate.".to_owned(),
        _ => {
            approximate.dedup_by_key(|it| it.line_up.name.clone());
            let names: Vec<_> = approximate.iter().map(|it| it.line_up.name.as_str()).collect();
            format!("Any battle of these is approximate: {}. The rest are faithful.", names.join("; "))
        }
    };
    Some(if origin.changed.is_empty() {
        marks
    } else {
        marks + " Some numbers have been changed since the conversion."
    })
}

/// What some battles lack.
pub struct Fidelity<'a> {
    pub origin: &'a Origin,
    pub left_out: Vec<&'a LeftOut>,
}

/// "Skills › 0012 Flare: …".
pub fn entry(LeftOut { what, place, .. }: &LeftOut) -> String {
    format!("{place}: {what}")
}

impl<'a> Fidelity<'a> {
    /// `None` unless the rulebook was converted.
    pub fn of<'t>(book: &'a Rulebook, teams: impl IntoIterator<Item = &'t Team>) -> Option<Self> {
        Some(Self { origin: book.origin.as_ref()?, left_out: book.left_out(teams) })
    }

    /// The same for teams at their own levels.
    pub fn of_line_ups<'t>(book: &'a Rulebook, line_ups: impl IntoIterator<Item = &'t LineUp>) -> Option<Self> {
        book.origin.as_ref()?;
        Self::of(book, &line_ups.into_iter().map(|it| book.team(it, None)).collect::<Vec<_>>())
    }

    pub fn is_faithful(&self) -> bool {
        self.left_out.is_empty()
    }

    pub fn word(&self) -> &'static str {
        if self.is_faithful() { "Faithful" } else { "Approximate" }
    }

    /// "Approximate: 2 things in the RPG Maker MV game are left out."
    pub fn summary(&self) -> String {
        let (word, program) = (self.word(), &self.origin.program);
        match self.left_out.len() {
            0 => format!("{word}: nothing that changes a battle in {program} is left out."),
            some => format!(
                "{word}: {} left out.",
                count(some, "thing that can change a battle is", "things that can change a battle are")
            ),
        }
    }

    /// The summary, and then each thing.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        [self.summary()].into_iter().chain(self.left_out.iter().map(|it| format!("  {}.", entry(it))))
    }

    /// For a report. `None` if it is faithful.
    pub fn part(&self) -> Option<Part> {
        let rows = self.left_out.iter().map(|it| vec![it.place.clone(), it.what.clone()]);
        (!self.is_faithful()).then(|| Table::new("What is left out", &[], rows).into())
    }
}
