"""Frames of pixels as scenes: the first is the backdrop, and the others are the tiles that differ from it."""

import base64
import io
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from domains.scene import Backdrop, Sprite

Picture = NDArray[np.uint8]

WIDTH = 9
"""In world units, whatever the picture's size."""
TILE = 48
OVERLAP = 2
"""Pixels shared with the next tile, so that scaling opens no seam."""


def in_world_units(picture: Picture, *pixels: float) -> list[float]:
    return [round(float(WIDTH * value / picture.shape[1]), 4) for value in pixels]


def backdrop(picture: Picture) -> Backdrop:
    width, height = in_world_units(picture, picture.shape[1], picture.shape[0])
    return Backdrop(width, height, (_sprite(picture, 0, 0, picture),))


def changes(first: Picture, picture: Picture) -> list[Sprite]:
    differs = (first != picture).reshape(len(picture), -1)
    by_row = np.logical_or.reduceat(differs, np.arange(0, differs.shape[1], 3 * TILE), axis=1)
    tiles = np.argwhere(np.logical_or.reduceat(by_row, np.arange(0, len(picture), TILE), axis=0)) * TILE
    corners = [(max(top - OVERLAP, 0), max(left - OVERLAP, 0)) for top, left in tiles.tolist()]
    side = TILE + 2 * OVERLAP
    return [_sprite(picture, top, left, picture[top : top + side, left : left + side]) for top, left in corners]


def _sprite(picture: Picture, top: int, left: int, part: Picture) -> Sprite:
    height, width = part.shape[:2]
    x, y, size = in_world_units(picture, left + width / 2, top + height / 2, max(width, height))
    # An id tied to the place keeps the tile from gliding.
    return Sprite(_png(part.tobytes(), width, height), x, y, f"{left},{top}", size=size)


@lru_cache(maxsize=512)
def _png(pixels: bytes, width: int, height: int) -> str:
    from PIL import Image

    file = io.BytesIO()
    Image.frombytes("RGB", (width, height), pixels).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
