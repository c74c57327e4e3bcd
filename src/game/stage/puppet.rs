//! A figure as a hierarchy of jointed parts, which follow its [`Stance`].

use bevy::prelude::*;

use super::motion::{during, facing};
use super::picture::picture;
use super::pose::{FREEZE, Pose};
use super::root::{FighterOf, group};
use super::{StageSystems, layer};
use crate::game::art::rig::{self, Joint, Rig};
use crate::game::art::{Art, Prop};
use crate::game::settings::Settings;
use crate::rules::{Figure, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (place_puppets, pose_parts, light_parts).in_set(StageSystems::Animate));
}

/// The z between one part and the next. A whole puppet stays within one unit.
const PART_DEPTH: f32 = 0.05;
/// The shape of a figure that has melted.
const PUDDLE: Vec3 = vec3(1.25, 0.2, 1.0);

/// A figure, and its place on the stage.
#[derive(Component, Clone, Copy)]
#[require(Stance, Transform, Visibility)]
pub struct Puppet {
    pub figure: Figure,
    pub side: Side,
    pub feet: Vec2,
    pub size: f32,
}

/// What a puppet is doing now.
#[derive(Component, Clone, Copy, Default)]
pub struct Stance {
    pub pose: Pose,
    /// Where `pose.advance` takes it, from its place.
    pub lunge: Vec2,
    /// From 0 to 1 each: how dark it has gone in falling, and how brightly a blow lights it up.
    pub dimming: f32,
    pub flash: f32,
    /// From 0 to 1: how far it has dwindled in being out of the battle.
    pub absence: f32,
    /// Higher is nearer.
    pub depth: u8,
}

/// The flash of a figure that was hurt `seconds` ago.
pub fn flash(seconds: f32) -> f32 {
    const LASTS: f32 = FREEZE + 0.1;
    during(seconds, 0.0, LASTS).map_or(0.0, |life| 1.0 - life)
}

/// One of the entities that make up a puppet.
#[derive(Component, Clone, Copy)]
enum Part {
    Shadow,
    /// Holds the torso and the legs, and tilts about the feet.
    Body,
    Jointed {
        joint: Joint,
        /// Where it sits on its parent when at rest.
        rest: Vec3,
    },
}

impl Puppet {
    fn rig(self) -> &'static Rig {
        rig::of(self.figure)
    }

    /// Where blows land.
    pub fn chest(self) -> Vec2 {
        const FORWARD: f32 = 22.0;
        const SHARE_OF_HEIGHT: f32 = 0.62;
        self.feet + vec2(FORWARD * facing(self.side), SHARE_OF_HEIGHT * self.rig().height) * self.size
    }

    /// Just above the head.
    pub fn top(self) -> Vec2 {
        self.feet + Vec2::Y * self.rig().height * self.size
    }

    /// How far the figure must move for its weapon to reach `target`.
    pub fn lunge_to(self, target: Self) -> Vec2 {
        let reach = self.rig().reach * self.size * facing(self.side);
        vec2(target.chest().x - reach, target.feet.y) - self.feet
    }

    /// Spawns the puppet of `fighter`.
    pub fn spawn(self, parent: &mut ChildSpawnerCommands, fighter: Entity) -> Entity {
        let mut root = parent.spawn((self, FighterOf(fighter)));
        root.with_children(|puppet| {
            puppet.spawn((Part::Shadow, picture(Prop::Shadow, Vec2::ZERO, -PART_DEPTH).sized(self.size)));
            puppet
                .spawn((Part::Body, group(Vec2::ZERO, 0.0)))
                .with_children(|body| self.spawn_parts(body, None, Vec3::ZERO));
        });
        root.id()
    }

    /// Spawns the parts that hang from the joint `holder`, whose pivot is at `holder_pivot` on the whole figure.
    fn spawn_parts(self, parent: &mut ChildSpawnerCommands, holder: Option<Joint>, holder_pivot: Vec3) {
        for (index, part) in self.rig().parts.iter().enumerate().filter(|(_, part)| part.joint.holder() == holder) {
            // A figure's file measures downwards.
            let pivot = (part.pivot * vec2(1.0, -1.0) * self.size).extend(index as f32 * PART_DEPTH);
            let rest = pivot - holder_pivot;
            let art = Art::Part { figure: self.figure, index, side: self.side };
            parent
                .spawn((
                    Part::Jointed { joint: part.joint, rest },
                    picture(art, rest.truncate(), rest.z).sized(self.size),
                ))
                .with_children(|parts| self.spawn_parts(parts, Some(part.joint), pivot));
        }
    }
}

