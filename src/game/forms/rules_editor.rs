//! The open rulebook's editor. Each edit gives a new text, which is checked and then takes the old one's place.

use std::sync::Arc;

use bevy::prelude::*;

use super::rules::{OpenRulebook, Rules, TeamPick};
use super::undo::{EditRequest, Replacement};
use crate::files::rulebook::editing::{Draft, Edit, InUse, Place, Section, edited, is_same};
use crate::files::rulebook::{Checked, Faults};
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks};
use crate::rules::rulebook::Rulebook;
use crate::rules::split_copies;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RulesEditor>()
        .add_systems(Last, make_changes.after(GameSystems::Closing).before(GameSystems::Edits));
}

#[derive(Resource, Default)]
pub struct RulesEditor {
    pub is_open: bool,
    /// The text as it was last read, while the editor is open. For a large rulebook it lags behind the typing.
    draft: Option<Arc<Draft>>,
    /// What was not deleted. It waits here while the person is asked.
    pub in_use: Option<InUse>,
    waiting: Vec<Change>,
    task: Option<Task<Outcome>>,
}

/// Edits that are made, and undone, as one.
#[derive(Clone)]
pub struct Change {
    pub edits: Vec<Edit>,
    pub news: String,
    /// The field, if it is typing. A run of typing in one field is undone as one.
    pub typed_in: Option<Place>,
}

impl RulesEditor {
    pub fn draft(&self) -> Option<&Arc<Draft>> {
        self.draft.as_ref()
    }

    pub fn make(&mut self, change: Change) {
        self.waiting.push(change);
    }

    /// Whether some changes are not in the draft yet.
    pub fn is_behind(&self) -> bool {
        !self.waiting.is_empty()
    }
}

/// What came of the first `count` of the waiting changes.
struct Outcome {
    before: Arc<str>,
    count: usize,
    /// `None` if the text is the same.
    after: Result<Option<Checked>, InUse>,
    draft: Option<Draft>,
}

fn work_out(before: Arc<str>, faults: Option<Faults>, changes: Vec<Change>) -> Outcome {
    let edits: Vec<_> = changes.iter().flat_map(|change| change.edits.iter().cloned()).collect();
    let text = (!edits.is_empty()).then(|| edited(&before, &edits)).transpose();
    let after = text.map(|text| text.filter(|text| **text != *before).map(|text| Checked::new(&text, "The rulebook")));
    let draft = match &after {
        Ok(Some(Checked { text, book })) => Draft::new(text.clone(), book.as_ref().err()),
        _ => Draft::new(before.clone(), faults.as_ref()),
    };
    Outcome { before, count: changes.len(), after, draft }
}

fn make_changes(
    mut editor: ResMut<RulesEditor>,
    rules: Res<Rules>,
    tasks: Res<Tasks>,
    mut requests: MessageWriter<EditRequest>,
    exits: MessageReader<AppExit>,
) {
    /// Up to this many bytes are read within the frame, so that a click shows at once.
    const SMALL: usize = 12_000;
    // A new rulebook arrives just after this, in the frame in which the editor is opened for it.
    let Some(open) = &rules.0 else {
        return *editor = RulesEditor { is_open: editor.is_open && !rules.is_changed(), ..default() };
    };
    let RulesEditor { is_open, draft, waiting, task, .. } = &mut *editor;
    let work = |count: usize| {
        let (text, faults, changes) = (open.text().clone(), open.faults().cloned(), waiting[..count].to_vec());
        move || work_out(text, faults, changes)
    };
    let is_stale = *is_open && draft.as_ref().is_none_or(|draft| !Arc::ptr_eq(draft.text(), open.text()));
    let is_typing = |one: &Change, next: &Change| one.typed_in.is_some() && next.typed_in.is_some();
    let next = waiting.chunk_by(is_typing).next().map_or(0, <[_]>::len);
    let outcome = match task.as_mut().map(Task::poll) {
        _ if !exits.is_empty() && next > 0 => work(waiting.len())(),
        Some(std::task::Poll::Pending) => return,
        Some(std::task::Poll::Ready(Some(outcome))) => outcome,
        // The failure has been reported, and trying again would only repeat it.
        Some(std::task::Poll::Ready(None)) => return *editor = default(),
        None if next == 0 && !is_stale => return drop(draft.take_if(|_| !*is_open)),
        None if open.text().len() <= SMALL => work(next)(),
        None => {
            let work = work(next);
            return *task = Some(tasks.start("changing a rulebook", |_| work()));
        }
    };
    requests.write_batch(editor.take_on(outcome, open, &tasks));
}

impl RulesEditor {
    fn take_on(&mut self, outcome: Outcome, open: &OpenRulebook, tasks: &Tasks) -> Option<EditRequest> {
        let changes: Vec<_> = self.waiting.drain(..outcome.count).collect();
        let was_slow = self.task.take().is_some();
        // An undo or a reload may have come first.
        if !Arc::ptr_eq(&outcome.before, open.text()) {
            return None;
        }
        self.is_open &= outcome.draft.is_some();
        let old = self.draft.replace(outcome.draft?.into());
        if was_slow {
            // Even freeing a large document takes longer than a frame.
            tasks.start_unawaited("closing a rulebook", |_| drop(old));
        }
        let checked = outcome.after.map_err(|in_use| self.in_use = Some(in_use)).ok()??;
        let mut renamed = open.clone().editable();
        for edit in changes.iter().flat_map(|change| &change.edits) {
            if let Edit::Rename { section, from, to } = edit {
                renamed.picks.iter_mut().for_each(|pick| follow_renaming(pick, open.book(), *section, from, to));
            }
        }
        let Change { news, typed_in, .. } = changes.into_iter().next_back()?;
        let replacement = Replacement::Rules(Rules(Some(renamed.with(checked))));
        Some(match typed_in {
            Some(_) => EditRequest::typed(replacement, news),
            None => EditRequest::replace(replacement, news),
        })
    }
}

/// A pick that is a team's name follows that team, and any other follows its characters.
fn follow_renaming(pick: &mut TeamPick, book: &Rulebook, section: Section, from: &str, to: &str) {
    let part = |part: &str| match split_copies(part) {
        _ if is_same(part, from) => to.to_owned(),
        Some((copies, name)) if is_same(name, from) => format!("{copies}x{to}"),
        _ => part.to_owned(),
    };
    match (section, book.team_names.find(&pick.team)) {
        (Section::Teams, Some(_)) if is_same(&pick.team, from) => to.clone_into(&mut pick.team),
        (Section::Characters, None) => pick.team = pick.team.split('+').map(part).collect::<Vec<_>>().join("+"),
        _ => {}
    }
}
