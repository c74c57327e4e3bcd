//! The game without its window: the entities alone, and then with the panels through `egui_kittest`.

mod accessibility;
mod background_work;
mod closing;
mod duel_entities;
mod duel_panels;
mod gauntlet;
mod importing;
mod lab_panels;
mod melee_entities;
mod melee_panels;
mod party_entities;
mod party_lab;
mod party_panels;
mod presenting;
mod roster_panels;
mod tournament;
mod undo;

use std::sync::Arc;
use std::time::Duration;

use bevy::camera::visibility::VisibilityPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, Key, Modifiers};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::art::Art;
use super::battle::{Control, Playback, PlaybackCommand};
use super::platform::WindowUi;
use super::stage::StageArea;
use super::stage::parts::Picture;
use super::storage::{DataFolder, SaveQueue};
use crate::files::roster::Roster;
use crate::files::store::{Document, Store};

const FRAME: Duration = Duration::from_millis(50);

/// Keeps a test's data folder until its game is dropped.
#[derive(Resource)]
struct Home(Arc<TempDir>);

/// The headless game with an empty data folder, in which every frame lasts `frame`.
fn game(frame: Duration) -> App {
    game_in(Arc::new(TempDir::new().unwrap()), frame)
}

fn game_in(home: Arc<TempDir>, frame: Duration) -> App {
    let mut app = App::new();
    app.insert_resource(DataFolder(Store::at(home.path())))
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin, WindowPlugin::default()))
        .add_plugins((AssetPlugin::default(), MeshPlugin, TransformPlugin, VisibilityPlugin))
        .init_asset::<Image>()
        .add_plugins(super::headless_plugin)
        .insert_resource(Home(home))
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
        .insert_resource(StageArea { rect: Rect::new(0.0, 0.0, 740.0, 624.0), scale_factor: 1.0 });
    app
}

/// A sprite that Bevy would draw: it is visible, has an image and covers some of the world.
#[derive(Clone, Debug, PartialEq)]
struct Drawn {
    art: Art,
    transform: GlobalTransform,
    /// In the camera's world.
    size: Vec2,
    color: Color,
}

impl Drawn {
    fn of(game: &App, entity: Entity) -> Option<Self> {
        let (picture, sprite, &transform, visibility) = game
            .world()
            .entity(entity)
            .get_components::<(&Picture, &Sprite, &GlobalTransform, &InheritedVisibility)>()
            .ok()?;
        let size = (sprite.custom_size? * transform.scale().truncate()).abs();
        let has_image = game.world().resource::<Assets<Image>>().contains(&sprite.image);
        let is_drawn = visibility.get() && has_image && size.min_element() > 0.0 && sprite.color.alpha() > 0.0;
        is_drawn.then(|| Self { art: picture.art.clone(), transform, size, color: sprite.color })
    }

    fn at(&self) -> Vec2 {
        self.transform.translation().truncate()
    }
}

/// Looking at, and playing with, the one battle in a headless game.
trait Watch {
    fn one<C: Component>(&self) -> &C;
    fn entity_with<C: Component>(&self) -> Entity;
    fn count<C: Component>(&self) -> usize;
    fn control(&mut self, command: PlaybackCommand);
    fn run_until(&mut self, done: impl Fn(&Self) -> bool);
    /// What Bevy would draw, from left to right.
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

    fn stage_says(&self, text: &str) -> bool {
        self.labels().iter().any(|label| label == text)
    }
}

impl Watch for App {
    fn one<C: Component>(&self) -> &C {
        self.world().try_query::<&C>().unwrap().single(self.world()).unwrap()
    }

    fn entity_with<C: Component>(&self) -> Entity {
        self.world().try_query_filtered::<Entity, With<C>>().unwrap().single(self.world()).unwrap()
    }

    fn count<C: Component>(&self) -> usize {
        self.world().try_query::<&C>().map_or(0, |mut query| query.iter(self.world()).count())
    }

