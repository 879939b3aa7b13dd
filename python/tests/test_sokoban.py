import json
import subprocess
import sys

import gymnasium
import pytest

import gridcade
from numpy_sokoban import NumpySokoban, compare, random_rooms, write_rooms
from support import CORRIDOR, DOWN, LEFT, RIGHT, ROOT, SOKOBAN, UP, run_gridcade, verify, write


def test_rewards_masks_pictures_and_the_replay(opened, tmp_path):
    level = write(tmp_path / "level.xsb", "#######\n#     #\n#@$.  #\n#     #\n#  .$ #\n#######\n")
    env = opened(gymnasium.make(SOKOBAN, levels=level, render_mode="ansi"))
    board, info = env.reset()
    assert board[2].tolist() == [0, 5, 4, 2, 1, 1, 0]
    assert info["action_mask"].tolist() == [1, 1, 1, 0]

    assert [env.step(action)[1] for action in (LEFT, RIGHT, RIGHT)] == pytest.approx([-0.1, 0.9, -1.1])
    assert env.render().splitlines()[2] == "#  +$ #"
    steps = [env.step(action) for action in (UP, RIGHT, RIGHT, DOWN, LEFT, RIGHT, DOWN, DOWN, LEFT)]
    assert steps[-1][1:4] == (pytest.approx(10.9), True, False)
    assert verify(env.unwrapped.replay(), tmp_path) == "valid: status won, moves 11, pushes 4"


def test_an_episode_is_truncated_after_120_steps(opened):
    env = opened(gymnasium.make(SOKOBAN))
    env.reset(options={"level": 1})
    assert [env.step(UP)[3] for _ in range(120)] == [False] * 119 + [True]


def test_it_agrees_with_the_baseline_step_by_step(opened, tmp_path):
    rooms = random_rooms(100, seed=1, boxes=1) + random_rooms(100, seed=2)
    envs = opened(gymnasium.make_vec(SOKOBAN, 128, levels=write_rooms(tmp_path / "rooms.txt", rooms)))
    assert compare(envs, NumpySokoban(rooms, 128), steps=500, seed=1) > 0


def test_files_of_any_format_and_size_are_numbered_on_and_padded(opened, tmp_path):
    broken = write(tmp_path / "ü.sok", f"####\n#@$#\n####\n\n{CORRIDOR}".replace("\n", "\r\n"), "utf-16")
    rows = "".join(f"<L>{row}</L>" for row in ["###", "#@#", "#$#", "#.#", "###"])
    slc = f'<SokobanLevels><LevelCollection><Level Id="1">{rows}</Level></LevelCollection></SokobanLevels>'
    files = [broken, str(write(tmp_path / "tall.slc", slc))]
    with pytest.warns(UserWarning, match="ü.sok:1: level 1: .* no goals"):
        envs = opened(gymnasium.make_vec(SOKOBAN, 2, levels=files, render_mode="rgb_array"))
    assert envs.levels == [2, 3]
    with pytest.raises(ValueError, match="no playable level 1"):
        envs.reset(options={"level": 1})

    boards, _ = envs.reset(options={"level": [2, 3]})
    assert boards.shape == (2, 5, 6)
    assert boards[:, 1].tolist() == [[0, 5, 4, 1, 2, 0], [0, 5, 0, 0, 0, 0]]
    assert [picture.shape for picture in envs.render()] == [(40, 48, 3)] * 2
    assert envs.render()[0][12, 12].tolist() == [0x50, 0xA0, 0xFF]

    assert envs.step([RIGHT, DOWN])[2].tolist() == [False, True]
    assert envs.replay(1)["result"]["status"] == "won"
    envs.step([RIGHT, DOWN])
    assert envs.replay(1)["result"]["moves"] == 0
    assert envs.replay(1, previous=True)["inputs"] == [{"lurd": "D"}]


def test_files_may_hold_more_levels_together_than_one_may(opened, tmp_path):
    file = write(tmp_path / "many.txt", f"{CORRIDOR}\n" * 7000)
    env = opened(gymnasium.make(SOKOBAN, levels=[file] * 3))
    assert env.reset(options={"level": 21_000})[1]["level"] == 21_000


def test_generated_levels_are_those_of_the_command(opened):
    env = opened(gymnasium.make(SOKOBAN, generate={"count": 2, "seed": 3}, size=(12, 12)))
    assert env.reset(options={"level": 2})[0].shape == (12, 12)
    board = "\n".join(row.rstrip() for row in env.unwrapped.view()["board"])
    assert board in run_gridcade("generate", "--count", "2", "--seed", "3", "--difficulty", "1")


def test_a_bad_file_is_named(tmp_path):
    with pytest.raises(gridcade.GridcadeError, match=r"Cannot read .*missing\.txt"):
        gymnasium.make(SOKOBAN, levels=tmp_path / "missing.txt")
    with pytest.raises(gridcade.GridcadeError, match=r"prose\.txt: The file has no level"):
        gymnasium.make(SOKOBAN, levels=write(tmp_path / "prose.txt", "Dear reader"))


def test_the_example_learns_a_level(tmp_path):
    command = [sys.executable, ROOT / "examples/python/learn_sokoban.py", "--level", "6"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert verify(json.loads((tmp_path / "replay.json").read_text()), tmp_path).startswith("valid: status won")
