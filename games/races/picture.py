"""The picture that a chat shows beside a challenge's link.

It has figures and no words, so it serves every language and needs no font for any script. The names are in
the page's title, which the chat sets in its own fonts.
"""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

SIZE = (1200, 630)
TABLE, CARD, BACK, GOLD, WHITE = "#1d6b48", "#fffefb", "#1b3a78", "#ffd86b", "#f3f7f2"


@lru_cache(maxsize=64)
def preview(moves: int, time: str) -> bytes:
    image = Image.new("RGB", SIZE, TABLE)
    draw = ImageDraw.Draw(image)
    for step in range(3):
        left, top = 790 + 55 * step, 110 + 45 * step
        draw.rounded_rectangle((left, top, left + 230, top + 322), 18, CARD, "#00000055")
        draw.rounded_rectangle((left + 12, top + 12, left + 218, top + 310), 10, BACK)
        x, y = left + 115, top + 161
        draw.polygon([(x, y - 80), (x + 54, y), (x, y + 80), (x - 54, y)], outline=GOLD, width=4)
    # A card on the move, and a stopwatch.
    draw.rounded_rectangle((125, 160, 205, 272), 12, outline=GOLD, width=9)
    draw.polygon([(165, 190), (183, 216), (165, 242), (147, 216)], GOLD)
    for start, y in ((85, 186), (70, 216), (85, 246)):
        draw.line([(start, y), (112, y)], GOLD, 7)
    draw.ellipse((85, 362, 201, 478), outline=GOLD, width=9)
    draw.line([(143, 385), (143, 422), (170, 436)], GOLD, 9, "curve")
    draw.line([(125, 347), (161, 347)], GOLD, 12)
    for figure, middle in ((str(moves), 216), (time, 420)):
        draw.text((250, middle), figure, WHITE, ImageFont.load_default(124), anchor="lm")
    picture = BytesIO()
    image.save(picture, "PNG", compress_level=3)
    return picture.getvalue()
