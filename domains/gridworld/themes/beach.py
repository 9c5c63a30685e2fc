from domains.gridworld.themes import Theme, Thing
from domains.scene import INK, Icon, Shape, box, circle, dots, line, solid, tile

ICONS: dict[str, Icon] = {
    "crate": (
        tile("#c3c8cc"),
        solid("M14 14h72v72H14z", "#8f6a45"),
        solid("M26 26h48v48H26z", "#b98e5f"),
        line("M26 26l48 48M74 26L26 74", width=5),
    ),
    "seaweed": (
        tile("#a9cdb4"),
        line("".join(f"M{x} 84q-12-11 0-22t0-22 0-22" for x in (26, 50, 74)), "#2f6b4a", 7),
    ),
    "boardwalk": (
        tile("#e9c9a0"),
        line("M8 34h84M8 66h84M60 8v26M36 34v32M66 66v26", "#9a6f3d"),
        Shape(dots(2.5, (50, 20), (70, 20), (26, 50), (46, 50), (56, 80), (76, 80)), "#9a6f3d"),
    ),
    "puddle": (
        tile("#bfe3f0"),
        line("M12 50a38 27 0 1 0 76 0 38 27 0 1 0-76 0M28 50a22 14 0 1 0 44 0 22 14 0 1 0-44 0M45 50h10", "#3981b3"),
    ),
    "pebbles": (
        tile("#dcd8e2"),
        Shape(dots(12, (29, 30), (70, 68)) + dots(9, (66, 27), (27, 71)) + dots(6, (50, 50)), "#a39db1", "#6c6580", 3),
    ),
    "ball": (
        solid(circle(50, 50, 32), "#fff"),
        solid("M50 18a32 32 0 0 0 0 64q-22-32 0-64z", "#df4b42"),
        solid("M50 18a32 32 0 0 1 0 64q22-32 0-64z", "#2f78c9"),
    ),
    "bucket": (
        line("M27 40c0-32 46-32 46 0"),
        solid("M26 44h48l-7 40H33z", "#f6c332"),
        solid(box(21, 37, 58, 10, 4), "#f6c332"),
    ),
    "shell": (
        solid("M38 70h24l4 12H34z", "#f7c6d4"),
        solid("M50 78L16 48c2-38 66-38 68 0z", "#f7c6d4"),
        line("M50 76V22M50 76L32 28M50 76l18-48", "#b0607a", 3),
    ),
    "starfish": (
        solid("M50 12l10 26 27 2-21 18 8 27-24-15-24 15 8-27-21-18 27-2z", "#f3934a"),
        Shape(dots(2.5, (50, 34), (66, 46), (60, 64), (40, 64), (34, 46), (50, 52)), "#fff"),
    ),
    "bottle": (
        solid("M44 14h12v18q11 7 11 18v32q0 4-4 4H37q-4 0-4-4V50q0-11 11-18z", "#6db455"),
        solid("M33 54h34v18H33z", "#fff"),
    ),
    "sunglasses": (
        line("M12 44l8-18h8M88 44l-8-18h-8M42 48q8-6 16 0", INK, 5),
        solid("M11 44h33v12a16 15 0 0 1-33 0zM56 44h33v12a16 15 0 0 1-33 0z", "#5b4a8a"),
    ),
}

BEACH = Theme(
    "a beach",
    {
        "rock": Thing("crate", "Crate", "a crate"),
        "mud": Thing("seaweed", "Seaweed", "seaweed", ("kelp", "algae", "weeds", "seagrass")),
        "grass": Thing(
            "boardwalk",
            "Boardwalk",
            "the boardwalk",
            ("planks", "decking", "deck", "wood", "wooden", "walkway", "boards"),
        ),
        "water": Thing("puddle", "Puddle", "a puddle", ("water", "pool", "pond")),
        "sand": Thing("pebbles", "Pebbles", "pebbles", ("stones", "gravel", "shingle", "rocks")),
        "apple": Thing("ball", "Ball", "a ball", ("beach ball", "beachball")),
        "mushroom": Thing("bucket", "Bucket", "a bucket", ("pail",)),
        "gem": Thing("shell", "Shell", "a shell", ("seashell", "clam", "scallop")),
        "coin": Thing("starfish", "Starfish", "a starfish", ("star", "sea star")),
        "flower": Thing("sunglasses", "Sunglasses", "sunglasses", ("glasses", "shades", "sunnies")),
        "feather": Thing("bottle", "Bottle", "a bottle", ("drink", "glass bottle")),
    },
    {
        "Slippery ground": ("slippery", "slippy", "wet"),
        "Hard ground": ("hard surface", "solid ground", "firm ground"),
        "Toys": ("plaything", "beach toy"),
        "Sea life": ("sea creature", "marine life", "animal", "wildlife", "creature"),
        "Things left behind": ("litter", "rubbish", "trash", "garbage", "lost property", "belongings"),
    },
    ICONS,
)
