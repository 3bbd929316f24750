"""What Qt needs of the system: a recent enough one, and on Linux some packages."""

import ctypes
import os
import platform
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

# Each library, and the package that holds it on Debian and Ubuntu.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT = {"a font": "fonts-dejavu-core"}


def say(text: str) -> None:
    print(f"noisycoin: {text}", file=sys.stderr, flush=True)


def why_unsupported() -> str:
    """Why Qt 6.12 has no build for this system, if that is the case."""

    def is_before(version: str, least: str) -> bool:
        return [*map(int, version.split(".")[:2])] < [*map(int, least.split("."))]

    if sys.maxsize < 2**32:
        return "Qt needs a 64-bit Python, and this one is 32-bit."
    # A Python that was built for macOS 10 is told 10.16 by every later one.
    if (macos := platform.mac_ver()[0]) and macos != "10.16" and is_before(macos, "14"):
        return f"Qt needs macOS 14 or later, and this is macOS {macos}."
    library, version = platform.libc_ver()
    least = "2.39" if platform.machine() == "aarch64" else "2.34"
    if library == "glibc" and is_before(version, least):
        return f"Qt needs a Linux with glibc {least} or later, and this one has {version}."
    return ""


def _is_present(library: str) -> bool:
    with suppress(OSError):
        return bool(ctypes.CDLL(library))
    return False


def _has_font() -> bool:
    folders = Path("/usr/share/fonts"), Path("/usr/local/share/fonts")
    return any(next(folder.rglob("*.[ot]t[fc]"), None) for folder in folders)


def missing() -> dict[str, str]:
    """What this machine lacks, with the package for each."""
    if sys.platform != "linux":
        return {}
    libraries = FOR_DRAWING | FOR_A_WINDOW
    lacking = {name: package for name, package in libraries.items() if not _is_present(name)}
    return lacking if _has_font() else lacking | FONT


def _is_debian() -> bool:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        family = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
        return bool({"debian", "ubuntu"} & set(family) and shutil.which("apt-get"))
    return False


def install(wanted: dict[str, str], purpose: str) -> bool:
    """Says so and installs them on Debian and Ubuntu. Elsewhere, or if that fails, names them."""
    packages = " ".join(wanted.values())
    if not _is_debian():
        say(f"{purpose} needs these from your system's package manager: {', '.join(wanted)}")
        say(f"On Debian their packages are called: {packages}")
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not sudo or shutil.which("sudo"):
        how = "sudo apt-get" if sudo else "apt-get"
        say(f"{purpose} needs system packages. Installing them with {how}: {packages}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # One unreachable source fails the update, but need not fail the installation.
        subprocess.run([*apt, "update"], check=False)
        command = [*apt, "install", "-y", "--no-install-recommends", *wanted.values()]
        if subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode == 0:
            return True
    say(f"{purpose} needs system packages. Ask an administrator to run:")
    print(f"    apt-get update && apt-get install {packages}", file=sys.stderr)
    return False
