"""Gives the program large and oversized files under a memory cap. `scripts/bench-files` runs it."""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

MEMORY_CAP = 1 << 30
READ, REFUSED = 0, 2


def enemies(rows, health=lambda row: 10 + row % 90):
    def write(path):
        with path.open("w") as file:
            file.write("name,hp,atk,def,speed\n")
            file.writelines(f"Enemy {row},{health(row)},{5 + row % 20},{row % 4},{row % 12}\n" for row in range(rows))

    return write


def many_headings(path):
    with path.open("w") as file:
        file.write("Name,CR,Armor,Dice")
        file.writelines(f",Heading {number}" for number in range(200_000))
        file.write("\nConan,10,2,5\n")


def repeated_cells(path):
    cell = '<table:table-cell table:number-columns-repeated="100" office:value-type="float" office:value="1"/>'
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="Sheet">'
        f'<table:table-row table:number-rows-repeated="100000">{cell}</table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)


def endless_replay(path):
    fighter = '{"name":"Wall","cr":10,"armor":99,"dice":1}'
    rounds = '{"rolls":[[1],[1]]},' * 50_000
    with path.open("w") as file:
        file.write(f'{{"format":1,"kind":"duel","rules":["armor-wear"],"fighters":[{fighter},{fighter}],"rounds":[')
        file.writelines(rounds for _ in range(180))
        file.write('{"rolls":[[1],[1]]}]}')


def large_project(path):
    """The sample project with 2,000 skills, enemies and troops, and 500 maps of 50 by 50 tiles with 30 events each."""

    def save(name, contents):
        (path / "data" / f"{name}.json").write_text(json.dumps(contents, separators=(",", ":")))

    def grown(name, change):
        entries = json.loads((path / "data" / f"{name}.json").read_text())[1:]
        copies = ((n, entries[(n - 1) % len(entries)]) for n in range(1, 2001))
        save(name, [None, *({**entry, "id": n, "name": f"{entry['name']} {n}", **change(n, entry)} for n, entry in copies)])

    def event(troop):
        talk = [{"code": 401, "indent": 0, "parameters": ["A line that somebody says before the fight begins."]}] * 12
        return {"pages": [{"list": [*talk, {"code": 301, "indent": 0, "parameters": [0, troop, False, False]}]}]}

    shutil.copytree("tests/cases/rpg-maker/lantern-mv", path)
    grown("Skills", lambda n, skill: {})
    grown("Enemies", lambda n, enemy: {"actions": [*enemy["actions"], {"skillId": n, "rating": 5}]})
    grown("Troops", lambda n, troop: {"members": [{"enemyId": (n + place) % 2000 + 1} for place in range(4)]})
    save("MapInfos", [None, *({"id": n, "name": f"Place {n}"} for n in range(1, 501))])
    for n in range(1, 501):
        events = [None, *(event(4 * n - place % 4) for place in range(30))]
        save(f"Map{n:03}", {"data": [2816, 0, 0] * 5000, "encounterList": [{"troopId": n, "weight": 5}], "events": events})


CASES = [
    ("10,000 good rows", "small.csv", enemies(10_000), READ),
    ("100,000 good rows", "large.csv", enemies(100_000), READ),
    ("100,000 bad rows", "bad.csv", enemies(100_000, health=lambda row: "lots"), REFUSED),
    ("500,000 rows", "long.csv", enemies(500_000), REFUSED),
    ("200,000 headings", "wide.csv", many_headings, REFUSED),
    ("An ODS of 10 million repeated cells", "repeated.ods", repeated_cells, REFUSED),
    ("A 180 MB replay of too many rounds", "endless.json", endless_replay, REFUSED),
    ("An RPG Maker project with 2,000 troops and 500 maps (target 2 s, 350 MB)", "project", large_project, READ),
]


def measure(command):
    """The exit code, the seconds, the peak megabytes, and what it wrote to stderr."""
    start = time.monotonic()
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), time.monotonic() - start, usage.ru_maxrss / 1024, errors


def main(program):
    with tempfile.TemporaryDirectory() as folder:
        for title, name, write, expected in CASES:
            path = Path(folder, name)
            write(path)
            subcommand = {".json": ["replay"], "": ["rulebook", "check"]}.get(path.suffix, ["roster", "show"])
            code, seconds, megabytes, errors = measure([program, *subcommand, path])
            if code != expected:
                sys.exit(f"{title}: exited with {code}, not {expected}\n{errors}")
            print(f"{title}: {seconds:.2f} s, {megabytes:.0f} MB, {len(errors.splitlines())} lines on stderr")
            if expected == REFUSED:
                print("  " + errors.splitlines()[0].replace(folder + os.sep, ""))


if __name__ == "__main__":
    main(sys.argv[1])