    fn control(&mut self, command: PlaybackCommand) {
        let battle = self.entity_with::<Playback>();
        self.world_mut().write_message(Control { battle, command });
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
        let Some(mut entities) = self.world().try_query_filtered::<Entity, With<Sprite>>() else { return Vec::new() };
        let mut sprites: Vec<_> = entities.iter(self.world()).filter_map(|entity| Drawn::of(self, entity)).collect();
        let place = |drawn: &Drawn| drawn.transform.translation().to_array();
        sprites.sort_by(|one, other| place(one).partial_cmp(&place(other)).unwrap());
        sprites
    }
}

type Harness = egui_kittest::Harness<'static, App>;

/// The headless game with its panels. Each step of the harness is one frame.
fn panels_over(mut game: App) -> Harness {
    let lay_out_panels = |world: &mut World| {
        world.run_schedule(EguiPrimaryContextPass);
        world.remove_resource::<WindowUi>();
    };
    game.add_systems(PostUpdate, lay_out_panels.in_set(EguiPostUpdateSet::EndPass));
    let frame = |ui: &mut egui::Ui, game: &mut App| {
        game.insert_resource(WindowUi(ui.new_child(egui::UiBuilder::new())));
        game.update();
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05).build_ui_state(frame, game);
    harness.run_steps(3);
    harness
}

fn panels() -> Harness {
    panels_over(game(FRAME))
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
        for frame in 0..20_000 {
            if done(self) {
                return;
            }
            // This long a wait is for background work, which should have the cores.
            if frame > 1_000 {
                std::thread::sleep(Duration::from_millis(20));
            }
            self.step();
        }
        panic!("the panels never got there");
    }
}

/// The game after its window's close button has been pressed, and it has been started again.
fn reopened(mut panels: Harness) -> Harness {
    let window = panels.state().entity_with::<Window>();
    panels.state_mut().world_mut().write_message(WindowCloseRequested { window });
    panels.step_until(|panels| panels.state().should_exit().is_some());
    // The old game is still whole here, so only what it saved in its last frame is found.
    panels_over(game_in(panels.state().world().resource::<Home>().0.clone(), FRAME))
}

/// The game after it has ended as Cmd+Q ends it on macOS, and it has been started again.
fn quit_without_a_last_frame(mut panels: Harness) -> Harness {
    let home = panels.state().world().resource::<Home>().0.clone();
    panels.state_mut().world_mut().clear_all();
    panels_over(game_in(home, FRAME))
}

fn store(panels: &Harness) -> Store {
    panels.state().world().resource::<DataFolder>().0.clone()
}

/// What is in the roster's file once every save has been tried.
fn saved_roster(panels: &mut Harness) -> Roster {
    panels.step_until(|panels| panels.state().world().resource::<SaveQueue>().is_idle());
    store(panels).load(&mut |warning| panic!("{warning}")).unwrap()
}

/// Each fighter in the roster's file, as "name CR".
fn saved_fighters(panels: &mut Harness) -> Vec<String> {
    saved_roster(panels).fighters.iter().map(|fighter| format!("{} {}", fighter.name, fighter.stats.cr)).collect()
}

/// Checks that a saved file is read, and that all of it would be written again.
fn opens_whole<D: Document>(file: &str) {
    let panels = with_files(&[(&format!("{}.json", D::NAME), file)]);
    let mut expected: serde_json::Value = serde_json::from_str(file).unwrap();
    expected.as_object_mut().unwrap().remove("format");
    let loaded: D = store(&panels).load(&mut |warning| panic!("{warning}")).unwrap();
    assert_eq!(serde_json::to_value(loaded.to_file()).unwrap(), expected);
}

/// The game started on a data folder with these names and contents.
fn with_files(files: &[(&str, &str)]) -> Harness {
    let home = TempDir::new().unwrap();
    for (name, contents) in files {
        std::fs::write(home.path().join(name), contents).unwrap();
    }
    panels_over(game_in(home.into(), FRAME))
}
