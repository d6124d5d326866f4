//! Where cells are, in each orientation.

use glam::{Affine2, IVec2, Mat2, Vec2, ivec2, vec2};
use truetick_core::Rect;

use super::cells::CellRange;

/// How a map's cells are arranged.
///
/// [`TileMap`](crate::TileMap) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    Orthogonal,
    /// Diamonds: x runs down to the right, and y down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, with every other row or column shifted.
    Hexagonal,
    /// Rectangles, skewed.
    Oblique,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axis {
    X,
    Y,
}

/// Which rows or columns are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    pub(crate) axis: Axis,
    pub(crate) shifts_even: bool,
    /// The length of a hexagon's sides along `axis`; zero for a diamond.
    pub(crate) side: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) orientation: Orientation,
    pub(crate) cell: Vec2,
    /// Columns and rows, as the file declares them.
    pub(crate) counts: IVec2,
    pub(crate) stagger: Stagger,
    /// Of an oblique grid: how far each row moves right, and each column down.
    pub(crate) skew: Vec2,
    /// The direction in which columns and rows are drawn: 1 or −1.
    pub(crate) order: IVec2,
}

impl Grid {
    pub(crate) fn orthogonal(counts: IVec2, cell: Vec2) -> Self {
        let stagger = Stagger { axis: Axis::Y, shifts_even: false, side: 0.0 };
        Self { orientation: Orientation::Orthogonal, cell, counts, stagger, skew: Vec2::ZERO, order: IVec2::ONE }
    }

    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    /// From columns and rows to pixels. It leaves out the shift of a staggered grid.
    fn lattice(&self) -> Affine2 {
        let Vec2 { x: width, y: height } = self.cell;
        match self.orientation {
            Orientation::Orthogonal => Affine2::from_scale(self.cell),
            Orientation::Oblique => Affine2::from_cols(vec2(width, self.skew.y), vec2(self.skew.x, height), Vec2::ZERO),
            Orientation::Isometric => {
                let top = vec2((self.counts.y as f32 * width / 2.0).floor(), 0.0);
                Affine2::from_cols(vec2(width, height) / 2.0, vec2(-width, height) / 2.0, top)
            }
            Orientation::Staggered | Orientation::Hexagonal => Affine2::from_scale(self.staggered().step),
        }
    }

    /// Its lengths round down to whole pixels, as the editor's do.
    fn staggered(&self) -> Staggered {
        let along = if self.stagger.axis == Axis::X { Vec2::X } else { Vec2::Y };
        let side = along * self.stagger.side;
        let slope = ((self.cell - side) / 2.0).floor().max(Vec2::ZERO);
        let size = (slope * 2.0 + side).max(Vec2::ONE);
        Staggered { size, step: (size - slope * along).max(Vec2::ONE), shift: slope * (Vec2::ONE - along) }
    }

    fn is_shifted(&self, cell: IVec2) -> bool {
        let index = if self.stagger.axis == Axis::X { cell.x } else { cell.y };
        (index.rem_euclid(2) == 0) == self.stagger.shifts_even
    }

    /// The box on whose bottom left corner the cell's tile stands.
    pub(crate) fn cell_rect(&self, cell: IVec2) -> Rect {
        if self.orientation == Orientation::Orthogonal {
            return Rect::new(cell.as_vec2() * self.cell, self.cell);
        }
        let corner = self.lattice().transform_point2(cell.as_vec2());
        match self.orientation {
            Orientation::Isometric => Rect::new(corner - vec2(self.cell.x / 2.0, 0.0), self.cell),
            Orientation::Oblique => Rect::new(corner + vec2(self.skew.x, 0.0), self.cell),
            _ => {
                let Staggered { size, shift, .. } = self.staggered();
                Rect::new(if self.is_shifted(cell) { corner + shift } else { corner }, size)
            }
        }
    }

