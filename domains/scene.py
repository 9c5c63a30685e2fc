"""What a world looks like, as plain data that the browser's one renderer draws."""

from dataclasses import dataclass
from typing import NamedTuple

AGENT = "agent"
"""The id of the sprite whose trail the player draws."""


class Shape(NamedTuple):
    """An SVG path inside an icon's 100 × 100 box."""

    path: str
    fill: str = "none"
    stroke: str = "none"
    width: float = 4


Icon = tuple[Shape, ...]


class Sprite(NamedTuple):
    """An icon, one world unit wide, centred on (x, y). Sprites that keep their id glide between frames."""

    icon: str
    x: float
    y: float
    id: str = ""
    faded: bool = False


@dataclass(frozen=True)
class Backdrop:
    """The part of a scenario that never changes. y grows downward."""

    width: float
    height: float
    sprites: tuple[Sprite, ...]


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


def box(x: float, y: float, width: float, height: float, corner: float) -> str:
    turn = f"a{corner} {corner} 0 0 1"
    across, down = width - 2 * corner, height - 2 * corner
    return (
        f"M{x + corner} {y}h{across}{turn} {corner} {corner}v{down}{turn} {-corner} {corner}"
        f"h{-across}{turn} {-corner} {-corner}v{-down}{turn} {corner} {-corner}z"
    )
