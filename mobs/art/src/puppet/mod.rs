//! Characters. Each is the same jointed puppet, posed frame by frame and then dressed.

mod body;
pub(crate) mod enemy;
mod enemy_moves;
pub(crate) mod gear;
mod heads;
pub(crate) mod hero;
mod hero_moves;
mod skeleton;
