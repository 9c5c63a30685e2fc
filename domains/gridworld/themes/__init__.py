"""Sets of objects for the same maps, so that what is learned of one says nothing of another.

Each icon has its own outline or pattern, so that none is told apart by colour alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from domains.scene import INK, Icon, Shape, box, circle, dots, line, solid, tile

PATH = "#f7f5ee"


class Thing(NamedTuple):
    id: str
    name: str
    phrase: str
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Theme:
    place: str
    things: Mapping[str, Thing]
    """By the kind in the map, which is named after the park's object."""
    groups: Mapping[str, tuple[str, ...]]
    """A name for each pair of `features.GROUPS`, with its synonyms."""
    icons: Mapping[str, Icon]


COMMON_ICONS: dict[str, Icon] = {
    "path": (tile(PATH),),
    "start": (tile(PATH), line(circle(50, 50, 25), "#6d7b85"), Shape(circle(50, 50, 9), "#6d7b85")),
    "flag": (
        tile(PATH),
        solid("M30 18h48v36H30z", "#fff"),
        Shape("M30 18h16v18H30zM62 18h16v18H62zM46 36h16v18H46z", INK),
        line("M30 16v68M20 85h22", width=5),
    ),
    "robot": (
        Shape(circle(50, 50, 45), "#fff", "#1f5fa8", 5),
        line("M50 32V22"),
        Shape(circle(50, 19, 5), "#df4b42"),
        Shape(box(15, 46, 70, 16, 5), INK),
        solid(box(23, 32, 54, 44, 12), "#2f78c9"),
        Shape(dots(7.5, (39, 50), (61, 50)), "#fff"),
        Shape(dots(3.5, (40, 50), (62, 50)), INK),
        line("M42 64q8 6 16 0", "#fff", 3.5),
    ),
}
