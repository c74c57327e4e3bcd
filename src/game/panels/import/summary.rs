//! What has just come in, and what to do with it next.

use super::summary_list;
use crate::analysis::computer::Level;
use crate::analysis::rulebook::usual_levels;
use crate::files::rulebook::editing::Place;
use crate::files::sheet::Kind;
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::follow::Followers;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::forms::undo::EditRequest;
use crate::game::panels::dialog::dialog;
use crate::game::panels::lab::OpenInLab;
use crate::game::panels::prelude::*;
use crate::game::panels::rulebook::OpenEditor;
use crate::game::panels::shortcuts::command_name;
use crate::game::screen::Screen;
use crate::game::storage::{Arrivals, Imported, UndoImport};
use crate::report::{count, listed};
use crate::rules::Seed;
use crate::rules::melee::{Encounter, Fighter};
use crate::rules::party::Team;
use crate::rules::rulebook::Selection;

/// The first two entries of the kind that there is most of. A lone one meets itself.
enum Pair {
    Fighters([Fighter; 2]),
    Teams([Team; 2]),
    /// The import has picked them already.
    UnderRulebook(Selection),
}

/// The kind that there is most of, and how many.
fn main_kind(arrivals: &Arrivals) -> (Kind, usize) {
    let entries = match arrivals {
        Arrivals::InRoster { entries, .. } => entries,
        Arrivals::InRulebook { book, brought, .. } => {
            let has_teams = brought.teams.len() > 1 || brought.teams.len() == 1 && book.teams.len() > 1;
            return if has_teams {
                (Kind::Teams, brought.teams.len())
            } else {
                (Kind::Characters, brought.characters.len())
            };
        }
    };
    let sizes = [
        (Kind::Characters, entries.characters.len()),
        (Kind::Teams, entries.teams.len()),
        (Kind::Fighters, entries.fighters.len()),
    ];
    sizes.into_iter().max_by_key(|&(_, size)| size).unwrap_or(sizes[0])
}

impl Pair {
    fn of(arrivals: &Arrivals, rules: &Rules) -> Option<Self> {
        fn first_two<E: Clone>(entries: &[E]) -> Option<[E; 2]> {
            Some([entries.first()?.clone(), entries.get(1).or(entries.first())?.clone()])
        }
        let Arrivals::InRoster { entries, .. } = arrivals else {
            return rules.0.as_ref()?.selection().ok().map(Self::UnderRulebook);
        };
        match main_kind(arrivals).0 {
            Kind::Fighters => first_two(&entries.fighters).map(Self::Fighters),
            Kind::Teams => first_two(&entries.teams).map(Self::Teams),
            Kind::Characters => first_two(&entries.characters).map(|pair| Self::Teams(pair.map(Team::of_one))),
        }
    }

    fn title(&self) -> String {
        let [first, second] = match self {
            Self::Fighters(pair) => pair.each_ref().map(|fighter| fighter.name.as_str()),
            Self::Teams(pair) => pair.each_ref().map(|team| team.name.as_str()),
            Self::UnderRulebook(selection) => selection.line_ups.each_ref().map(|team| team.name.as_str()),
        };
        format!("{first} against {}", if first == second { "itself" } else { second })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Undo,
    Chart,
    Lab,
    Fight,
}

#[derive(SystemParam)]
pub struct Destinations<'w> {
    duel_form: Res<'w, DuelForm>,
    party_form: Res<'w, PartyForm>,
    rules: Res<'w, Rules>,
    edits: MessageWriter<'w, EditRequest>,
    duels: MessageWriter<'w, DuelRequest>,
    battles: MessageWriter<'w, PartyRequest>,
    lab: MessageWriter<'w, OpenInLab>,
    editor: OpenEditor<'w>,
    screen: ResMut<'w, NextState<Screen>>,
}

impl Destinations<'_> {
    fn fill_form(&mut self, pair: &Pair) {
        self.edits.write(match pair {
            Pair::Fighters(fighters) => EditRequest::set_up_pair(fighters.clone(), &self.duel_form),
            Pair::Teams(teams) => EditRequest::set_up_teams(teams),
            Pair::UnderRulebook(_) => return,
        });
    }

    fn fight(&mut self, pair: Pair) {
        match &pair {
            Pair::Fighters(fighters) => {
                self.fill_form(&pair);
                let encounter = Encounter::pair(fighters.clone(), self.duel_form.rules);
                self.duels.write(DuelRequest::start(DuelSetup::fresh(encounter)));
            }
            // The person may yet choose to keep a battle that they are playing, and then the form must stay too.
            Pair::Teams(teams) => {
                let (settings, players) =
                    (self.party_form.settings().unwrap_or_default(), [Player::Computer(Level::Tactical); 2]);
                let setup = PartySetup::live(teams.clone(), settings, players, Seed::random());
                self.battles.write(PartyRequest::start(PartySetup { fills_form: true, ..setup }));
            }
            Pair::UnderRulebook(selection) => {
                let players = usual_levels(selection.teams().each_ref()).map(Player::Computer);
                self.battles.write(PartyRequest::under_rulebook(selection.clone(), players, Seed::random()));
            }
        }
    }

    fn open_chart(&mut self) {
        let first_type = self.rules.0.as_ref().and_then(|open| open.book().names.types.iter().next());
        self.editor.at(Place::top("types").key(first_type.unwrap_or_default()));
        self.battles.write(PartyRequest::clear());
        NextState::set_if_neq(&mut self.screen, Screen::Party);
    }

    fn open_lab(&mut self, pair: &Pair, imported: &Imported) {
        let (kind, size) = main_kind(&imported.arrivals);
        if size > 2 {
            self.lab.write(OpenInLab::Everyone { kind, only_last_file: imported.is_from_file });
        } else {
            self.fill_form(pair);
            self.lab.write(OpenInLab::MatchUp(kind));
        }
    }
}

