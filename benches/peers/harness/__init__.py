"""The parts of compare.py."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(Exception):
    """A figure could not be taken; the message says why."""
