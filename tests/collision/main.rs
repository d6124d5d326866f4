//! Collision, and the platformer that shows it.

mod layers;
mod level;
mod one_way;
mod platforms;
mod property;
mod queries;
mod sliding;
mod slopes;
