"""Where the programs draw: in a window, on a GPU with no window, or nowhere."""

import os
import subprocess
from dataclasses import dataclass, field

from .contenders import FLOOR, Contender

NO_WINDOW = {"NO_WINDOW": "1"}


@dataclass(frozen=True)
class Stage:
    name: str
    display: str | None
    """For the programs that need a window."""
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def shows_pictures(self) -> bool:
        return not self.settings

    def takes(self, contender: Contender) -> bool:
        return self.display is not None or not contender.needs_window

    def environment(self, contender: Contender) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        screen = {"DISPLAY": self.display or "", "WINIT_X11_SCALE_FACTOR": "1"}
        return inherited | screen | self.settings | contender.environment


DRAWING_NOTHING = Stage("nothing", None, NO_WINDOW | {"WGPU_BACKEND": "noop", "WGPU_NOOP_BACKEND": "1"})


def in_window(display: str) -> Stage:
    return Stage("a window", display)


def on_gpu() -> Stage | None:
    """None if there is no real GPU. A program that needs a window gets one on the user's own display."""
    command, environment = [str(FLOOR.path), "1", "0", "1"], os.environ | NO_WINDOW
    floor = subprocess.run(command, env=environment, input="", capture_output=True, text=True, check=False)
    match floor.stdout.partition("\n")[0].split(maxsplit=2):
        case ["adapter", kind, name] if kind != "Cpu":
            return Stage(name, os.environ.get("DISPLAY"), NO_WINDOW)
        case _:
            return None
