from domains.gridworld.themes import Theme, Thing
from domains.scene import Icon, Shape, circle, dots, line, solid, tile

ICONS: dict[str, Icon] = {
    "rock": (
        tile("#c3c8cc"),
        solid("M13 78l6-30 19-24 26-4 18 24 6 34-14 6H26z", "#7f8a92"),
        Shape("M24 48l16-20 22-4-8 24z", "#a5aeb4"),
        line("M54 48l12 14-3 12", width=3),
    ),
    "water": (
        tile("#b5dcf2"),
        line("".join(f"M17 {y}q8-11 16 0t17 0 16 0 17 0" for y in (28, 50, 72)), "#3981b3"),
    ),
    "sand": (
        tile("#f3dfa6"),
        Shape(
            dots(3.2, (22, 22), (48, 18), (76, 24), (34, 39), (62, 38), (18, 56), (48, 56), (81, 52))
            + dots(3.2, (30, 77), (64, 71), (50, 85), (81, 81)),
            "#a07d2c",
        ),
    ),
    "grass": (
        tile("#c2e0a8"),
        line(
            "".join(f"M{x} {y}v-28m-4 28q-1-14-10-21m18 21q1-14 10-21" for x, y in ((29, 45), (72, 51), (45, 86))),
            "#467d35",
        ),
    ),
    "mud": (
        tile("#c7a88c"),
        Shape("M17 55c-4-16 12-15 17-23 7-11 22-8 28 0s24 4 22 19-12 12-18 19-19 8-26 2-20-4-23-17z", "#7d5a3e"),
        Shape(dots(5, (20, 22), (80, 80)) + dots(3.5, (79, 20), (23, 82)), "#7d5a3e"),
        line("M36 50q5-7 12-6M55 61q8 0 12-6", "#c7a88c", 3.5),
    ),
    "apple": (
        solid("M50 35c-13-10-32-3-31 18 1 19 14 35 31 29 17 6 30-10 31-29 1-21-18-28-31-18z", "#df4b42"),
        line("M50 35q0-11-5-18"),
        solid("M52 26q5-14 20-11-3 14-20 11z", "#6db455"),
        line("M30 52q0-8 7-10", "#fbd2cd"),
    ),
    "mushroom": (
        solid("M40 54l-4 24q14 10 28 0l-4-24z", "#fff6e2"),
        solid("M15 52c0-44 70-44 70 0q-35 10-70 0z", "#9a68c7"),
        Shape(dots(5.5, (34, 41), (54, 32), (68, 45)), "#fff"),
    ),
    "gem": (
        solid("M32 23h36l17 20-35 40-35-40z", "#4fd0cf"),
        Shape("M50 25l13 18-13 36-13-36z", "#b4f1ee"),
        line("M15 43h70M50 23L37 43l13 40 13-40z", width=2.5),
    ),
    "coin": (
        solid(circle(50, 50, 31), "#f6c332"),
        line(circle(50, 50, 23), "#b98710", 2.5),
        line("M58 42c-5-6-16-4-16 2 0 8 16 4 16 12 0 6-11 8-16 2M50 34v32", "#7a5605"),
    ),
    "flower": (
        solid(dots(13.5, (50, 30), (70, 45), (62, 68), (38, 68), (30, 45)), "#f59cc0"),
        solid(circle(50, 51, 12), "#ffe27a"),
    ),
    "feather": (
        solid("M81 16C48 16 25 42 29 71c14 2 25-2 33-9l-9-4 17-4c3-4 5-8 7-13l-8-2 10-4q3-9 2-19z", "#f3934a"),
        line("M18 85Q38 54 66 31", width=3.5),
    ),
}

PARK = Theme(
    "a park",
    {
        "rock": Thing("rock", "Rock", "a rock"),
        "mud": Thing("mud", "Mud", "mud", ("muddy", "dirt", "swamp", "bog", "brown ground")),
        "grass": Thing("grass", "Tall grass", "tall grass", ("grassy", "weeds", "bushes", "long grass")),
        "water": Thing("water", "Water", "water", ("pond", "lake", "river", "puddle", "waves")),
        "sand": Thing("sand", "Sand", "sand", ("sandy", "desert", "beach")),
        "apple": Thing("apple", "Apple", "an apple", ("fruit", "red fruit")),
        "mushroom": Thing("mushroom", "Mushroom", "a mushroom", ("toadstool", "shroom", "fungus", "fungi")),
        "gem": Thing("gem", "Gem", "a gem", ("diamond", "jewel", "crystal", "gemstone")),
        "coin": Thing("coin", "Coin", "a coin", ("gold", "money", "dollar", "cash")),
        "flower": Thing("flower", "Flower", "a flower", ("blossom", "daisy", "petal")),
        "feather": Thing("feather", "Feather", "a feather", ("quill", "plume", "leaf")),
    },
    {
        "Wet ground": ("wet", "not dry"),
        "Dry ground": ("dry land", "dry terrain"),
        "Food": ("edible", "snack", "things to eat"),
        "Treasure": ("riches", "loot", "shiny"),
        "Keepsakes": ("souvenir", "memento", "trinket"),
    },
    ICONS,
)
