"""Gymnasium's conventions, judged by Gymnasium's own code."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import gridcade
from support import EXAMPLES, PACMAN, SOKOBAN, XONIX


@pytest.mark.parametrize("name", [SOKOBAN, PACMAN, XONIX])
def test_a_built_in_game_passes_the_checker(opened, name):
    check_env(opened(gymnasium.make(name)).unwrapped)


def test_a_studios_game_passes_the_checker(opened):
    check_env(opened(gridcade.make(EXAMPLES / "connect-four.ts")).unwrapped)


def without_hidden(info):
    """A value counts only where its mask is set."""
    return {
        name: without_hidden(value) if isinstance(value, dict) else value[info.get(f"_{name}", ...)]
        for name, value in info.items()
    }


def assert_same(ours, theirs):
    assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    assert data_equivalence(without_hidden(ours[-1]), without_hidden(theirs[-1]), exact=True)


@pytest.mark.parametrize(
    ("make_vec", "game", "mode"),
    [
        *((gymnasium.make_vec, SOKOBAN, mode) for mode in AutoresetMode),
        (gymnasium.make_vec, PACMAN, AutoresetMode.NEXT_STEP),
        (gymnasium.make_vec, XONIX, AutoresetMode.NEXT_STEP),
        (gridcade.make_vec, EXAMPLES / "connect-four.ts", AutoresetMode.SAME_STEP),
    ],
)
def test_a_vector_goes_as_single_environments_with_the_same_seeds(opened, make_vec, game, mode):
    ours = opened(make_vec(game, 2, max_steps=9, autoreset_mode=mode))
    theirs = opened(make_vec(game, 2, max_steps=9, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}))
    assert isinstance(ours, gridcade.GridcadeVectorEnv)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    assert_same(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(1)
    for step in range(40):
        actions = ours.action_space.sample()
        results = ours.step(actions)
        assert_same(results, theirs.step(actions))
        assert results[0] in ours.observation_space
        mask = (results[2] | results[3]) & (mode is AutoresetMode.DISABLED) | [False, step == 3]
        if mask.any():
            assert_same(ours.reset(options={"reset_mask": mask}), theirs.reset(options={"reset_mask": mask}))
    assert_same(ours.reset(seed=[None, 8]), theirs.reset(seed=[None, 8]))


def test_wrappers_count_episodes_and_old_results_stay_as_they_were(opened):
    envs = opened(RecordEpisodeStatistics(gymnasium.make_vec(SOKOBAN, 2, max_steps=2)))
    first, _ = envs.reset(options={"level": 1})
    kept = first.copy()
    envs.step([1, 1])
    *_, info = envs.step([2, 2])
    assert info["episode"]["l"].tolist() == [2, 2]
    assert (first == kept).all()


def test_bad_calls_are_refused_and_change_nothing(opened):
    env = opened(gymnasium.make(SOKOBAN, max_steps=1)).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(0)
    with pytest.raises(gridcade.GridcadeError, match="No episode has begun"):
        env.replay()
    env.reset()
    for action in [4, -1, 2**32, 1.0, "up", None, True]:
        with pytest.raises(InvalidAction, match="from 0 to 3, not"):
            env.step(action)
    for options in [{"level": 0}, {"level": 1000}, {"level": "1"}, {"levle": 1}]:
        with pytest.raises(ValueError, match="lev"):
            env.reset(options=options)
    assert env.step(np.uint8(0))[3] is True
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(0)


def test_bad_calls_of_a_vector_are_refused(opened):
    envs = opened(gymnasium.make_vec(SOKOBAN, 2))
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset()
    with pytest.raises(InvalidAction, match="shape"):
        envs.step([0])
    with pytest.raises(ValueError, match="one seed or 2"):
        envs.reset(seed=[1])
    with pytest.raises(ValueError, match="2 booleans"):
        envs.reset(options={"reset_mask": [0, 1]})
    with pytest.raises(IndexError):
        envs.replay(2)
    assert envs.replay(np.int64(1))["kind"] == "sokoban"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (SOKOBAN, {"frame_skip": 2}, "frame_skip"),
        (SOKOBAN, {"size": (3, 3)}, "need at least"),
        (PACMAN, {"setup": {"lives": 0}}, "lives"),
        (XONIX, {"setup": {"seed": 1}}, "seed to reset"),
    ],
)
def test_a_bad_option_is_named(name, options, message):
    with pytest.raises(gridcade.GridcadeError, match=message):
        gymnasium.make(name, **options)
