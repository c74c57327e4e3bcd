//! The entity at the root of a stage: where it is in the window, and what moment of its battle it shows.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::StageSystems;
use crate::game::battle::duel::{AwaitsDice, DuelRecord};
use crate::game::battle::{OnScreen, Playback};
use crate::game::forms::orders::OrderEntry;
use crate::game::screen::View;

pub(super) fn plugin(app: &mut App) {
    let layout_changed = resource_changed::<StageArea>.or_eager(state_changed::<View>);
    app.init_resource::<StageArea>()
        .add_systems(PostUpdate, despawn_stages.run_if(layout_changed).in_set(StageSystems::Clear))
        .add_systems(PostUpdate, (follow_playback, clear_last_clip).chain().in_set(StageSystems::FollowPlayback));
}

/// The part of the window that the panels leave for the stage.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct StageArea {
    /// In the camera's world: logical pixels from the window's bottom left.
    pub rect: Rect,
    /// Physical pixels to a logical one.
    pub scale_factor: f32,
}

/// The root of everything that shows one battle or line-up.
#[derive(Component, Clone, Copy)]
#[require(Visibility, Clock, Showing)]
pub struct Stage {
    /// In stage units.
    pub size: Vec2,
    pub view: View,
    area: StageArea,
}

impl Stage {
    /// In the presentation view, this much of the foot of the stage is left for the floating controls.
    pub const CONTROLS_ROOM: f32 = 34.0;

    /// The largest stage that fills `area` and is at least `least_size`. `None` if there is next to no room.
    pub fn fitting(area: StageArea, view: View, least_size: Vec2) -> Option<Self> {
        const SMALLEST_SCALE: f32 = 0.1;
        let scale = (area.rect.size() / least_size).min_element();
        (scale > SMALLEST_SCALE).then(|| Self { size: area.rect.size() / scale, view, area })
    }

    /// The stage of `battle`. It goes when the battle does, or when the battle's screen is left.
    pub fn bundle(self, battle: Entity, on_screen: OnScreen) -> impl Bundle {
        let transform = Transform::from_translation(self.to_world(Vec2::ZERO).extend(0.0))
            .with_scale(Vec2::splat(self.scale()).extend(1.0));
        (self, StageOf(battle), DespawnOnExit(on_screen.0), transform)
    }

    /// The point that lies `distance` below the middle of the top edge.
    pub fn below_top(self, distance: f32) -> Vec2 {
        vec2(0.0, self.size.y - distance)
    }

    /// Where a point of the stage is in the camera's world.
    pub fn to_world(self, point: Vec2) -> Vec2 {
        vec2(self.area.rect.center().x, self.area.rect.min.y) + point * self.scale()
    }

    /// Physical pixels to a stage unit.
    pub fn pixels_per_unit(self) -> f32 {
        self.scale() * self.area.scale_factor
    }

    fn scale(self) -> f32 {
        self.area.rect.height() / self.size.y
    }
}

/// The battle or line-up that a stage shows.
#[derive(Component)]
#[relationship(relationship_target = Staged)]
pub struct StageOf(pub Entity);

/// A battle's stage, while it has one.
#[derive(Component)]
#[relationship_target(relationship = StageOf, linked_spawn)]
pub struct Staged(Entity);

impl Staged {
    pub fn stage(&self) -> Entity {
        self.0
    }
}

/// The fighter that a puppet, a bar or a tray shows.
#[derive(Component)]
#[relationship(relationship_target = ShownBy)]
pub struct FighterOf(pub Entity);

/// Everything on stage that shows a fighter.
#[derive(Component)]
#[relationship_target(relationship = FighterOf)]
pub struct ShownBy(Vec<Entity>);

/// The part of its battle that a stage is showing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Showing {
    /// The fighters, before anything has happened.
    #[default]
    Opening,
    /// The clip with this index.
    Clip(usize),
    /// The fighters after this many clips, while a person picks orders or has changed a CR.
    BetweenRounds(usize),
    Finale,
}

/// The seconds since what is [`Showing`] began. Everything under it that moves reads this.
#[derive(Component, Default)]
pub struct Clock(pub f32);

/// Marks an entity that goes when its stage moves on from what it is [`Showing`].
#[derive(Component, Default)]
pub struct OfThisClip;

/// Finds the stage that an entity is on.
#[derive(SystemParam)]
pub struct Stages<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    stages: Query<'w, 's, (&'static Stage, &'static Clock)>,
}

impl Stages<'_, '_> {
    pub fn stage_of(&self, entity: Entity) -> Option<Stage> {
        self.stages.get(self.parents.root_ancestor(entity)).ok().map(|(stage, _)| *stage)
    }

    /// The [`Clock`] of the entity's stage.
    pub fn seconds(&self, entity: Entity) -> f32 {
        self.stages.get(self.parents.root_ancestor(entity)).map_or(0.0, |(_, clock)| clock.0)
    }
}

/// A new size needs every picture drawn again, so the stage is simply spawned afresh.
fn despawn_stages(mut commands: Commands, stages: Query<Entity, With<Stage>>) {
    for stage in &stages {
        commands.entity(stage).try_despawn();
    }
}

/// What tells whether a battle is waiting for a person.
type Waits<'a> = (Has<OrderEntry>, Has<AwaitsDice>, Option<&'a DuelRecord>);

fn follow_playback(mut stages: Query<(&StageOf, &mut Showing, &mut Clock)>, battles: Query<(&Playback, Waits)>) {
    for (stage_of, mut showing, mut clock) in &mut stages {
        let Ok((playback, (awaits_orders, awaits_dice, duel))) = battles.get(stage_of.0) else { continue };
        let (now_showing, seconds) = match (playback.finale().filter(|_| !awaits_dice), playback.position()) {
            (Some(seconds), _) => (Showing::Finale, seconds),
            _ if awaits_orders && playback.is_caught_up() || duel.is_some_and(|duel| duel.is_at_a_change(playback)) => {
                (Showing::BetweenRounds(playback.shown()), 0.0)
            }
            (None, Some(position)) => (Showing::Clip(position.clip), position.seconds),
            (None, None) => (Showing::Opening, playback.seconds()),
        };
        showing.set_if_neq(now_showing);
        clock.0 = seconds;
    }
}

fn clear_last_clip(
    mut commands: Commands,
    stages: Query<Entity, Changed<Showing>>,
    children: Query<&Children>,
    leftovers: Query<Entity, With<OfThisClip>>,
) {
    for stage in &stages {
        for leftover in leftovers.iter_many(children.iter_descendants(stage)) {
            commands.entity(leftover).try_despawn();
        }
    }
}

/// Spawns an empty parent under `parent`, for things that last as long as the clip on stage.
pub fn clip_group<'a>(commands: &'a mut Commands, parent: Entity) -> EntityCommands<'a> {
    commands.spawn((OfThisClip, ChildOf(parent), group(Vec2::ZERO, 0.0)))
}

/// An entity that only holds others.
pub fn group(position: Vec2, layer: f32) -> impl Bundle {
    (Transform::from_translation(position.extend(layer)), Visibility::default())
}
