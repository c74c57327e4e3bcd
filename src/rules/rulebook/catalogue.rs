//! Finding things by name, whatever the letter case, and suggesting a name for one that is misspelt.

use std::collections::HashMap;

/// Names in the order in which they were added. A name's place is its id.
#[derive(Clone, Debug, Default)]
pub struct Index {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Index {
    /// The place of `name`, which is added if it is new.
    pub fn add(&mut self, name: &str) -> usize {
        *self.places.entry(name.trim().to_lowercase()).or_insert_with(|| {
            self.names.push(name.trim().to_owned());
            self.names.len() - 1
        })
    }

    /// Lets another name find the one at `place`.
    pub fn add_alias(&mut self, name: &str, place: usize) {
        self.places.entry(name.trim().to_lowercase()).or_insert(place);
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.find(name).is_some_and(|place| self.names[place].to_lowercase() != name.trim().to_lowercase())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(&name.trim().to_lowercase()).copied()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(String::as_str)
    }

    /// The place of `name`, or a message such as `there is no skill "Fier". Did you mean "Fire"?`.
    pub fn require(&self, kind: &str, name: &str) -> Result<usize, String> {
        self.find(name).ok_or_else(|| unknown(kind, name, self.iter()))
    }
}

impl std::ops::Index<usize> for Index {
    type Output = str;

    fn index(&self, place: usize) -> &str {
        &self.names[place]
    }
}

/// No name is longer, and comparing long texts is slow.
const LONGEST: usize = 60;

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(LONGEST).collect();
    // Nearly every game has HP, which is one letter from MP.
    let name = name.replace("max_hp", "max_health").replace("maxhp", "max_health");
    let name = if name == "hp" { "health".to_owned() } else { name };
    let length = name.chars().count();
    let distance = |known: &'a str| {
        let known_lower = known.to_lowercase();
        let is_part =
            known_lower.len().min(length) >= 3 && (known_lower.contains(&name) || name.contains(&known_lower));
        let edits = strsim::osa_distance(&name, &known_lower);
        (is_part
            || is_short_for(&name, &known_lower)
            || is_short_for(&known_lower, &name)
            || edits <= length.div_ceil(3) && edits < length)
            .then_some((edits, known))
    };
    known.filter_map(distance).min_by_key(|&(edits, _)| edits).map(|(_, known)| known)
}

/// As `atk` is for `attack`.
fn is_short_for(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    short.len() >= 3
        && short.chars().next() == long.chars().next()
        && short.chars().all(|wanted| letters.any(|it| it == wanted))
}

/// Whether two names of some length are one keystroke apart.
pub fn is_slip_for(name: &str, known: &str) -> bool {
    name.chars().count().max(known.chars().count()) > 3
        && strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase()) == 1
}

/// Says that there is no such thing, and suggests the nearest name or else lists some.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 20;
    let listed: Vec<_> = known.clone().take(MOST_LISTED + 1).collect();
    let advice = match (nearest(name, known), &listed[..]) {
        (Some(nearest), _) => format!("Did you mean {nearest:?}?"),
        (None, []) => "None is declared".to_owned(),
        (None, _) if listed.len() > MOST_LISTED => format!("It may be {} and more", listed[..MOST_LISTED].join(", ")),
        (None, _) => format!("It may be {}", listed.join(", ")),
    };
    format!("there is no {kind} {:?}. {advice}", name.chars().take(LONGEST).collect::<String>())
}
