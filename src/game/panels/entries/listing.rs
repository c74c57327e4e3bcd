//! The entries that pass a search, in the order chosen.

use std::sync::Arc;

use super::ListedEntry;
use crate::files::roster::{Entry, Roster, key};
use crate::game::forms::roster::OpenRoster;

/// Which entries to list, and in what order.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub search: String,
    /// Without one, saved entries come first.
    pub sort: Option<Sort>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sort {
    /// 0 for the name, and 1 to 3 for the numbers.
    pub column: usize,
    pub is_descending: bool,
}

/// The entries that pass a filter, worked out again only when it or the roster changes.
#[derive(Clone, Default)]
pub struct Listing {
    /// The roster's revision and the filter that `places` are for.
    basis: Option<(u64, Filter)>,
    /// Places in the saved entries followed by the built-in ones.
    places: Arc<[usize]>,
}

impl Listing {
    pub fn update<E: ListedEntry>(&mut self, roster: &OpenRoster, filter: &Filter) {
        if self.basis.as_ref().is_some_and(|(revision, last)| *revision == roster.revision() && last == filter) {
            return;
        }
        let saved = E::all_in(roster);
        let wanted = key(&filter.search);
        let keys: Vec<_> = saved.iter().chain(E::built_in()).map(E::key).collect();
        let is_hidden = |place: usize| place >= saved.len() && keys[..saved.len()].contains(&keys[place]);
        let mut places: Vec<_> =
            (0..keys.len()).filter(|&place| keys[place].contains(&wanted) && !is_hidden(place)).collect();
        if let Some(Sort { column, is_descending }) = filter.sort {
            match column.checked_sub(1) {
                None => places.sort_by_key(|&place| &keys[place]),
                Some(number) => {
                    places.sort_by_cached_key(|&place| at::<E>(roster, place).map(|entry| entry.numbers()[number]))
                }
            }
            if is_descending {
                places.reverse();
            }
        }
        *self = Self { basis: Some((roster.revision(), filter.clone())), places: places.into() };
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The entry in a row.
    pub fn get<'a, E: Entry>(&self, roster: &'a Roster, row: usize) -> Option<&'a E> {
        at(roster, *self.places.get(row)?)
    }

    pub fn is_built_in<E: Entry>(&self, roster: &Roster, row: usize) -> bool {
        self.places.get(row).is_some_and(|&place| place >= E::all_in(roster).len())
    }
}

fn at<E: Entry>(roster: &Roster, place: usize) -> Option<&E> {
    let saved = E::all_in(roster);
    saved.get(place).or_else(|| E::built_in().get(place - saved.len()))
}
