"""Acts as a screen reader for the example `menus`: it reads the first page, and retires the hero."""

import time

import pyatspi
from gi.repository import Gio, GLib

# Only a failing test waits this many seconds.
PATIENCE = 60


def announce():
    """A program talks to readers only once the session says that one runs."""
    setting = GLib.Variant("(ssv)", ("org.a11y.Status", "IsEnabled", GLib.Variant("b", True)))
    target = ("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set")
    Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(*target, setting, None, Gio.DBusCallFlags.NONE, -1)


def find(role, name):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        desktop = pyatspi.Registry.getDesktop(0)
        desktop.clearCache()
        found = pyatspi.findDescendant(desktop, lambda it: (it.getRole(), it.name) == (role, name))
        if found is not None:
            return found
        time.sleep(0.05)
    raise AssertionError(f"there is no {role} named {name}")


announce()
assert find(pyatspi.ROLE_ENTRY, "Name").queryText().getText(0, -1) == "Ember"
assert find(pyatspi.ROLE_SLIDER, "Courage").queryValue().currentValue == 3
assert find(pyatspi.ROLE_PAGE_TAB, "Hero").getState().contains(pyatspi.STATE_FOCUSED)
find(pyatspi.ROLE_LABEL, "The way to the next level")
find(pyatspi.ROLE_COMBO_BOX, "Theme: Dusk")
find(pyatspi.ROLE_PUSH_BUTTON, "Retire").queryAction().doAction(0)
find(pyatspi.ROLE_DIALOG, "Retire this hero?")
find(pyatspi.ROLE_PUSH_BUTTON, "Go").queryAction().doAction(0)
assert find(pyatspi.ROLE_SLIDER, "Courage").queryValue().currentValue == 0
