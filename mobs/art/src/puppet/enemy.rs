//! An enemy's clips, from its costume.

use glam::vec2;

use super::body::BodyMaterials;
use super::enemy_moves::{self, STRIKE, WINDUP};
use super::gear;
use super::heads::{self, HeadMaterials};
use super::skeleton::{FAR, NEAR, Skeleton};
use crate::brush::palette::{BONE, CRIMSON, LEATHER};
use crate::brush::{Canvas, Ramp};
use crate::clip::ClipWriter;
use crate::{Costume, Gear, Head};

pub(crate) fn paint(writer: &mut ClipWriter, name: &str, costume: &Costume) {
    let ramp = |(red, green, blue)| Ramp::of(red, green, blue);
    let head_materials = HeadMaterials {
        skin: ramp(costume.skin),
        cloth: ramp(costume.cloth),
        trim: ramp(costume.trim),
        eyes: ramp(costume.eyes),
    };
    let body_materials = body_materials(costume.head, &head_materials);
    let enemy = Enemy { costume, body_materials, head_materials };
    for movement in enemy_moves::all(costume.gear) {
        let skeletons = movement.poses.iter().map(|&pose| Skeleton::new(pose, costume.build));
        let frames = skeletons.map(|skeleton| enemy.frame(&skeleton, movement.name));
        writer.animation(&format!("{name}.{}", movement.name), movement.timing, frames);
    }
}

/// The clothes that go with a head.
fn body_materials(head: Head, head_materials: &HeadMaterials) -> BodyMaterials {
    let HeadMaterials { skin, cloth, trim, .. } = *head_materials;
    let robed = BodyMaterials {
        tunic: cloth,
        sleeves: cloth,
        forearms: trim,
        hands: skin,
        belt: trim,
        thighs: trim.dimmed(),
        shins: trim,
        shoulder_guard: None,
        skirt: 12.0,
        ragged: false,
    };
    match head {
        Head::Bare => BodyMaterials {
            sleeves: skin,
            forearms: skin,
            thighs: trim,
            shins: skin,
            skirt: 7.0,
            ragged: true,
            ..robed
        },
        Head::Helm => BodyMaterials {
            sleeves: trim.dimmed(),
            belt: LEATHER,
            shoulder_guard: Some(trim),
            skirt: 9.0,
            ..robed
        },
        Head::Hood | Head::Beak => robed,
    }
}

struct Enemy<'a> {
    costume: &'a Costume,
    head_materials: HeadMaterials,
    body_materials: BodyMaterials,
}

impl Enemy<'_> {
    fn frame(&self, skeleton: &Skeleton, movement: &str) -> Canvas {
        let mut canvas = skeleton.canvas();
        self.paint_behind(&mut canvas, skeleton);
        self.body_materials.paint_body(&mut canvas, skeleton);
        heads::enemy(&mut canvas, skeleton.neck, self.costume.head, &self.head_materials);
        self.body_materials.paint_arm(&mut canvas, skeleton, NEAR);
        self.paint_in_front(&mut canvas, skeleton, movement);
        let mut canvas = canvas.outlined();
        if let Some(sweep) = skeleton.pose.sweep {
            let [centre, radii] = [vec2(12.0, -25.0), vec2(24.0, 21.0)].map(|v| v * skeleton.scale);
            gear::trail(&mut canvas, centre, radii, sweep, CRIMSON.light);
        }
        canvas
    }

    fn paint_behind(&self, canvas: &mut Canvas, skeleton: &Skeleton) {
        let Skeleton { chest, up, girth, scale, .. } = *skeleton;
        match self.costume.gear {
            Gear::Claws => gear::claws(canvas, skeleton.arms[FAR], scale, BONE.dimmed()),
            Gear::Shield => {}
            Gear::Bombs => {
                let sack = chest - up.perp() * 6.0 * girth - up * 2.0;
                gear::bomb(canvas, sack + up * 6.0 * scale, false);
                canvas.ball(sack, vec2(5.0, 6.0) * scale, LEATHER);
            }
            Gear::Bow => gear::quiver(canvas, chest, up, girth),
        }
    }

    fn paint_in_front(&self, canvas: &mut Canvas, skeleton: &Skeleton, movement: &str) {
        let ([far, near], scale) = (skeleton.arms, skeleton.scale);
        let HeadMaterials { cloth, trim, .. } = self.head_materials;
        match self.costume.gear {
            Gear::Claws => gear::claws(canvas, near, scale, BONE),
            Gear::Shield => gear::shield(canvas, far.end, scale, trim, cloth),
            // Once thrown, the bomb is a shot of its own.
            Gear::Bombs if movement == STRIKE => {}
            Gear::Bombs => gear::bomb(canvas, near.end + vec2(1.0, -3.0), movement == WINDUP),
            Gear::Bow => {
                let nock = (movement == WINDUP).then_some(near.end);
                gear::bow(canvas, far.end, skeleton.pose.aim, scale, nock);
            }
        }
    }
}
