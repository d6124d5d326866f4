"""lights/stones.png and its normal map: a tile of flagstones, and a wall's block."""

import numpy as np
from canvas import save
from PIL import Image
from shapes import Field

SIDE = 60


def bevel(x: Field, y: Field, width: float, height: float, rim: float) -> Field:
    """From 0 in the joints of a grid of stones to 1 on their faces."""
    inside = np.minimum(width / 2 - np.abs(x % width - width / 2), height / 2 - np.abs(y % height - height / 2))
    share = np.clip((inside - 0.6) / rim, 0, 1)
    return np.sqrt(share * (2 - share))


def roughness(seed: int) -> Field:
    """Smooth noise that tiles."""
    noise = np.random.default_rng(seed).normal(size=(SIDE, SIDE))
    for axis in (0, 1) * 5:
        noise = (np.roll(noise, 1, axis) + noise + np.roll(noise, -1, axis)) / 3
    return np.asarray(noise / noise.std())


def normals(height: Field) -> Field:
    right, down = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (1, 0))
    normal = np.stack([-right, down, np.ones_like(height)], axis=-1)
    return np.asarray(127.5 + 127.5 * normal / np.linalg.norm(normal, axis=-1, keepdims=True))


def build() -> None:
    x, y = np.meshgrid(np.arange(SIDE) + 0.5, np.arange(SIDE) + 0.5)
    floor, block = bevel(x + 15 * (y // 20 % 2) + 7, y, 30, 20, 3), bevel(x, y, SIDE, SIDE, 9)
    heights = [1.6 * floor + 0.14 * roughness(1), 7 * block + 0.2 * roughness(2)]
    shades = [0.62 + 0.38 * floor + 0.03 * roughness(3), 0.6 + 0.4 * block + 0.03 * roughness(4)]
    colors = [shade[..., None] * np.array(color) for shade, color in zip(shades, [(206, 198, 204), (170, 160, 204)])]
    for name, tiles in [("stones", colors), ("stones-normal", [normals(height) for height in heights])]:
        save(Image.fromarray(np.rint(np.hstack(tiles)).clip(0, 255).astype(np.uint8)), f"lights/{name}.png")
