#!/usr/bin/env python3
"""Draws the examples' art into assets/. The same library versions give the same bytes.

    pip install -r scripts/art/requirements.txt
    scripts/art/build.py [NAME ..]
"""

import importlib
import sys

PIECES = ("critters", "dusk", "hero", "glade", "bunny", "cutscene", "lantern", "platformer", "starter", "crypt", "puppet")

if __name__ == "__main__":
    for name in sys.argv[1:] or PIECES:
        if name not in PIECES:
            sys.exit(f"there is no piece {name!r}; there are {', '.join(PIECES)}")
        importlib.import_module(name).build()
