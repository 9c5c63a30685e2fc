"""Draws a mission as a chart."""

import math

from domains.scene import Backdrop, Icon, Shape, Sprite, circle
from domains.threats.missions import HEIGHT, ORDERED, REACH, WIDTH, Mission, Point
from domains.threats.themes import COMMON_ICONS, Theme

CHART_WIDTH = WIDTH + 0.4
"""With room for all of the airfield's circle."""
MARKER_SIZE = 2.1
SYMBOL_SIZE = 1.45


def waypoint_icons(theme: Theme) -> list[str]:
    return [f"mark{index}" for index in range(ORDERED)] + [landmark.id for landmark in theme.landmarks]


def icons(theme: Theme) -> dict[str, Icon]:
    pictures = [*map(theme.marker_icon, theme.marks), *(landmark.picture for landmark in theme.landmarks)]
    return {
        **COMMON_ICONS,
        **dict(zip(waypoint_icons(theme), pictures, strict=True)),
        **{zone.id: zone.picture for zone in theme.zones},
        "craft": theme.craft,
    }


def legend(theme: Theme) -> dict[str, str]:
    return {
        "craft": theme.agent.capitalize(),
        "start": "Start",
        "airfield": "Airfield",
        **{f"mark{index}": f"{theme.marker.capitalize()} {mark}" for index, mark in enumerate(theme.marks)},
        **dict(sorted((landmark.id, landmark.name) for landmark in theme.landmarks)),
        **dict(sorted((zone.id, zone.name) for zone in theme.zones)),
    }


def centre(point: Point) -> tuple[float, float]:
    return point[0] + 0.5, point[1] + 0.5


def backdrop(mission: Mission, theme: Theme) -> Backdrop:
    def disc(point: Point, radius: float) -> str:
        return circle(100 * point[0] + 50, 100 * point[1] + 50, round(100 * radius))

    shapes, sprites = [Shape(f"M0 0H{100 * CHART_WIDTH:.0f}V{100 * HEIGHT}H0z", theme.ground)], []
    for threat in mission.threats:
        zone, (x, y) = theme.zones[threat.kind], centre(threat.centre)
        shapes.append(Shape(disc(threat.centre, threat.radius), zone.wash, zone.edge, 7))
        # Around the rim, which leaves the middle for a waypoint.
        out = threat.radius - 0.87
        for angle in map(math.radians, (30, 150, 270)):
            place = round(x + out * math.cos(angle), 2), round(y + out * math.sin(angle), 2)
            sprites.append(Sprite(zone.id, *place, size=SYMBOL_SIZE))
    shapes += [Shape(disc(point, REACH), "#ffffffd0", "#55626d", 6) for point in (*mission.waypoints, mission.airfield)]
    # A dot for each place that a move can end, so that the moves inside a zone can be counted.
    row = "m99.9 0h.1" * (WIDTH - 1)
    shapes.append(Shape("".join(f"M50 {100 * y + 50}h.1{row}" for y in range(HEIGHT)), stroke="#55626d55", width=11))
    sprites += [
        Sprite("start", *centre(mission.start), size=1.5),
        Sprite("airfield", *centre(mission.airfield), size=2.7),
    ]
    areas = (Sprite(theme.zones[each.kind].id, *centre(each.centre), size=2 * each.radius) for each in mission.threats)
    return Backdrop(CHART_WIDTH, HEIGHT, tuple(sprites), tuple(shapes), tuple(areas))
