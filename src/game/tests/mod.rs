//! The game without its window: the entities alone, and then with the panels through `egui_kittest`.

mod access;
mod duel_entities;
mod duel_panels;
mod lab_panels;
mod party_entities;
mod party_panels;
mod roster_panels;

use super::panels::DataFolder;
use crate::files::store::Store;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::egui::{self, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::art::Art;
use super::battle::{Command, Control, Playback};
use super::stage::{Drawn, StageArea};

/// Keeps a test's data folder until its game is dropped.
#[derive(Resource)]
struct Home(Arc<TempDir>);

/// The headless game with an empty data folder, in which every frame lasts `frame`.
fn game(frame: Duration) -> App {
    game_in(Arc::new(TempDir::new().unwrap()), frame)
}

fn game_in(home: Arc<TempDir>, frame: Duration) -> App {
    let mut app = App::new();
    app.insert_resource(DataFolder(Store::at(home.path()))).insert_resource(Home(home));
    app.add_plugins((TimePlugin, super::headless_plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
        .insert_resource(StageArea(Rect::new(0.0, 0.0, 740.0, 624.0)));
    app
}

/// Looking at, and playing with, the one battle in a headless game.
trait Watch {
    fn one<C: Component>(&self) -> &C;
    fn count<C: Component>(&self) -> usize;
    fn control(&mut self, command: Command);
    fn run_until(&mut self, done: impl Fn(&Self) -> bool);
    fn sprites(&self) -> Vec<Drawn>;

    fn playback(&self) -> &Playback {
        self.one()
    }

    fn play_out(&mut self) {
        self.run_until(|game| game.playback().is_over());
    }

    /// The text on the stage.
    fn labels(&self) -> Vec<String> {
        let text = |drawn: Drawn| if let Art::Label(label) = drawn.art { Some(label.text) } else { None };
        self.sprites().into_iter().filter_map(text).collect()
    }
}

impl Watch for App {
    fn one<C: Component>(&self) -> &C {
        self.world().try_query::<&C>().unwrap().single(self.world()).unwrap()
    }

    fn count<C: Component>(&self) -> usize {
        self.world().try_query::<&C>().map_or(0, |mut query| query.iter(self.world()).count())
    }

    fn control(&mut self, command: Command) {
        let world = self.world_mut();
        let battle = world.query_filtered::<Entity, With<Playback>>().single(world).unwrap();
        world.write_message(Control { battle, command });
        self.update();
    }

    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..200_000 {
            if done(self) {
                return;
            }
            self.update();
        }
        panic!("the game never got there");
    }

    fn sprites(&self) -> Vec<Drawn> {
        self.world().try_query::<&Drawn>().unwrap().iter(self.world()).cloned().collect()
    }
}

type Harness = egui_kittest::Harness<'static, App>;

/// The headless game with its panels. Each step of the harness is one frame.
fn panels_over(game: App) -> Harness {
    let frame = |ui: &mut egui::Ui, game: &mut App| {
        game.update();
        super::panels::show(ui, game.world_mut()).unwrap();
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05).build_ui_state(frame, game);
    harness.run_steps(3);
    harness
}

fn panels() -> Harness {
    panels_over(game(Duration::from_millis(50)))
}

/// Using the panels as a person would.
trait Use {
    fn click(&mut self, label: &str);
    fn fill(&mut self, label: &str, text: &str);
    fn press(&mut self, key: Key);
    fn text_of(&self, label: &str) -> String;
    fn shows(&self, text: &str) -> bool;
    fn step_until(&mut self, done: impl Fn(&Self) -> bool);
}

impl Use for Harness {
    fn click(&mut self, label: &str) {
        self.get_all_by_label(label).last().unwrap().click();
        self.run_steps(4);
    }

    fn fill(&mut self, label: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node| egui_kittest::kittest::NodeT::accesskit_node(node).is_text_input();
        self.get_all_by_label(label).find(is_field).unwrap().focus();
        self.run_steps(2);
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.key_press(Key::Backspace);
        self.event(egui::Event::Text(text.to_owned()));
        self.run_steps(3);
    }

    fn press(&mut self, key: Key) {
        self.key_press(key);
        self.run_steps(3);
    }

    fn text_of(&self, label: &str) -> String {
        self.get_all_by_label(label).last().unwrap().value().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    fn step_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if done(self) {
                return;
            }
            self.step();
        }
        panic!("the panels never got there");
    }
}

/// The game after it has been closed and started again.
fn reopened(mut panels: Harness) -> Harness {
    panels.state_mut().world_mut().write_message(AppExit::Success);
    panels.step();
    panels_over(game_in(panels.state().world().resource::<Home>().0.clone(), Duration::from_millis(50)))
}

/// The game started on a data folder with these names and contents.
fn with_files(files: &[(&str, &str)]) -> Harness {
    let home = TempDir::new().unwrap();
    for (name, contents) in files {
        std::fs::write(home.path().join(name), contents).unwrap();
    }
    panels_over(game_in(home.into(), Duration::from_millis(50)))
}
