"""The lander's icons and its landscape. A world unit is one metre of the simulation."""

from collections.abc import Sequence

from domains.scene import INK, Backdrop, Icon, Shape, Sprite, circle, dots, line, solid, tile

WIDTH, HEIGHT = 20, 15
TOP = 16.4
"""The simulation's height at the top of the picture."""
LANDER_SIZE = 4
"""The lander in flight is drawn at 25 to the metre, around its hull's centre, which leaves room for flames."""
SKY, GROUND, EDGE, BLUE = "#e3ecf7", "#c4bfb4", "#7c766b", "#2f78c9"


def _flame(path: str) -> Shape:
    return Shape(path, "#ffc53d", "#d9590b", 1.6)


_IN_FLIGHT = (
    line("M39 54L30 65M61 54l9 11M26 65.4h8M66 65.4h8", width=2.2),
    Shape("M38.3 35.8L35.8 50v8.3h28.4V50l-2.5-14.2z", BLUE, INK, 1.6),
    Shape(circle(50, 46, 5.5), "#fff", INK, 1.4),
)
_LANDER = (
    line("M34 52L18 76M66 52l16 24M11 77h14M75 77h14", width=5),
    solid("M30 18l-4 26v15h48V44l-4-26z", BLUE),
    solid(circle(50, 37, 10), "#fff"),
)
_SMALL = (
    line("M40 44l-9 13M60 44l9 13"),
    solid("M38 20l-3 17v10h30V37l-3-17z", BLUE),
    Shape(circle(50, 33, 6), "#fff"),
)
_FLAG = (solid("M50 14l34 14-34 14z", "#f6c332"), line("M50 12v76", width=5))

IN_FLIGHT = ("coasting", "tilting-left", "thrusting", "tilting-right")
"""By action. A side engine fires outward near the top of the hull, and pushes the top the other way."""

ICONS: dict[str, Icon] = {
    "coasting": _IN_FLIGHT,
    "tilting-left": (_flame("M62 37l19 3.5-18 5z"), *_IN_FLIGHT),
    "thrusting": (_flame("M43 58q0 14 7 27 7-13 7-27z"), *_IN_FLIGHT),
    "tilting-right": (_flame("M38 37l-19 3.5 18 5z"), *_IN_FLIGHT),
    "landed": (*_IN_FLIGHT, Shape(circle(50, 20, 9), "#1d7a5f"), line("M45.5 20l3.5 3.5 5.5-7", "#fff", 2.4)),
    "crashed": (_flame("M50 20l7 17 18-8-8 17 15 10-18 4 2 18-16-12-16 12 2-18-18-4 15-10-8-17 18 8z"), *_IN_FLIGHT),
    "lander": _LANDER,
    "main": (Shape("M41 47q-2 22 9 45 11-23 9-45z", "#ffc53d", "#d9590b", 3), *_SMALL),
    "side": (Shape("M38 22L8 28l28 8zM62 22l30 6-28 8z", "#ffc53d", "#d9590b", 3), *_SMALL),
    "flag": _FLAG,
    "pad": (
        tile(SKY),
        Shape("M2 66h96v20q0 12-12 12H14Q2 98 2 86z", GROUND),
        solid("M16 30l18 8-18 8zM78 30l18 8-18 8z", "#f6c332"),
        line("M16 28v38M78 28v38M16 66h62", width=5),
    ),
    "hills": (
        tile(SKY),
        Shape("M2 62l26-24 22 22 24-14 24 18v22q0 12-12 12H14Q2 98 2 86z", GROUND),
        line("M3 61l25-23 22 22 24-14 23 17", EDGE),
    ),
    "distance": (tile(SKY), line("M26 74L74 26M26 54v20h20M74 46V26H54", width=6)),
    "speed": (tile(SKY), line("M18 68a32 32 0 1 1 64 0M50 64l18-24", width=6), Shape(circle(50, 64, 7), INK)),
    "tilt": (tile(SKY), line("M34 82V18", EDGE), line("M34 82L72 24M34 40q14 0 22 8", width=6)),
    "spin": (tile(SKY), line("M76 50a26 26 0 1 1-9-20M70 15v17H53", width=6)),
    "climb": (tile(SKY), line("M50 82V20M28 42l22-22 22 22", width=6)),
    "legs": (tile(SKY), Shape("M2 72h96v14q0 12-12 12H14Q2 98 2 86z", GROUND), line("M66 22L40 68M24 69h32", width=7)),
    "crash": (
        tile(SKY),
        solid("M50 12l9 22 23-10-11 22 19 12-23 5 3 23-20-15-20 15 3-23-23-5 19-12-11-22 23 10z", "#f3934a"),
    ),
    "rest": (tile(SKY), Shape("M2 78h96v8q0 12-12 12H14Q2 98 2 86z", GROUND), *_LANDER),
}
LEGEND = {"lander": "Lander", "main": "Main engine", "side": "Side engines", "pad": "Pad", "hills": "Hills"}
SPOKEN = {"landed": "Landed", "crashed": "Crashed"}


def landscape(outline: Sequence[tuple[float, float]], pad: tuple[float, float, float]) -> Backdrop:
    """`outline` is the ground from left to right, and `pad` its two ends and height, in the simulation's metres."""
    ridge = "L".join(f"{100 * x:.0f} {100 * (TOP - y):.0f}" for x, y in outline)
    left, right, height = pad
    stars = dots(5, *((n * 613 % 1960 + 20, n * n * 97 % 800 + 40) for n in range(1, 25)))
    shapes = (
        Shape(f"M0 0H{100 * WIDTH}V{100 * HEIGHT}H0z", SKY),
        Shape(stars, "#b3c3d9"),
        Shape(f"M{ridge}V{100 * HEIGHT}H0z", GROUND),
        line(f"M{ridge}", EDGE, 8),
        line(f"M{100 * left:.0f} {100 * (TOP - height) + 10:.0f}H{100 * right:.0f}", INK, 18),
    )
    flags = tuple(Sprite("flag", x, round(TOP - height - 0.6, 2), size=1.6) for x in (left, right))
    landing_place = Sprite("pad", (left + right) / 2, round(TOP - height, 2), size=right - left)
    return Backdrop(WIDTH, HEIGHT, flags, shapes, (landing_place,))