pub fn show(
    mut commands: Commands,
    ui: Res<WindowUi>,
    imported: Res<Imported>,
    mut destinations: Destinations,
    followers: Followers,
    mut undo: MessageWriter<UndoImport>,
) {
    let (pair, mut next) = (Pair::of(&imported.arrivals, &destinations.rules), None);
    let is_closed = dialog(&ui, &format!("Imported {}", imported.arrivals.size_in_words()), 620.0, |ui| {
        summary_list::show(ui, &imported.arrivals);
        small_print(ui, &imported);
        match &imported.arrivals {
            Arrivals::InRoster { entries, .. } => {
                if let edited @ [_, ..] = &followers.differing_from(entries)[..] {
                    let warning = format!(
                        "You have typed other numbers for {}, and the forms and the Lab keep those.",
                        listed(edited)
                    );
                    ui.label(small(warning, palette::ACCENT));
                }
            }
            Arrivals::InRulebook { book, cautions, .. } => {
                cautions.iter().for_each(|caution| _ = ui.label(small(format!("{caution}."), palette::ACCENT)));
                if book.names.types.len() > 0 && button(ui, icon::GRID_NINE, "Fill in the type chart").clicked() {
                    next = Some(Next::Chart);
                }
            }
        }
        next = next.or(ui.horizontal(|ui| buttons(ui, pair.as_ref())).inner);
        false
    });
    match (next, pair) {
        (Some(Next::Undo), _) => {
            undo.write(UndoImport);
            return;
        }
        (Some(Next::Chart), _) => destinations.open_chart(),
        (Some(Next::Lab), Some(pair)) => destinations.open_lab(&pair, &imported),
        (Some(Next::Fight), Some(pair)) => destinations.fight(pair),
        _ if is_closed => {}
        _ => return,
    }
    commands.remove_resource::<Imported>();
}

fn small_print(ui: &mut Ui, imported: &Imported) {
    let (place, passed_over) = match &imported.arrivals {
        Arrivals::InRoster { passed_over, .. } => ("and saved in the Roster tab".to_owned(), *passed_over),
        Arrivals::InRulebook { book, .. } => (format!("into the rulebook {}, in the Party tab", book.name), 0),
    };
    let mut sentences = vec![format!("From {}, {place}.", imported.title)];
    if imported.skipped_rows > 0 {
        sentences.push(format!("{} skipped.", count(imported.skipped_rows, "bad row was", "bad rows were")));
    }
    if passed_over > 0 {
        sentences.push(format!("{} way to a namesake.", count(passed_over, "entry gave", "entries gave")));
    }
    if imported.is_from_file && IN_BROWSER {
        sentences.push("After you change the file, drop it here again.".to_owned());
    } else if imported.is_from_file {
        let key = command_name(ui, Key::R);
        sentences.push(format!("Keep working in the file: {key} reloads it, and the Lab follows each save."));
    }
    note(ui, sentences.join(" "));
}

fn buttons(ui: &mut Ui, pair: Option<&Pair>) -> Option<Next> {
    let mut next = None;
    let mut plain = |ui: &mut Ui, symbol: &str, name: &str, width: f32, meaning: Next| {
        if named(ui.add_sized(vec2(width, 36.0), Button::new(format!("{symbol} {name}"))), name).clicked() {
            next = Some(meaning);
        }
    };
    plain(ui, icon::ARROW_U_UP_LEFT, "Undo the import", 150.0, Next::Undo);
    let is_fight = pair.is_some_and(|pair| {
        from_right(ui, |ui| {
            let fight = primary(ui, "Watch a fight", vec2(170.0, 36.0), true);
            if ui.memory(|memory| memory.focused().is_none()) {
                fight.request_focus();
            }
            plain(ui, icon::FLASK, "Open in the Lab", 160.0, Next::Lab);
            fight.on_hover_text(format!("{}.", pair.title())).clicked()
        })
    });
    next.or(is_fight.then_some(Next::Fight))
}
