//! The game without its window: the entities alone, and then with the panels through `egui_kittest`.

mod accessibility;
mod adventure;
mod background_work;
mod closing;
mod duel_entities;
mod duel_panels;
mod gauntlet;
mod importing;
mod importing_rules;
mod lab_panels;
mod lost_work;
mod melee_entities;
mod melee_panels;
mod painter;
mod party_entities;
mod party_lab;
mod party_panels;
mod presenting;
mod roster_panels;
mod rpg_maker;
mod rulebook_battles;
mod rulebook_editor;
mod rulebook_lab;
mod screens;
mod sharing;
mod tournament;
mod undo;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::camera::visibility::VisibilityPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, Key, Modifiers};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::art::Art;
use super::battle::party::PartyRecord;
use super::battle::{Control, Playback, PlaybackCommand};
use super::notices::Notices;
use super::platform::WindowUi;
use super::stage::StageArea;
use super::stage::parts::Picture;
use super::storage::{DataFolder, SaveQueue};
use super::tasks::Tasks;
use crate::files::roster::Roster;
use crate::files::store::{Document, Store};
use crate::rules::party;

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

    /// From the back, and then from left to right.
    fn depth(&self) -> [f32; 3] {
        self.transform.translation().zxy().to_array()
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

    fn classic(&self) -> &party::Battle {
        self.one::<PartyRecord>().classic().unwrap()
    }

    #[track_caller]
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

    #[track_caller]
    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        wait(self, done, Self::update, Self::labels);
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
fn panels_over(game: App) -> Harness {
    panels_built(Harness::builder(), game)
}

fn panels_built(builder: egui_kittest::HarnessBuilder<App>, mut game: App) -> Harness {
    let lay_out_panels = |world: &mut World| {
        world.run_schedule(EguiPrimaryContextPass);
        world.remove_resource::<WindowUi>();
    };
    // The game survives a panic in the background, but a test must not.
    let check_for_panics = |notices: Res<Notices>| {
        assert_eq!(notices.problems().iter().find(|problem| problem.starts_with("Ironroll failed")), None);
    };
    game.add_systems(PostUpdate, (lay_out_panels.in_set(EguiPostUpdateSet::EndPass), check_for_panics));
    let frame = |ui: &mut egui::Ui, game: &mut App| {
        game.insert_resource(WindowUi(ui.new_child(egui::UiBuilder::new().max_rect(ui.viewport_rect()))));
        game.update();
    };
    let mut harness = builder.with_size([1280.0, 720.0]).with_step_dt(0.05).build_ui_state(frame, game);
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
    fn wait_for(&mut self, text: &str);

    fn switch_house_rule(&mut self, rule: &str) {
        self.click("House rules");
        self.click(rule);
        self.press(Key::Escape);
    }
}

impl Use for Harness {
    fn click(&mut self, label: &str) {
        self.get_all_by_label(label).last().unwrap().click();
        self.run_steps(4);
    }

    fn fill(&mut self, label: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node| node.accesskit_node().is_text_input();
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

    #[track_caller]
    fn step_until(&mut self, done: impl Fn(&Self) -> bool) {
        let step = |panels: &mut Self| {
            // Background work should have the cores.
            if panels.state().world().resource::<Tasks>().is_busy() {
                std::thread::sleep(Duration::from_millis(10));
            }
            panels.step();
        };
        let text = |node: egui_kittest::Node| node.accesskit_node().label().or(node.value());
        wait(self, done, step, |panels| panels.query_all_by(|_| true).filter_map(text).collect());
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.step_until(|panels| panels.shows(text));
        self.run_steps(3);
    }
}

/// Steps until `done`. Within a minute it gives up, quoting the line that waited and the text on screen.
#[track_caller]
fn wait<T>(game: &mut T, done: impl Fn(&T) -> bool, step: impl Fn(&mut T), text: impl Fn(&T) -> Vec<String>) {
    const PATIENCE: Duration = Duration::from_secs(58);
    let (start, caller) = (Instant::now(), std::panic::Location::caller());
    while !done(game) {
        if start.elapsed() > PATIENCE {
            let source = std::fs::read_to_string(caller.file()).unwrap_or_default();
            let line = source.lines().nth(caller.line() as usize - 1).unwrap_or_default();
            panic!("gave up waiting for `{}`. The screen says {:?}", line.trim(), text(game));
        }
        step(game);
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

/// The game started on a copy of the files as they are now, which is all that a kill would leave.
fn killed(panels: &Harness) -> Harness {
    let (old, new) = (&panels.state().world().resource::<Home>().0, TempDir::new().unwrap());
    for file in std::fs::read_dir(old.path()).unwrap().flatten().filter(|file| file.path().is_file()) {
        // A file that is being written may be gone by now, as it would be swept away.
        let _ = std::fs::copy(file.path(), new.path().join(file.file_name()));
    }
    panels_over(game_in(new.into(), FRAME))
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
