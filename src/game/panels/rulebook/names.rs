//! Menus of a rulebook's names, with the ready-made ones after them.

use super::form::Form;
use crate::files::rulebook::editing::{Draft, Edit, Section, ready_made};
use crate::game::panels::name_menu::Group;
use crate::report::listed;
use crate::report::rulebook::describe;
use crate::rules::rulebook::Rulebook;

/// An entry in a few words, if there is anything to say.
pub fn summary(book: &Rulebook, section: Section, name: &str) -> Option<String> {
    match section {
        Section::Skills => Some(describe::skill(book, &book.skills[book.skill_names.find(name)?])),
        Section::Statuses => Some(describe::status(book, &book.statuses[book.names.statuses.find(name)?])),
        Section::Teams => {
            let members = &book.teams[book.team_names.find(name)?].members;
            Some(listed(&members.iter().map(|&it| &book.character_names[it]).collect::<Vec<_>>()))
        }
        _ => None,
    }
}

/// The ready-made entries that `is_offered`.
pub fn ready_made_group(heading: &str, section: Section, is_offered: impl Fn(&str) -> bool) -> Group<'_> {
    let group =
        Group::new(heading, ready_made::names(section).filter(|name| is_offered(name)).map(|name| -> &str { name }));
    let detail = move |name: &str| {
        let remark = ready_made::remark(section, name).map(str::to_owned);
        remark.or_else(|| summary(ready_made::book(), section, name)).unwrap_or_default()
    };
    if section == Section::Types { group } else { group.detailed(detail) }
}

/// The rulebook's own names, and then the ready-made ones that it lacks.
pub fn groups<'a>(form: &Form<'a>, section: Section) -> [Group<'a>; 2] {
    let (book, names) = (form.book, form.draft.names(section));
    let own = Group::new("In this rulebook", names.iter());
    let is_described = matches!(section, Section::Skills | Section::Statuses);
    let own =
        if is_described { own.detailed(move |name| summary(book, section, name).unwrap_or_default()) } else { own };
    [own, ready_made_group("Ready-made", section, |name| names.find(name).is_none())]
}

/// What must come before an edit that uses a name from [`groups`].
pub fn bringing(draft: &Draft, section: Section, name: &str) -> Vec<Edit> {
    draft.names(section).find(name).is_none().then(|| Edit::Bring(section, name.to_owned())).into_iter().collect()
}