/// A pose as this figure's build can take it, and how far its body has moved in falling.
fn fitted_to(rig: &Rig, pose: Pose) -> (Pose, Vec2) {
    /// A long body cannot lean or crouch as far as an upright one, and it falls by splaying its legs.
    const BEAST_LEAN: f32 = 0.4;
    const BEAST_CROUCH: f32 = 0.5;
    const SPLAYED_LEGS: f32 = 92.0;
    const SPLAYED_ARM: f32 = 50.0;
    /// The feet slide forwards as an upright body topples, so that it lies near where it stood.
    const TOPPLED_TILT: f32 = 86.0;
    const SLIDE_SHARE_OF_HEIGHT: f32 = 0.54;
    const LYING_HEIGHT: f32 = 26.0;
    match rig.collapse {
        Some(depth) => {
            let splayed = Pose {
                lean: pose.lean * BEAST_LEAN,
                crouch: pose.crouch * BEAST_CROUCH,
                stride: pose.stride + SPLAYED_LEGS * pose.fallen,
                off_arm: -pose.off_arm / 2.0 - SPLAYED_ARM * pose.fallen,
                ..pose
            };
            (splayed, Vec2::NEG_Y * depth * pose.fallen)
        }
        None => {
            let toppled = Pose { tilt: pose.tilt - TOPPLED_TILT * pose.fallen, ..pose };
            (toppled, vec2(SLIDE_SHARE_OF_HEIGHT * rig.height, LYING_HEIGHT) * pose.fallen)
        }
    }
}

/// How far a joint is turned towards the opponent, in degrees.
fn angle_of(joint: Joint, rig: &Rig, pose: Pose) -> f32 {
    const WRIST: f32 = 16.0;
    let [wound_up, striking, fallen] = rig.swing;
    match joint {
        Joint::Torso => pose.lean,
        Joint::Head => pose.head,
        Joint::Arm => pose.swing.abs() * if pose.swing > 0.0 { striking } else { wound_up } + pose.fallen * fallen,
        Joint::Weapon => WRIST * pose.swing,
        Joint::OffArm => pose.off_arm,
        Joint::Cape => pose.cape,
        Joint::LegFront => -pose.stride,
        Joint::LegBack => pose.stride,
    }
}

/// Figures are drawn facing right, so towards the opponent is clockwise.
fn turned(degrees: f32) -> Quat {
    Quat::from_rotation_z(-degrees.to_radians())
}

fn shadow(pose: Pose, size: f32) -> Transform {
    const FALLEN_SHIFT: f32 = 6.0;
    const FALLEN_WIDENING: f32 = 0.6;
    /// At this height, a shadow would have shrunk to nothing.
    const VANISHING_HEIGHT: f32 = 160.0;
    let scale = vec2(1.0 + FALLEN_WIDENING * pose.fallen, 1.0) * (1.0 - pose.lift / VANISHING_HEIGHT);
    Transform::from_xyz(-FALLEN_SHIFT * pose.fallen * size, 0.0, -PART_DEPTH).with_scale(scale.extend(1.0))
}

fn place_puppets(mut puppets: Query<(&Puppet, &Stance, &mut Transform)>) {
    for (puppet, Stance { pose, lunge, depth, absence, .. }, mut transform) in &mut puppets {
        let facing = facing(puppet.side);
        let ground = puppet.feet + *lunge * pose.advance + Vec2::X * pose.forward * facing * puppet.size;
        transform.translation = ground.extend(layer::PUPPETS + f32::from(*depth));
        transform.scale = (vec2(facing, 1.0) * (1.0 - absence)).extend(1.0);
    }
}

fn pose_parts(
    puppets: Query<(Entity, &Puppet, &Stance)>,
    children: Query<&Children>,
    mut parts: Query<(&Part, &mut Transform)>,
) {
    for (entity, puppet, stance) in &puppets {
        let (pose, fall) = fitted_to(puppet.rig(), stance.pose);
        let mut own_parts = parts.iter_many_mut(children.iter_descendants(entity));
        while let Some((&part, mut transform)) = own_parts.fetch_next() {
            *transform = match part {
                Part::Shadow => shadow(pose, puppet.size),
                Part::Body => {
                    let shift = (fall + Vec2::Y * pose.lift) * puppet.size;
                    let scale = Vec3::ONE.lerp(PUDDLE, if puppet.rig().melts { pose.fallen } else { 0.0 });
                    Transform::from_translation(shift.extend(0.0)).with_rotation(turned(pose.tilt)).with_scale(scale)
                }
                Part::Jointed { joint, rest } => {
                    let sink = if joint == Joint::Torso { pose.crouch * puppet.size } else { 0.0 };
                    Transform::from_translation(rest - Vec3::Y * sink).with_rotation(turned(angle_of(
                        joint,
                        puppet.rig(),
                        pose,
                    )))
                }
            };
        }
    }
}

fn light_parts(
    puppets: Query<(Entity, &Stance)>,
    children: Query<&Children>,
    mut parts: Query<(&Part, &mut Sprite)>,
    settings: Res<Settings>,
) {
    /// A sprite's colour multiplies its image, so above 1 it brightens.
    const FULL_FLASH: f32 = 2.2;
    for (entity, stance) in &puppets {
        let flash = if settings.reduced_motion { 0.0 } else { stance.flash };
        let light = 1.0 - stance.dimming + FULL_FLASH * flash;
        let mut own_parts = parts.iter_many_mut(children.iter_descendants(entity));
        while let Some((part, sprite)) = own_parts.fetch_next() {
            if let Part::Jointed { .. } = part {
                sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(Color::linear_rgb(light, light, light));
            }
        }
    }
}
