use framelab_guest::*;

use crate::stage::*;

#[test]
fn with_no_host_start_puts_him_on_an_endless_floor_until_one_places_him() {
    let mut stage = Stage { guest: Guest::new(), mailbox: Mailbox::ready(), level: walled };
    assert_eq!(stage.hold(Keys::RIGHT, 5).pose(), Pose::Absent);
    stage.hold(Keys::START, 1);
    let far = stage.hold(Keys::RIGHT, 600);
    assert!(far.on_ground() && far.position.x.pixels() > 1_900);

    stage.place(12, 0);
    assert_eq!(stage.hold(Keys::RIGHT | Keys::START, 60).position, Vector::from_pixels(65, 0));
}
