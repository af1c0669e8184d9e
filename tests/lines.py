"""Wins of numbered deals, as a player makes them with autoplay on. Our solver found them."""

WINS = {
    ("freecell", 617): (
        "2a 2b 2c 26 83 12 8d 83 82 c8 78 b8 7b 7c 71 b1 4b 4d 42 74 b7 47 48 4h 54 5b 58 d5 15 16 1d 14 "
        "13 18 56 5h 58 b1 51 c5 51 d5 25 2b 7h 85 5h 1h 5h bh 32v4 3b 34 1h 6h 5h 32 3c 3d 3h a3 d3 6a "
        "6h 1h 6d 65 8h 64 6h 43 81v4"
    ),
    ("freecell", 1): (
        "6a 6b 6b 67 76v2 7c 7d b7 c7 87 8b 8c 8h c3 16 13 1c 1h ch 4c 41 24 b2 71 52 54 8h 45 ch 54 28v3 "
        "2b 23 58 25 2c 45 32v3 7a 7d 7h 47 12v4 36"
    ),
    ("bakers-game", 2): ("1h 6a 6b 6c 62 68 7d 73 a6 86 1a 4a 4c 1b 76 36v2 4b 4c 84 3a 3d 34"),
    ("eight-off", 2): ("2h 4a 6e 6f 16 8g 7b 7f 76 4a 4k 3b 3c 3d 8c 8f 18"),
    ("klondike", 3): (
        "6h sw sw w5 sw sw sw sw sw sw w2 sw sw sw sw sw sw 2h sw sw wh sw sw sw sw sw sw sw sw wh w5 hc6 "
        "25 6h sw sw 5h sw sw wh sw sw sw sw sw 57 5h 76 7h 51 35 hc3 sw sw w1 3h 3h 7h 7h sw sw wh sw 6h "
        "sw sw w2 47 73 4h 53 5h 75 75 47 sw sw sw sw sw sw sw sw sw sw w4 sw sw wh 3h 63 w3 wh 37 3h 15 "
        "1h 72 4h 6h"
    ),
    ("forty-thieves", 4): (
        "6h 90 sw sw 9h 92 sw sw sw sw sw sw sw w7 sw sw sw sw sw sw sw sw sw sw sw w6 sw sw w7 sw sw sw "
        "sw sw sw w8 sw sw w7 sw w3 sw wh 4h 94 sw wh sw w3 sw sw sw sw wh sw w8 sw sw w7 sw wh 6h 6h sw "
        "sw w9 69 62 sw sw w7 sw sw w7 97 w6 19 1h 8h 8h sw sw w9 69 06 16 01 04 sw sw sw sw sw w0 sw 4h "
        "7h 7h 7h 3h 3h 3h 32 sw 35 61 03v2 01 51 5h w6 26 w6 w5 25 20 2h 1h 1h 1h 1h 1h 1h 1h 71 72 12 "
        "71 7h 7h 7h 21 57 w2 w5 w0 sw wh 6h 6h 6h 7h 7h 7h 7h 7h 70 87 w7 87 86 84 sw w3 w8 sw w8 08 sw "
        "w6 sw sw w1 41 w3 w8 w4 48 w5 w4 w0 w2 w0 w1 w5 wh sw"
    ),
}
