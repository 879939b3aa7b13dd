import copy
import json
import os
import pickle
import signal
import subprocess
import sys
from importlib.metadata import version

import gymnasium
import pytest
from gymnasium.error import ResetNeeded

import gridcade
from support import ROOT, SOKOBAN, TEST_GAMES, run_gridcade, write

PRINT, THROW, HANG, EXIT, SCRIBBLE = range(5)


def unruly(kind="unruly", **options):
    env = gridcade.make(TEST_GAMES, kind=kind, disable_env_checker=True, **options)
    env.reset()
    return env


def python(script):
    """Starts a script that has the game as `env`. Its standard error ends only when its child has ended too."""
    start = f"import gridcade, os, sys; env = gridcade.make({str(TEST_GAMES)!r}, kind='unruly', timeout=600)\n"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", f"{start}env.reset()\n{script}"]
    return subprocess.Popen(command, text=True, start_new_session=True, **pipes)


def test_the_package_has_the_version_of_the_command():
    assert version("gridcade") == json.loads((ROOT / "package.json").read_text())["version"]


def test_a_missing_command_or_node_is_explained(monkeypatch, tmp_path):
    monkeypatch.delenv("GRIDCADE")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(gridcade.GridcadeError, match=r"Cannot run 'gridcade'.*Install Node"):
        gymnasium.make(SOKOBAN)
    write(tmp_path / "gridcade", "#!/usr/bin/env node\n").chmod(0o755)
    with pytest.raises(gridcade.GridcadeError, match=r"exit code 127.*Install Node"):
        gymnasium.make(SOKOBAN)


def test_the_command_ends_on_input_that_is_not_a_request():
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run_gridcade("env", "sokoban", given="Hello, is anybody there?")
    assert "only for the Python package" in failure.value.stderr


def test_what_a_game_prints_goes_to_standard_error():
    with python(f"env.step({PRINT}); print(env.step({PRINT})[1], flush=True); input()") as parent:
        assert parent.stdout.readline() == "0.0\n"
        assert parent.stderr.read(14) == "logged\nwritten"
        parent.communicate("\n")


@pytest.mark.parametrize("kind", ["unruly", "unruly-ticks"])
def test_rules_that_throw_or_hang_are_reported_and_a_reset_goes_on(opened, kind):
    env = opened(unruly(kind, timeout=1.5))
    for action, message in [(THROW, r"Out of cheese\n.*games\.js:\d+"), (HANG, r"did not return within 1\.5 s")]:
        with pytest.raises(gridcade.GridcadeError, match=message):
            env.step(action)
        with pytest.raises(ResetNeeded):
            env.step(PRINT)
        env.reset()


@pytest.mark.parametrize(("action", "message"), [(EXIT, "exit code 7"), (SCRIBBLE, "wrote b'Not a reply")])
def test_a_child_that_fails_is_reported_at_every_call(opened, action, message):
    env = opened(unruly())
    with pytest.raises(gridcade.GridcadeError, match=message):
        env.step(action)
    with pytest.raises(gridcade.GridcadeError, match=message):
        env.reset()


def test_it_cannot_be_copied_or_used_once_closed():
    with gymnasium.make(SOKOBAN) as env:
        for duplicate in (pickle.dumps, copy.deepcopy):
            with pytest.raises(TypeError, match="cannot be pickled or copied"):
                duplicate(env)
    with pytest.raises(gridcade.GridcadeError, match="is closed"):
        env.reset()


def test_a_busy_child_ends_with_a_killed_parent_even_if_a_fork_lives_on():
    script = f"""
if os.fork() == 0:
    os.close(2)
    try: env.reset()
    except gridcade.GridcadeError as error: print(error, flush=True)
    sys.stdin.read()
    os._exit(0)
env.step({HANG})
"""
    with python(script) as parent:
        assert "Make a new one after a fork" in parent.stdout.readline()
        assert parent.stderr.readline() == "hanging\n"
        parent.kill()
        assert parent.stderr.read() == ""


def test_ctrl_c_between_calls_leaves_the_episode_and_within_one_closes_it():
    # A shell starts a background job with SIGINT ignored, and Python would inherit that.
    script = f"""
import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
try: print("waiting", flush=True); input()
except KeyboardInterrupt: print(env.unwrapped.replay()["kind"], flush=True)
try: env.step({HANG})
except KeyboardInterrupt: env.reset()
"""
    with python(script) as parent:
        assert parent.stdout.readline() == "waiting\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.stdout.readline() == "unruly\n"
        assert parent.stderr.readline() == "hanging\n"
        os.killpg(parent.pid, signal.SIGINT)
        assert "interrupted in the middle of a call" in parent.stderr.read()
