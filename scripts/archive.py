"""Packs the programs that scripts/package has built, in the way that their system expects.

    python3 scripts/archive.py TARGET CARGO_TARGET_DIR [--check]
"""

import json
import plistlib
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from licences import ROOT, cargo, licences

HOW_TO_START = {
    "linux": "Run ./ironroll. It needs X11 or Wayland, a Vulkan or OpenGL driver, and ALSA's library, libasound2.",
    "windows": "Double-click ironroll-window.exe. It is not signed, so Windows may ask: choose More info, then Run anyway.",
    "macos": "Open Ironroll.app. It is not notarised, so macOS refuses at first: then choose Open Anyway, in System Settings\n"
    "under Privacy & Security.",
}


def make_app(app, program, version):
    for folder in ("MacOS", "Resources"):
        (app / "Contents" / folder).mkdir(parents=True)
    shutil.copy(program, app / "Contents/MacOS/Ironroll")
    # An icon file is a list of tagged images, and "ic09" is a PNG of 512 pixels.
    tagged = lambda tag, body: tag + struct.pack(">I", 8 + len(body)) + body
    icon = tagged(b"icns", tagged(b"ic09", (ROOT / "assets/icon.png").read_bytes()))
    (app / "Contents/Resources/Ironroll.icns").write_bytes(icon)
    about = {
        "CFBundleName": "Ironroll",
        "CFBundleExecutable": "Ironroll",
        "CFBundleIconFile": "Ironroll.icns",
        "CFBundleIdentifier": "games.ironroll.Ironroll",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "NSHighResolutionCapable": True,
    }
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(about))
    if sys.platform == "darwin":
        # Without a signature over the whole app, even one of nobody's, macOS calls it damaged.
        subprocess.check_call(["codesign", "--force", "--sign", "-", app])


def pack(target, build):
    """Returns the archive, and the path in it of the terminal's program."""
    system = "windows" if "windows" in target else "macos" if "apple" in target else "linux"
    version = cargo("pkgid").strip().replace("@", "#").split("#")[-1]
    name, extension = f"ironroll-{version}-{system}-{target.split('-')[0]}", ".exe" if system == "windows" else ""
    terminal, window = (build / "release" / (it + extension) for it in ("ironroll", "ironroll-window"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        shutil.copytree(ROOT / "docs", folder / "docs")
        for file in (terminal, ROOT / "README.md", ROOT / "LICENSE"):
            shutil.copy(file, folder)
        if system == "linux":
            # The names of its functions are over a quarter of it.
            subprocess.check_call(["strip", folder / terminal.name])
        elif system == "windows":
            shutil.copy(window, folder)
        else:
            make_app(folder / "Ironroll.app", window, version)
        (folder / "LICENCES.txt").write_text(licences(target, "sound,windowed"), encoding="utf-8")
        start = f"{HOW_TO_START[system]}\n\nIn a terminal, {terminal.name} --help lists the commands. The manual is in docs.\n"
        (folder / "START.txt").write_text(start, encoding="utf-8")
        # Python's own unzip would drop the permission to run.
        kind = "zip" if system == "windows" else "gztar"
        return shutil.make_archive(str(build.resolve() / "package" / name), kind, scratch, name), Path(name) / terminal.name


def check(archive, program):
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        duel = [Path(scratch) / program, "duel", "Conan:10:2:5", "Orc:10:2:6", "--seed", "7", "--json"]
        printed = subprocess.check_output(duel, cwd=scratch, env={"PATH": "", "IRONROLL_HOME": scratch})
    if json.loads(printed)["outcome"] != "second":
        sys.exit(f"Unpacked, {archive} fought another duel than it should.")
    print("Unpacked elsewhere, with nothing on the path, it fights the duel that it should.")


if __name__ == "__main__":
    archive, program = pack(sys.argv[1], Path(sys.argv[2]))
    print(f"Made {archive}: {Path(archive).stat().st_size / 1e6:.1f} MB.")
    if "--check" in sys.argv:
        check(archive, program)
