//! A rulebook in a message to or from a browser's worker. It goes as its text, with the warnings that it has gathered.

use std::cell::RefCell;
use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::parse;
use crate::rules::rulebook::Rulebook;

thread_local! {
    /// The latest that were sent or received. Reading a large one again for each answer would freeze the page.
    static RECENT: RefCell<VecDeque<Rulebook>> = RefCell::default();
}

/// The copy shares its formulas with `book`, so a warning that comes to one reaches the other.
fn remember(book: &Rulebook) {
    /// The open one, and those with changes that are being tried.
    const MOST: usize = 3;
    RECENT.with_borrow_mut(|recent| {
        recent.retain(|known| known != book);
        recent.truncate(MOST - 1);
        recent.push_front(book.clone());
    });
}

impl Serialize for Rulebook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        remember(self);
        (&self.text, self.warnings_by_formula()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rulebook {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, warnings): (String, _) = Deserialize::deserialize(deserializer)?;
        let known = RECENT.with_borrow(|recent| recent.iter().find(|known| known.text == text).cloned());
        let book = known.map_or_else(|| parse(&text, "the rulebook").inspect(remember), Ok);
        let book = book.map_err(serde::de::Error::custom)?;
        book.take_warnings(warnings);
        Ok(book)
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::progress::{decode, encode};
    use crate::files::rulebook::built_in;
    use crate::rules::rulebook::Rulebook;

    #[test]
    fn a_warning_that_arises_in_a_worker_reaches_the_rulebook_that_was_sent() {
        let book = super::parse(&built_in("d20").unwrap().text, "").unwrap();
        let question = encode(&book);
        let worker = std::thread::spawn(move || {
            let book: Rulebook = decode(&question[..]).unwrap();
            book.sources[1].warn(|| "it divides by zero".to_owned());
            encode(&book)
        });
        let answer = worker.join().unwrap();
        assert_eq!(book.warnings().count(), 0);
        assert!(decode::<Rulebook>(&answer[..]).unwrap() == book);
        assert_eq!(Vec::from_iter(book.warnings()), [format!("{}: it divides by zero", book.sources[1].place)]);
    }
}
