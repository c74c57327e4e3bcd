//! What fighters and sides are called.

use std::collections::HashMap;

use crate::report::{count, side_names};
use crate::rules::melee::Encounter;
use crate::rules::{Name, Side};

/// Everyone in an encounter, told apart from any namesake.
pub struct Names {
    groups: Vec<Vec<String>>,
}

impl Names {
    pub fn of(encounter: &Encounter) -> Self {
        if let Some(pair) = encounter.as_pair() {
            return Self { groups: side_names(pair.map(|it| it.name.as_str())).map(|name| vec![name]).into() };
        }
        let key = |name: &Name| name.as_str().to_lowercase();
        let (mut totals, mut so_far) = (HashMap::new(), HashMap::new());
        for fighter in encounter.groups().iter().flat_map(|group| group.iter()) {
            *totals.entry(key(&fighter.name)).or_insert(0) += 1;
        }
        let mut numbered = |name: &Name| {
            let number = so_far.entry(key(name)).and_modify(|number| *number += 1).or_insert(1);
            if totals[&key(name)] > 1 { format!("{name} {number}") } else { name.to_string() }
        };
        let groups = encounter.groups().iter().map(|group| group.iter().map(|it| numbered(&it.name)).collect());
        Self { groups: groups.collect() }
    }

    /// Those on one side of a fight, in line-up order.
    pub fn on(&self, side: Side, fight: usize) -> &[String] {
        &self.groups[Encounter::group_of(side, fight)]
    }

    pub fn party(&self) -> &[String] {
        self.on(Side::First, 0)
    }

    pub fn fights(&self) -> usize {
        self.groups.len() - 1
    }

    /// One side of a fight, as the subject of a sentence.
    pub fn side(&self, side: Side, fight: usize) -> &str {
        match self.on(side, fight) {
            [only] => only,
            _ => Self::SIDES[side],
        }
    }

    /// Both sides of the whole encounter.
    pub fn sides(&self) -> [String; 2] {
        let enemy = if self.fights() == 1 { self.side(Side::Second, 0) } else { Self::SIDES[Side::Second] };
        [self.side(Side::First, 0), enemy].map(str::to_owned)
    }

    const SIDES: [&str; 2] = ["The party", "The enemy"];
}

/// "Troll", "3× Goblin", "Odda and Finn", "2× Orc and 4 others".
pub fn group_title<'a>(names: impl IntoIterator<Item = &'a Name>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    let runs: Vec<_> = names.chunk_by(|one, other| one == other).collect();
    let title = |run: &[&Name]| if run.len() > 1 { format!("{}× {}", run.len(), run[0]) } else { run[0].to_string() };
    match runs[..] {
        [] => String::new(),
        [only] => title(only),
        [first, second] => format!("{} and {}", title(first), title(second)),
        [first, ..] => format!("{} and {}", title(first), count(names.len() - first.len(), "other", "others")),
    }
}
