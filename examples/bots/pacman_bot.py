"""Plays a level of Pac-Man on a server, which it asks what each move would lead to.

python3 examples/bots/pacman_bot.py
"""

import json
import math
import os
import time
import uuid
from collections import deque
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = os.environ.get("GRIDCADE_URL", "http://localhost:8080")
MAX_TICKS = 5400
MAX_ATTEMPTS = 10
STEP_TICKS = 6  # Less than a tile takes, so that no turn is missed.
LOOKAHEAD_TICKS = 36
OFFSETS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def post(path, body, token=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
        # Every attempt has the same key, so the write is applied once.
        headers["Idempotency-Key"] = str(uuid.uuid4())
    request = Request(SERVER + path, json.dumps(body).encode(), headers)
    for attempt in range(1, MAX_ATTEMPTS + 1):
        try:
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code not in (429, 503) or attempt == MAX_ATTEMPTS:
                raise SystemExit(f"POST {path} answered {error.code}: {error.read().decode()}") from None
            time.sleep(float(error.headers.get("Retry-After", 1)))


def neighbour(board, x, y, direction):
    dx, dy = OFFSETS[direction]
    return (x + dx) % len(board[0]), (y + dy) % len(board)  # The tunnel wraps around.


def distances_to_dots(board):
    """For each tile, how far away the nearest dot is."""
    distances = {(x, y): 0 for y, row in enumerate(board) for x, cell in enumerate(row) if cell in ".o"}
    queue = deque(distances)
    while queue:
        tile = queue.popleft()
        for direction in OFFSETS:
            x, y = neighbour(board, *tile, direction)
            if (x, y) not in distances and board[y][x] not in "#-":
                distances[x, y] = distances[tile] + 1
                queue.append((x, y))
    return distances


def tick_of_death(game, direction, token):
    """When holding this direction would lose a life, or infinity if not soon."""
    play = {"direction": direction, "ticks": LOOKAHEAD_TICKS}
    events = post(f"/v1/pacman/games/{game['id']}/simulations", play, token)["events"]
    return next((event["tick"] for event in events if event["type"] == "life_lost"), math.inf)


def choose(game, token):
    """The safe direction that is nearest to a dot or, if none is safe, the one that lasts longest."""
    board, state = game["board"], game["state"]
    tile = state["pacman"]["tile"]
    distances = distances_to_dots(board)

    def distance(direction):
        return distances.get(neighbour(board, tile["x"], tile["y"], direction), math.inf)

    deaths = {}
    for direction in sorted(state["legalMoves"], key=distance):
        deaths[direction] = tick_of_death(game, direction, token)
        if deaths[direction] == math.inf:
            break
    return max(deaths, key=deaths.get, default="none")


def main():
    token = post("/v1/players", {"name": "Pac-Man bot"})["token"]
    game = post("/v1/pacman/games", {"clock": "stepped", "lastLevel": 1}, token)
    while game["status"] == "playing" and game["state"]["tick"] < MAX_TICKS:
        direction = choose(game, token) if game["state"]["phase"] == "play" else "none"
        steps = {"direction": direction, "ticks": STEP_TICKS}
        game = post(f"/v1/pacman/games/{game['id']}/steps", steps, token)["game"]
    summary = "Game {id}: {status}, score {score}, dots left {dotsLeft}, lives {lives}, tick {tick}"
    print(summary.format(id=game["id"], status=game["status"], **game["state"]))


if __name__ == "__main__":
    main()
