"""The licences of all that is built into Ironroll for one target.

    python3 scripts/licences.py TARGET FEATURES
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl", re.IGNORECASE)
# A phrase from each licence that a crate may name without shipping its text.
PHRASES = {
    "Apache-2.0": "END OF TERMS AND CONDITIONS",
    "MIT": "Permission is hereby granted, free of charge",
    "Zlib": "The origin of this software must not be misrepresented",
    "BSL-1.0": "Boost Software License - Version 1.0",
    "CC0-1.0": "CC0 1.0 Universal",
    "OFL-1.1": "SIL OPEN FONT LICENSE",
}


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def crates(target, features):
    """Those whose code ends up in the program, with Ironroll first."""
    tree = cargo("tree", "--target", target, "--features", features, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target, "--features", features))
    found = [it for it in metadata["packages"] if (it["name"], "v" + it["version"]) in used]
    return sorted(found, key=lambda it: (it["name"] != "ironroll", it["name"]))


def licence_texts(crate):
    folder = Path(crate["manifest_path"]).parent
    if folder == ROOT:
        return [(ROOT / "LICENSE").read_text(encoding="utf-8")]
    # Fonts and borrowed code keep their licences a folder or two down.
    files = [it for pattern in ("*", "*/*", "*/*/*") for it in sorted(folder.glob(pattern)) if it.is_file()]
    is_licence = lambda it: LICENCE_FILE.search(it.name) or it.parent.name.lower() in ("fonts", "licenses") and it.suffix == ".txt"
    return [it.read_text(encoding="utf-8", errors="replace") for it in files if is_licence(it) and it.suffix != ".rs"]


def licences(target, features):
    """Each text once, after the crates that it is for."""
    users, without_text = {}, []
    for crate in crates(target, features):
        title = f"{crate['name']} {crate['version']} ({crate['license']})"
        texts = licence_texts(crate)
        for text in texts:
            users.setdefault(" ".join(text.split()), (text, []))[1].append(title)
        if not texts:
            without_text.append((crate, title))

    named = ["Rust's standard library (MIT OR Apache-2.0), by the Rust Project Developers"]
    for crate, title in without_text:
        has_text = lambda name: name in PHRASES and any(PHRASES[name] in text for text in users)
        if not any(has_text(name) for name in re.findall(r"[\w.-]+", crate["license"] or "")):
            sys.exit(f"There is no text for the licence of {title}.")
        named.append(f"{title}, by {', '.join(crate['authors']) or 'its authors'}: {crate['repository']}")

    rule = "\n" + "=" * 100 + "\n"
    parts = ["Ironroll, and all that is built into it.\n"]
    parts += ["\n".join(titles) + "\n\n" + text.strip() + "\n" for text, titles in users.values()]
    parts += ["These come with no text of their own. The terms that they name are above.\n\n" + "\n".join(named) + "\n"]
    return rule.join(parts)


if __name__ == "__main__":
    sys.stdout.buffer.write(licences(*sys.argv[1:]).encode())
