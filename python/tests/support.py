import json
import os
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
MAIN = ROOT / "dist/src/main.js"
EXAMPLES = ROOT / "examples/games"
TEST_GAMES = Path(__file__).parent / "games.js"

SOKOBAN, PACMAN, XONIX = (f"gridcade/{name}-v0" for name in ("Sokoban", "Pacman", "Xonix"))
UP, RIGHT, DOWN, LEFT, NONE = range(5)

CORRIDOR = "######\n#@$ .#\n######\n"


def run_gridcade(*arguments, given=""):
    command = [*shlex.split(os.environ["GRIDCADE"]), *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def verify(replay, folder, *options):
    """Returns what `gridcade verify` says of the replay."""
    path = folder / "replay.json"
    path.write_text(json.dumps(replay))
    return run_gridcade("verify", path, *options).removeprefix(f"{path}: ").strip()


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path
