"""Learns one Sokoban level by tabular Q-learning, and saves the solution as a replay.

usage: python learn_sokoban.py [--levels FILE] [--level 12] [--out replay.json]
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import gymnasium
import numpy as np

import gridcade  # noqa: F401 (importing it registers the environments)

EPISODES_AT_ONCE = 64
MAX_ROUNDS = 100
STEPS_A_ROUND = 120
DISCOUNT = 0.98
EXPLORATION = 0.1

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--levels", help="a level file; Gridcade's starter levels by default")
parser.add_argument("--level", type=int, default=12)
parser.add_argument("--out", type=Path, default="replay.json")
arguments = parser.parse_args()
level = {"level": arguments.level}

envs = gymnasium.make_vec("gridcade/Sokoban-v0", EPISODES_AT_ONCE, levels=arguments.levels, autoreset_mode="Disabled")
judge = gymnasium.make("gridcade/Sokoban-v0", levels=arguments.levels, render_mode="ansi")
random = np.random.default_rng(0)

# What each action is worth in each position. Hoping for the best makes the agent try what it has not tried yet.
values = defaultdict(lambda: np.full(4, 15.0))


def train():
    boards, _ = envs.reset(options=level)
    for _ in range(STEPS_A_ROUND):
        rows = [values[board.tobytes()] for board in boards]
        best = np.argmax(rows + random.random((len(rows), 4)) * 1e-6, axis=1)
        actions = np.where(random.random(len(rows)) < EXPLORATION, random.integers(4, size=len(rows)), best)
        boards, rewards, solved, truncated, _ = envs.step(actions)
        # The game has no chance, so each new estimate can replace the old one.
        for row, action, reward, board, is_solved in zip(rows, actions, rewards, boards, solved, strict=True):
            row[action] = reward + (0 if is_solved else DISCOUNT * values[board.tobytes()].max())
        if (ended := solved | truncated).any():
            boards, _ = envs.reset(options={**level, "reset_mask": ended})


def solves_it():
    board, _ = judge.reset(options=level)
    solved = truncated = False
    while not (solved or truncated):
        board, _, solved, truncated, _ = judge.step(values[board.tobytes()].argmax())
    return solved


for rounds in range(1, MAX_ROUNDS + 1):
    train()
    if solves_it():
        print(f"Learned in {rounds * STEPS_A_ROUND * EPISODES_AT_ONCE:,} steps.\n{judge.render()}")
        arguments.out.write_text(json.dumps(judge.unwrapped.replay()))
        print(f"Wrote {arguments.out}. In the arcade, choose Open a replay file.")
        break
else:
    raise SystemExit("This level was not learned. A table of positions suits only small ones.")
