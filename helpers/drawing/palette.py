"""Colours for bitmaps and matplotlib, which cannot follow the theme. They suit light and dark.

Blue and orange stay apart under every common kind of colour blindness.
"""

BLUE, ORANGE, GREEN, GREY = "#2685dc", "#ee8a1c", "#009e73", "#7a8594"
HEIGHTS = ("#1b3a7a", "#2673b8", "#45aebd", "#a9dbb0", "#fbf0b2")
BLACK, WHITE = "#14171c", "#ffffff"
