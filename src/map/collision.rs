//! Boxes that move and slide against tiles and other boxes.
