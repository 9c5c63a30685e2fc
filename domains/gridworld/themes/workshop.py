from domains.gridworld.themes import Theme, Thing
from domains.scene import INK, Icon, Shape, box, dots, line, solid, tile

ICONS: dict[str, Icon] = {
    "wall": (
        tile("#c3c8cc"),
        solid("M12 14h76v72H12z", "#b9664c"),
        line("M12 38h76M12 62h76M50 14v24M31 38v24M69 38v24M50 62v24", width=3.5),
    ),
    "oil": (
        tile("#cfc9b8"),
        Shape("M44 16c8 16 22 28 22 44a22 22 0 0 1-44 0c0-16 14-28 22-44z" + dots(6, (78, 76), (76, 28)), "#45423a"),
        line("M33 60q0 10 9 12", "#cfc9b8"),
    ),
    "carpet": (
        tile("#e8bfc6"),
        line("M50 16l34 34-34 34-34-34zM50 36l14 14-14 14-14-14z", "#a04a5c"),
        Shape(dots(4, (19, 19), (81, 19), (19, 81), (81, 81)), "#a04a5c"),
    ),
    "ice": (
        tile("#d3edf7"),
        line("M50 16v68M21 33l58 34M21 67l58-34M40 20l10 10 10-10M40 80l10-10 10 10", "#3981b3"),
    ),
    "grating": (
        tile("#c6d9cf"),
        line("".join(f"M{at} 14v72M14 {at}h72" for at in (26, 42, 58, 74)), "#55776a", 3.5),
    ),
    "hammer": (solid(box(44, 34, 13, 52, 4), "#c58b4e"), solid("M22 18h44q14 2 17 20-9-6-17-4v6H22z", "#8b97a0")),
    "scissors": (
        solid("M34 12l26 50-8 4q-20-26-18-54zM66 12L40 62l8 4q20-26 18-54z", "#c8d0d6"),
        line(dots(11, (33, 73), (67, 73)), "#d9590b", 7),
    ),
    "battery": (
        solid("M43 13h14v9H43z", "#8b97a0"),
        solid(box(31, 21, 38, 65, 6), "#6db455"),
        Shape("M54 33L40 57h9l-3 18 14-25h-9z", "#fff", INK, 2),
    ),
    "bulb": (
        solid("M40 68h20v12l-6 6h-8l-6-6z", "#8b97a0"),
        solid("M40 68c0-12-14-14-14-31a24 24 0 0 1 48 0c0 17-14 19-14 31z", "#ffe27a"),
        line("M46 66l-4-24 8 6 8-6-4 24", width=2.5),
    ),
    "book": (
        solid("M25 70h50v14H32q-7 0-7-7z", "#fff"),
        solid("M32 16h43v54H32q-7 0-7 7V23q0-7 7-7z", "#9a68c7"),
        line("M42 33h22M42 44h14", "#fff"),
    ),
    "pencil": (
        solid("M66 14l20 20-8 8-20-20z", "#f59cc0"),
        solid("M58 22l20 20-36 36-20-20z", "#f3934a"),
        solid("M22 58l20 20-28 8z", "#fff6e2"),
        Shape("M17 74l9 9-12 3z", INK),
    ),
}

WORKSHOP = Theme(
    "a workshop",
    {
        "rock": Thing("wall", "Wall", "a wall"),
        "mud": Thing("oil", "Oil", "oil", ("oily", "grease", "spill", "slick", "oil slick")),
        "grass": Thing("carpet", "Carpet", "carpet", ("rug", "mat")),
        "water": Thing("ice", "Ice", "ice", ("icy", "snow", "snowflake", "frost", "frozen")),
        "sand": Thing("grating", "Grating", "a grating", ("grid", "grill", "grille", "mesh", "drain", "vent")),
        "apple": Thing("hammer", "Hammer", "a hammer", ("mallet",)),
        "mushroom": Thing("scissors", "Scissors", "scissors", ("shears", "cutters")),
        "gem": Thing("battery", "Battery", "a battery", ("power cell",)),
        "coin": Thing("bulb", "Bulb", "a bulb", ("lightbulb", "light", "lamp")),
        "flower": Thing("book", "Book", "a book", ("notebook", "textbook")),
        "feather": Thing("pencil", "Pencil", "a pencil", ("pen", "crayon")),
    },
    {
        "Slippery floor": ("slippery", "slippy"),
        "Covered floor": ("floor covering",),
        "Tools": ("equipment", "hardware"),
        "Electrical parts": ("electrical", "electronics", "electricity"),
        "Stationery": ("school supplies", "office supplies", "writing materials"),
    },
    ICONS,
)
