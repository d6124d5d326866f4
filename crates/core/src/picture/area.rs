use glam::UVec2;

/// A rectangle of whole pixels. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    /// Its top left corner.
    pub corner: UVec2,
    /// Its width and height.
    pub size: UVec2,
}

impl Area {
    /// All of a picture of that size.
    pub fn whole(size: UVec2) -> Self {
        Self { corner: UVec2::ZERO, size }
    }

    /// It is empty unless `end` is right of `corner` and below it.
    pub fn between(corner: UVec2, end: UVec2) -> Self {
        Self { corner, size: end.saturating_sub(corner) }
    }

    /// Its bottom right corner.
    pub fn end(self) -> UVec2 {
        self.corner + self.size
    }

    /// How many pixels it has.
    pub fn pixels(self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    /// Whether it has no pixel.
    pub fn is_empty(self) -> bool {
        self.size.min_element() == 0
    }

    /// The part that lies in both.
    pub fn intersection(self, other: Self) -> Self {
        Self::between(self.corner.max(other.corner), self.end().min(other.end()))
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::between(self.corner.min(other.corner), self.end().max(other.end()))
    }
}
