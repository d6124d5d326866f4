mod display;
mod pacing;
