"""Two sets of objects for the same missions, so that what is learned of one says nothing of the other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from domains.scene import INK, Icon, Shape, box, circle, dots, label, line, solid


class Landmark(NamedTuple):
    id: str
    name: str
    picture: Icon
    usual_guess: int
    synonyms: tuple[str, ...]


class Zone(NamedTuple):
    id: str
    name: str
    phrase: str
    picture: Icon
    wash: str
    edge: str
    usual_guess: int
    synonyms: tuple[str, ...]


@dataclass(frozen=True)
class Theme:
    agent: str
    craft: Icon
    """Seen from above, heading up."""
    ground: str
    marker: str
    marker_synonyms: tuple[str, ...]
    marker_outline: str
    marks: str
    """What the ordered waypoints are labelled with."""
    landmarks: tuple[Landmark, Landmark]
    zones: tuple[Zone, Zone, Zone, Zone]
    zone_groups: Mapping[str, tuple[str, ...]]
    """Names for the first two kinds of zone, and for the last two, with their synonyms."""

    def marker_icon(self, text: str, size: float = 50) -> Icon:
        return solid(self.marker_outline, "#fff"), label(text, size=size)


_CLOUD = "M28 58a15 15 0 0 1 0-30 22 22 0 0 1 42-2 16 16 0 0 1 2 32z"

COAST = Theme(
    agent="plane",
    craft=(
        Shape(
            "M50 5q7 5 7 18v13l36 21v10L57 57v19l11 9v8l-18-5-18 5v-8l11-9V57L7 67V57l36-21V23q0-13 7-18z",
            "#2f78c9",
            "#fff",
            4,
        ),
    ),
    ground="#e6f1f6",
    marker="buoy",
    marker_synonyms=("waypoint", "checkpoint", "marker", "numbers", "numbered circle"),
    marker_outline=circle(50, 50, 38),
    marks="123",
    landmarks=(
        Landmark(
            "lighthouse",
            "Lighthouse",
            (
                solid("M40 34h20l8 56H32z", "#fff"),
                Shape("M38.5 50h23l2 14h-27zM35 76h30l2 13H33z", "#df4b42"),
                solid("M40 34V20l10-10 10 10v14z", "#f6c332"),
                line("M30 22L14 15M30 29l-16 6M70 22l16-7M70 29l16 6"),
            ),
            5,
            ("tower",),
        ),
        Landmark(
            "ship",
            "Ship",
            (
                solid("M48 22h14v20H48z", "#df4b42"),
                solid("M28 40h44v20H28z", "#fff"),
                solid("M8 58h84L76 82H22z", "#3b6b8c"),
                Shape(dots(3.5, (40, 50), (50, 50), (60, 50)), INK),
            ),
            4,
            ("boat", "vessel", "ferry"),
        ),
    ),
    zones=(
        Zone(
            "storm",
            "Storm",
            "a storm",
            (solid(_CLOUD, "#8c86b8"), solid("M54 44L36 70h13l-5 22 22-30H53l8-18z", "#ffe27a")),
            "#d3cfee",
            "#6a61a8",
            -6,
            ("thunderstorm", "thunder", "lightning", "stormy", "storm cloud", "purple zone"),
        ),
        Zone(
            "fog",
            "Fog",
            "fog",
            (line("M22 28h48M12 43h76M22 58h66M14 73h50", "#5d6b76", 8),),
            "#d2d7da",
            "#6d7b85",
            -2,
            ("foggy", "mist", "haze", "grey zone"),
        ),
        Zone(
            "birds",
            "Birds",
            "a flock of birds",
            (line("M8 42q16-18 30 2 14-20 30-2M42 72q13-16 25 2 12-18 25-2", INK, 7),),
            "#cfe8c3",
            "#4f8a3c",
            -4,
            ("flock", "seagull", "gull", "green zone"),
        ),
        Zone(
            "kites",
            "Kites",
            "a crowd of kites",
            (
                solid("M62 8l26 26-44 28-8-30z", "#f3934a"),
                line("M62 8L44 62M36 32l52 2", width=2.5),
                line("M44 62q-2 16-14 14T14 90"),
            ),
            "#fbdfc2",
            "#c96a1b",
            -1,
            ("orange zone",),
        ),
    ),
    zone_groups={
        "Bad weather": ("weather", "clouds"),
        "Things in the air": ("flying things", "flying objects", "airborne"),
    },
)

DESERT = Theme(
    agent="drone",
    craft=(
        line("M24 30l52 48M76 30L24 78", "#174a84", 9),
        Shape(dots(16, (24, 30), (76, 30), (24, 78), (76, 78)), "#fff", "#174a84", 5),
        Shape("M35 36h30v38H35z", "#2f78c9", "#fff", 4),
        Shape("M50 0l20 40H30z", "#df4b42", "#fff", 4),
    ),
    ground="#f7f1e1",
    marker="beacon",
    marker_synonyms=("waypoint", "checkpoint", "marker", "letters"),
    marker_outline=box(14, 14, 72, 72, 10),
    marks="ABC",
    landmarks=(
        Landmark(
            "camp",
            "Camp",
            (solid("M50 16l42 66H8z", "#6db455"), solid("M50 44l15 38H35z", "#2d4a26"), line("M42 8l8 10 8-10")),
            5,
            ("tent", "campsite", "campground"),
        ),
        Landmark(
            "well",
            "Well",
            (
                line("M28 34v28M72 34v28M50 34v16", width=5),
                solid("M14 36L50 12l36 24z", "#b4532a"),
                solid("M20 60h60v28H20z", "#a5aeb4"),
                line("M20 74h60M40 60v14M60 60v14M50 74v14", width=2.5),
            ),
            4,
            ("water", "wishing well", "oasis"),
        ),
    ),
    zones=(
        Zone(
            "fire",
            "Fire",
            "a fire",
            (
                solid("M52 8c2 22 28 30 28 54a30 28 0 0 1-60 0c0-12 6-18 12-26l6 12c8-10 6-28 14-40z", "#df4b42"),
                Shape("M50 54c4 10 14 13 14 21a14 12 0 0 1-28 0c0-8 10-11 14-21z", "#ffe27a"),
            ),
            "#f8cfc8",
            "#c0392f",
            -6,
            ("flames", "wildfire", "blaze", "red zone"),
        ),
        Zone(
            "whirlwind",
            "Whirlwind",
            "a whirlwind",
            (line("M12 18h76M22 34h56M36 50h40M42 66h24M42 82h10", "#7d5a3e", 8),),
            "#e8d3a2",
            "#96742a",
            -4,
            ("tornado", "twister", "dust devil", "sandstorm", "cyclone", "wind"),
        ),
        Zone(
            "radar",
            "Radar",
            "a radar zone",
            (
                solid("M44 60l-12 28h36z", "#a5aeb4"),
                solid("M22 22a36 36 0 0 0 52 50z", "#fff"),
                line("M48 47l14-15M64 18a14 14 0 0 1 12 12M68 7a25 25 0 0 1 19 19"),
            ),
            "#c9e6e2",
            "#2a8a7e",
            -2,
            ("satellite", "dish", "detection"),
        ),
        Zone(
            "jammer",
            "Jammer",
            "a jamming zone",
            (
                line("M34 90l16-52 16 52M40 72h20", INK, 5),
                line("M32 18l-10 9 10 8-10 9M68 18l10 9-10 8 10 9", "#7a3fb0", 6),
                solid(circle(50, 32, 8), "#9a68c7"),
            ),
            "#e3d5f0",
            "#7a3fb0",
            -1,
            ("antenna", "radio tower", "mast", "interference", "jammer"),
        ),
    ),
    zone_groups={
        "Natural hazards": ("nature", "natural disaster", "natural danger"),
        "Radio hazards": ("radio", "signal", "electronic hazard"),
    },
)

COMMON_ICONS: dict[str, Icon] = {
    "start": (line(circle(50, 50, 30), "#6d7b85", 6), Shape(circle(50, 50, 11), "#6d7b85")),
    "airfield": (
        solid(box(6, 30, 88, 40, 6), "#55626d"),
        line("M34 50h10M54 50h10M74 50h10M15 39h9M15 50h9M15 61h9", "#fff"),
    ),
    "turn": (line("M30 86V56q0-24 26-24h22M62 14l18 18-18 18", width=8),),
    "clock": (solid(circle(50, 50, 38), "#fff"), line("M50 26v24l17 11", width=6)),
    "order": (
        line("M12 30h20q10 0 18 20t18 20h18M12 70h20q10 0 18-20t18-20h18M76 19l11 11-11 11M76 59l11 11-11 11", width=6),
    ),
}
