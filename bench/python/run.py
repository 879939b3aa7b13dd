"""Measures the Python package: speed, memory and loading. It reads /proc, so it needs Linux."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

import gridcade  # noqa: F401
from numpy_sokoban import NumpySokoban, compare, random_rooms, write_rooms

ENVS = 256
ROOMS = random_rooms(1000, seed=1)
ROUNDS = 5


def child_id():
    """Only one environment is open at a time, and GRIDCADE must start Node without a wrapper."""
    ids = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return ids[0] if ids else None


def stat(process):
    return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()


def cpu_seconds():
    child = child_id()
    ticks = sum(map(int, stat(child)[11:13])) if child else 0
    return time.process_time() + ticks / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    return round(int(stat(process)[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6)


def play(step, action_count, steps, random):
    for _ in range(steps // ENVS):
        step(random.integers(action_count, size=ENVS))


def report_speed(name, step, action_count, steps):
    """The first round only warms up."""
    random, rates = np.random.default_rng(1), []
    for _ in range(1 + ROUNDS):
        wall, cpu = time.perf_counter(), cpu_seconds()
        play(step, action_count, steps, random)
        rates.append((steps / (time.perf_counter() - wall), steps / (cpu_seconds() - cpu)))
    wall, cpu = np.transpose(rates[1:])
    print(
        f"{name}: {np.median(wall):,.0f} steps a second ({wall.min():,.0f} to {wall.max():,.0f}), "
        f"{np.median(cpu):,.0f} a second of CPU time"
    )


def make(name, folder):
    options = {"levels": write_rooms(folder / "rooms.txt", ROOMS)} if name == "Sokoban" else {}
    envs = gymnasium.make_vec(f"gridcade/{name}-v0", ENVS, **options)
    envs.reset(seed=1)
    return envs


def speed(folder):
    for name, steps in [("Sokoban", 1000 * ENVS), ("Pacman", 400 * ENVS), ("Xonix", 200 * ENVS)]:
        envs = make(name, folder)
        report_speed(name, envs.step, envs.single_action_space.n, steps)
        envs.close()
    baseline, random = NumpySokoban(ROOMS, ENVS), np.random.default_rng(1)
    report_speed(
        "Sokoban in NumPy",
        lambda actions: baseline.step(actions, random.integers(len(ROOMS), size=ENVS)),
        4,
        1000 * ENVS,
    )


def agreement(folder):
    envs = make("Sokoban", folder)
    compare(envs, NumpySokoban(ROOMS, ENVS), steps=4000, seed=1)
    envs.close()
    print(f"Sokoban and the baseline agree on {4000 * ENVS:,} steps")


def memory(folder):
    for name in ["Sokoban", "Pacman"]:
        envs, random, samples = make(name, folder), np.random.default_rng(1), []
        for _ in range(10):
            play(envs.step, envs.single_action_space.n, 1_000_000 + ENVS, random)
            samples.append(f"{megabytes('self')}+{megabytes(child_id())}")
        envs.close()
        print(f"{name}, MB of Python + Node after each million steps:", *samples)


def loading(folder):
    files = [write_rooms(folder / f"{seed}.txt", random_rooms(1000, seed)) for seed in range(100)]
    wall, cpu = time.perf_counter(), cpu_seconds()
    envs = gymnasium.make_vec("gridcade/Sokoban-v0", ENVS, levels=files)
    envs.reset(seed=1)
    print(
        f"{len(envs.levels):,} levels in {len(files)} files: {time.perf_counter() - wall:.1f} s, "
        f"{cpu_seconds() - cpu:.1f} s of CPU time, {megabytes(child_id())} MB in Node"
    )
    envs.close()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, agreement, loading, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    with tempfile.TemporaryDirectory() as folder:
        for name in parser.parse_args().only:
            parts[name](Path(folder))
            print(f"  (load average {os.getloadavg()[0]:.1f})", flush=True)
