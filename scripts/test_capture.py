"""Checks a capture that scripts/check-online has made: where its packets went, and what they show."""

import collections
import re
import subprocess
import sys
from pathlib import Path

# The server, both routers, and the two homes' own addresses, which WebRTC also tries.
KNOWN: set[str] = {"198.51.100.1", "198.51.100.11", "198.51.100.12", "192.168.1.2", "192.168.2.2"}
# The secret part of the code, the host's greeting, what the guest types, and the game's id.
SECRETS: list[str] = ["VERYHUSH", "a private greeting", "whispered", "Online probe"]


def read(capture: str, *flags: str) -> bytes:
    return subprocess.run(["tcpdump", "-n", "-Z", "root", "-r", capture, *flags], check=True, capture_output=True).stdout


def without_downloads(capture: str) -> bytes:
    """The page's own files hold the greeting, so only UDP and the connections that ask for a room are kept."""
    requests = read(capture, "-A", "tcp dst port 8000").decode(errors="replace")
    ports = set(re.findall(r"\.(\d+) > [^\n]*\n(?:(?!\n\d\d:\d\d).)*?GET /\?(?:join|host)=", requests, re.DOTALL))
    assert ports, "no machine has asked for a room"
    return read(capture, "-w", "-", " or ".join(["udp", *(f"tcp port {port}" for port in ports)]))


def forms(text: str) -> list[bytes]:
    """Patterns of the text as it is, as an input's changes spread it out, and as a list of numbers in JSON."""
    letters = [re.escape(bytes([byte])) for byte in text.encode()]
    return [b".{0,3}".join(letters), b",(\\d+,){0,3}".join(b"%d" % byte for byte in text.encode())]


def main() -> None:
    capture = sys.argv[1]
    # The kernel's own reports of multicast groups stay on their link.
    goals = collections.Counter(re.findall(r"> (\d+\.\d+\.\d+\.\d+)", read(capture, "-q", "ip and not igmp").decode()))
    strangers = " or ".join(f"dst host {goal}" for goal in set(goals) - KNOWN)
    assert not strangers, f"packets went to other hosts:\n{read(capture, '-c', '20', strangers).decode()}"
    traffic = without_downloads(capture)
    # The handshake's signature shows that the search would find what is in the clear.
    assert re.search(forms("TTCK")[1], traffic), "the handshake is not in the capture"
    for secret in SECRETS:
        assert not any(re.search(form, traffic, re.DOTALL) for form in forms(secret)), f"{secret!r} is in the clear"
    assert SECRETS[0].encode() not in Path(capture).read_bytes()
    print(f"{goals.total()} packets went to {len(goals)} known addresses, and show no secret.")


if __name__ == "__main__":
    main()
