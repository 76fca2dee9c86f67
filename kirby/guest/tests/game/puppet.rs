use framelab_guest::*;

use crate::stage::*;

/// Places a puppet at (12, 0), and makes each stride that many times.
fn after(level: fn(i32, i32) -> Ground, strides: &[((i32, i32), u32)]) -> Output {
    let (mut puppet, mut mailbox) = (Puppet::new((20, 24)), Mailbox::ready());
    mailbox.input.placement.send(Vector::from_pixels(12, 0));
    for &((x, y), count) in strides {
        for _ in 0..count {
            mailbox.input.terrain = Terrain::around(mailbox.output.position, level);
            puppet.step(Vector::from_pixels(x, y), None, &mut mailbox);
        }
    }
    mailbox.output
}

#[test]
fn he_makes_the_other_games_moves_and_faces_that_way() {
    let output = after(flat, &[((3, 0), 10), ((-1, -2), 5)]);
    assert_eq!((output.position, output.jumps), (Vector::from_pixels(37, -10), 1));
    assert_eq!((output.facing(), output.pose()), (Facing::Left, Pose::Jump));
    assert_eq!((output.body_width, output.body_height), (20, 24));
}

#[test]
fn the_hosts_walls_and_floors_stop_him() {
    assert_eq!(after(walled, &[((3, 2), 100)]).position, Vector::from_pixels(65, 0));
}

#[test]
fn he_falls_where_only_the_other_game_has_a_floor() {
    let ledge = |column, row| flat(column, if column > 1 { row - 3 } else { row });
    let output = after(ledge, &[((3, 0), 60)]);
    assert_eq!((output.position, output.on_ground()), (Vector::from_pixels(192, 72), true));
}

#[test]
fn a_change_of_room_does_not_move_him() {
    assert_eq!(after(flat, &[((-200, 0), 1)]).position, Vector::from_pixels(12, 0));
}
