//! The list of saved encounters. They are edited in the Duel tab's form.

use super::toolbar::Toolbar;
use crate::files::roster::{Edit, Entry, NamedEncounter, Roster, key};
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::{Edits, ListedEntry};
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;
use crate::report::melee::group_title;

pub fn show(
    mut ui: ResMut<WindowUi>,
    mut toolbar: Toolbar,
    mut edits: Edits,
    mut search: Local<String>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    const HOW: &str =
        "To save an encounter, press Add a fighter in the Duel tab, and give it a name at the top of the form.";
    toolbar.for_encounters(&mut ui, &mut search);
    let asked = central_panel(&mut ui, |ui| {
        note(ui, HOW);
        scrolling(ui, "encounters", |ui| {
            let matching = edits.roster.with_built_in::<NamedEncounter>().filter(|it| it.key().contains(&key(&search)));
            let listed = |saved: &NamedEncounter| {
                let is_own = edits.roster.saved::<NamedEncounter>(saved.name.as_str()).is_some();
                let asked = card(ui, |ui| row_from_right(ui, |ui| row(ui, saved, is_own))).inner;
                asked.map(|asked| (asked, saved.clone()))
            };
            matching.filter_map(listed).last()
        })
    });
    match asked {
        Some((Asked::Open, saved)) => {
            saved.use_on(Side::First, &mut edits);
            next_screen.set(Screen::Duel);
        }
        Some((Asked::Delete, saved)) => {
            let news = format!("Deleted {}.", saved.name);
            edits.replace(Replacement::Roster(Edit::new(saved.alone(), Roster::default())), news);
        }
        None => {}
    }
}

enum Asked {
    Open,
    Delete,
}

fn row(ui: &mut Ui, saved: &NamedEncounter, is_own: bool) -> Option<Asked> {
    let mut button = |is_enabled, symbol: &str, verb: &str| {
        let button = enabled(ui, is_enabled, |ui| ui.button(format!("{symbol} {verb}")));
        named(button, &format!("{verb} {}", saved.name))
            .on_disabled_hover_text("Built-in entries cannot be deleted.")
            .clicked()
    };
    let open = button(true, icon::SWORD, "Open").then_some(Asked::Open);
    let delete = button(is_own, icon::TRASH, "Delete").then_some(Asked::Delete);
    let titles: Vec<_> =
        saved.encounter.groups().iter().map(|group| group_title(group.iter().map(|it| &it.name))).collect();
    from_left(ui, |ui| {
        let (_, face) = ui.allocate_space([28.0, 28.0].into());
        saved.paint(ui, face);
        ui.label(strong(saved.name.as_str(), Size::Body, palette::TEXT));
        one_line(ui, small(format!("{} against {}", titles[0], titles[1..].join(", then ")), palette::MUTED));
    });
    open.or(delete)
}
