"""The picture that a chat shows beside a challenge's link. It has no card's face, and no name."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

SIZE = (1200, 630)
TABLE, CARD, BACK, GOLD, WHITE = "#1d6b48", "#fffefb", "#1b3a78", "#ffd86b", "#f3f7f2"


@lru_cache(maxsize=64)
def preview(game: str, result: str) -> bytes:
    image = Image.new("RGB", SIZE, TABLE)
    draw = ImageDraw.Draw(image)
    for step in range(3):
        left, top = 790 + 55 * step, 110 + 45 * step
        draw.rounded_rectangle((left, top, left + 230, top + 322), 18, CARD, "#00000055")
        draw.rounded_rectangle((left + 12, top + 12, left + 218, top + 310), 10, BACK)
        x, y = left + 115, top + 161
        draw.polygon([(x, y - 80), (x + 54, y), (x, y + 80), (x - 54, y)], outline=GOLD, width=4)
    for text, top, size, colour in (
        ("Cardsite", 80, 44, GOLD),
        (game, 190, 84, WHITE),
        (result, 305, 56, WHITE),
        ("Can you beat it?", 450, 68, GOLD),
    ):
        draw.text((80, top), text, colour, ImageFont.load_default(size))
    picture = BytesIO()
    image.save(picture, "PNG", compress_level=3)
    return picture.getvalue()
