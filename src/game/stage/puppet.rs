//! Draws a figure's parts in a pose.

use bevy::math::{Affine2, Vec2, vec2};

use super::canvas::Canvas;
use super::motion::facing;
use super::pose::Pose;
use crate::game::art::rig::{self, Joint};
use crate::game::art::{Art, Prop};
use crate::rules::{Figure, Side};

/// A figure at its place on the stage.
#[derive(Clone, Copy)]
pub struct Puppet {
    pub figure: Figure,
    pub side: Side,
    pub feet: Vec2,
    pub size: f32,
}

impl Puppet {
    /// Where blows land.
    pub fn chest(&self) -> Vec2 {
        self.feet + vec2(22.0 * facing(self.side), -0.62 * rig::of(self.figure).height) * self.size
    }

    /// Just above the head.
    pub fn top(&self) -> Vec2 {
        self.feet - vec2(0.0, rig::of(self.figure).height * self.size)
    }

    /// How far the figure must move for its weapon to reach `target`.
    pub fn lunge_to(&self, target: &Self) -> Vec2 {
        let reach = rig::of(self.figure).reach * self.size * facing(self.side);
        vec2(target.chest().x - reach, target.feet.y) - self.feet
    }

    /// Draws the figure `pose.advance` of the way along `lunge`, with its colours times `light`.
    pub fn draw(&self, canvas: &mut Canvas, pose: Pose, lunge: Vec2, light: f32) {
        let rig = rig::of(self.figure);
        let facing = facing(self.side);
        let ground = self.feet + lunge * pose.advance + vec2(pose.step * facing * self.size, 0.0);
        canvas
            .draw(Prop::Shadow, ground - vec2(pose.fallen * 6.0 * facing * self.size, 0.0))
            .size(self.size)
            .stretch(vec2(1.0 + pose.fallen * 0.6, 1.0) * (1.0 - pose.lift / 160.0));

        let (pose, topple) = match rig.collapse {
            // A long body cannot lean as far as an upright one, and it falls by splaying its legs.
            Some(depth) => {
                let calmer =
                    Pose { lean: pose.lean * 0.4, crouch: pose.crouch * 0.5, off_arm: pose.off_arm * -0.5, ..pose };
                (
                    Pose {
                        stride: pose.stride + 92.0 * pose.fallen,
                        off_arm: calmer.off_arm - 50.0 * pose.fallen,
                        ..calmer
                    },
                    vec2(0.0, depth) * pose.fallen,
                )
            }
            // The feet slide forwards as the body topples, so that it lies near where it stood.
            None => {
                (Pose { tilt: pose.tilt - 86.0 * pose.fallen, ..pose }, vec2(0.54 * rig.height, -26.0) * pose.fallen)
            }
        };
        let body = Affine2::from_angle_translation(pose.tilt.to_radians(), topple - vec2(0.0, pose.lift));
        let turn = |pivot: Vec2, degrees: f32| {
            Affine2::from_angle_translation(degrees.to_radians(), pivot) * Affine2::from_translation(-pivot)
        };
        let torso = body * Affine2::from_translation(vec2(0.0, pose.crouch)) * turn(rig.pivot(Joint::Torso), pose.lean);
        let swing = pose.swing.abs() * rig.swing[usize::from(pose.swing > 0.0)] + pose.fallen * rig.swing[2];
        let arm = torso * turn(rig.pivot(Joint::Arm), swing);

        for (index, part) in rig.parts.iter().enumerate() {
            let placed = match part.joint {
                Joint::Torso => torso,
                Joint::Arm => arm,
                Joint::Weapon => arm * turn(part.pivot, 16.0 * pose.swing),
                Joint::Head => torso * turn(part.pivot, pose.head),
                Joint::OffArm => torso * turn(part.pivot, pose.off_arm),
                Joint::Cape => torso * turn(part.pivot, pose.cape),
                Joint::LegFront => body * turn(part.pivot, -pose.stride),
                Joint::LegBack => body * turn(part.pivot, pose.stride),
            };
            let mirror = vec2(facing, 1.0);
            canvas
                .draw(
                    Art::Part { figure: self.figure, index, side: self.side },
                    ground + placed.transform_point2(part.pivot) * mirror * self.size,
                )
                .size(self.size)
                .stretch(mirror)
                .turn(placed.x_axis.to_angle() * facing)
                .light(light);
        }
    }
}
