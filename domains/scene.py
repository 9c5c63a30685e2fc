"""What a world looks like, as plain data that the browser's one renderer draws."""

from dataclasses import dataclass
from typing import NamedTuple

AGENT = "agent"
"""The id of the sprite whose trail the player draws."""
INK = "#33404a"


class Shape(NamedTuple):
    """An SVG path inside an icon's 100 × 100 box or, with `text`, a label `width` high at its centre."""

    path: str
    fill: str = "none"
    stroke: str = "none"
    width: float = 4
    text: str = ""


Icon = tuple[Shape, ...]


class Sprite(NamedTuple):
    """An icon centred on (x, y). Sprites that keep their id glide between frames."""

    icon: str
    """A name in the domain's `icons`, a PNG as a data URL, or "" for nothing."""
    x: float
    y: float
    id: str = ""
    faded: bool = False
    angle: float = 0
    """In degrees, clockwise."""
    size: float = 1
    """In world units."""


@dataclass(frozen=True)
class Backdrop:
    """The part of a scenario that never changes. y grows downward."""

    width: float
    height: float
    sprites: tuple[Sprite, ...] = ()
    shapes: tuple[Shape, ...] = ()
    """Drawn under the sprites, at 100 to a world unit."""
    areas: tuple[Sprite, ...] = ()
    """Not drawn. Each names a round area of `shapes` for screen readers, by its legend icon and its diameter."""


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


def dots(radius: float, *centres: tuple[float, float]) -> str:
    return "".join(circle(x, y, radius) for x, y in centres)


def box(x: float, y: float, width: float, height: float, corner: float) -> str:
    turn = f"a{corner} {corner} 0 0 1"
    across, down = width - 2 * corner, height - 2 * corner
    return (
        f"M{x + corner} {y}h{across}{turn} {corner} {corner}v{down}{turn} {-corner} {corner}"
        f"h{-across}{turn} {-corner} {-corner}v{-down}{turn} {corner} {-corner}z"
    )


def tile(colour: str) -> Shape:
    return Shape(box(2, 2, 96, 96, 12), colour)


def solid(path: str, colour: str) -> Shape:
    return Shape(path, colour, INK, 3.5)


def line(path: str, colour: str = INK, width: float = 4) -> Shape:
    return Shape(path, stroke=colour, width=width)


def label(text: str, colour: str = INK, size: float = 60) -> Shape:
    """A letter, digit or emoji."""
    return Shape("", colour, width=size, text=text)