    pub(crate) fn cell_at(&self, point: Vec2) -> IVec2 {
        if self.orientation == Orientation::Orthogonal {
            return (point / self.cell).floor().as_ivec2();
        }
        let near = self.lattice().inverse().transform_point2(point).floor().as_ivec2();
        if !self.is_staggered() {
            return near;
        }
        // At most 1 inside the cell's outline, and more outside.
        let distance = |cell: &IVec2| {
            let rect = self.cell_rect(*cell);
            let (half, away) = (rect.size / 2.0, (point - rect.center()).abs());
            let (along, across) = if self.stagger.axis == Axis::X { (0, 1) } else { (1, 0) };
            let sideways = away[across] / half[across];
            let slope = half[along] - self.stagger.side / 2.0;
            sideways.max((away[along] + sideways * slope) / half[along])
        };
        let candidates =
            [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE].map(|step| near.saturating_add(step));
        candidates.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(near)
    }

    /// At least the cells whose boxes touch `area`.
    pub(crate) fn cells_touching(&self, area: Rect) -> CellRange {
        if self.orientation == Orientation::Orthogonal {
            return CellRange { first: self.cell_at(area.position), last: self.cell_at(area.end()) };
        }
        let reach = self.cell + self.skew.abs();
        let inverse = self.lattice().inverse();
        let around = Rect::new(area.position - reach, area.size + reach * 2.0);
        let cells = bounds(corners(around).map(|corner| inverse.transform_point2(corner)));
        CellRange { first: cells.position.floor().as_ivec2(), last: cells.end().floor().as_ivec2() }
    }

    /// The box around the cells of `range`.
    pub(crate) fn bounds(&self, range: CellRange) -> Rect {
        let counts = range.last - range.first + 1;
        let block = Rect::new(range.first.as_vec2(), counts.as_vec2());
        let mut all = bounds(corners(block).map(|corner| self.lattice().transform_point2(corner)));
        if self.is_staggered() {
            let Staggered { size, step, shift } = self.staggered();
            let lines = if self.stagger.axis == Axis::X { counts.x } else { counts.y };
            all.size += size - step + if lines > 1 { shift } else { Vec2::ZERO };
        }
        all
    }

    /// Cells are drawn from the least of these to the greatest.
    pub(crate) fn drawing_order(&self, cell: IVec2) -> [i32; 2] {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => [cell.y * self.order.y, cell.x * self.order.x],
            Orientation::Isometric => [cell.x + cell.y, cell.x],
            _ if self.stagger.axis == Axis::X => [cell.y * 2 + i32::from(self.is_shifted(cell)), cell.x],
            _ => [cell.y, cell.x],
        }
    }

    /// From the coordinates in which Tiled saves objects to pixels.
    pub(crate) fn projection(&self) -> Affine2 {
        let unit = match self.orientation {
            Orientation::Isometric => Vec2::splat(self.cell.y),
            Orientation::Oblique => self.cell,
            _ => return Affine2::IDENTITY,
        };
        let lattice = self.lattice();
        let axes = Mat2::from_cols(lattice.matrix2.x_axis / unit.x, lattice.matrix2.y_axis / unit.y);
        Affine2::from_mat2_translation(axes, lattice.translation)
    }

    /// The box around the columns and rows that the file declares.
    pub(crate) fn declared_bounds(&self) -> Rect {
        self.bounds(CellRange { first: IVec2::ZERO, last: self.counts - ivec2(1, 1) })
    }
}

struct Staggered {
    size: Vec2,
    /// From one column and row to the next.
    step: Vec2,
    shift: Vec2,
}

/// Clockwise from the top left.
pub(super) fn corners(rect: Rect) -> [Vec2; 4] {
    let (low, high) = (rect.position, rect.end());
    [low, vec2(high.x, low.y), high, vec2(low.x, high.y)]
}

/// The box around `points`.
pub(super) fn bounds(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    let (low, high) = points.fold((first, first), |(low, high), point| (low.min(point), high.max(point)));
    Rect::from_corners(low, high)
}
