import gymnasium
import numpy as np

from support import DOWN, NONE, PACMAN, XONIX, verify

WAYS = ["up", "right", "down", "left", "none"]


def test_pacman_shows_every_ghost_and_its_mode(opened, tmp_path):
    env = opened(gymnasium.make(PACMAN, frame_skip=8))
    random, modes, score = np.random.default_rng(1), set(), 0
    for _ in range(30):
        _, info = env.reset()
        score, is_over = 0, False
        while not is_over:
            planes, reward, is_over, _, info = env.step(random.choice(np.flatnonzero(info["action_mask"][:4])))
            score += reward
            view = env.unwrapped.view()
            state = view["state"]
            assert np.isin(planes[0], [3, 4]).sum() == state["dotsLeft"]
            assert planes[6, 0, :2].tolist() == [state["lives"], state["level"]]
            for plane, actor in zip(planes[1:6], [state["pacman"], *state["ghosts"]], strict=True):
                mode, way = divmod(plane[actor["tile"]["y"], np.clip(actor["tile"]["x"], 0, 27)] - 1, 4)
                assert (np.count_nonzero(plane), WAYS[way]) == (1, actor["direction"])
                assert mode == 4 or (mode >= 2) == actor.get("frightened", False)
                modes.add(mode)
        if modes >= {0, 1, 2, 3}:
            break
    assert modes >= {0, 1, 2, 3}
    assert verify(env.unwrapped.replay(), tmp_path).startswith(f"valid: status lost, score {score:.0f},")


def test_xonix_shows_the_trail_the_enemies_and_the_gifts(opened, tmp_path):
    stage = {"width": 30, "height": 20, "raffleSeconds": 1, "enemies": [{"kind": "ball", "period": 120}]}
    stages = [stage, {**stage, "height": 25}]
    env = opened(gymnasium.make(XONIX, setup={"stages": stages}, render_mode="ansi"))
    env.reset(seed=1)
    for _ in range(75):
        env.step(NONE)
    for _ in range(3):
        planes, *_ = env.step(DOWN)

    state = env.unwrapped.view()["state"]
    assert planes.shape == (9, 25, 30)
    assert planes[0, :5, 15].tolist() == [2, 3, 3, 3, 1]
    assert not planes[0, 20:].any()
    assert planes[1, 3, 15] == 1 + DOWN
    assert state["gifts"]
    assert np.argwhere(planes[2]).tolist() == sorted([gift["y"], gift["x"]] for gift in state["gifts"])
    (ball,) = state["enemies"]
    assert planes[3, ball["y"], ball["x"]] == 5 + ball["dx"] + 3 * ball["dy"]
    assert planes[8, 0, :5].tolist() == [state["lives"], 1, 0, 75, -(-state["ticksLeft"] // 60)]
    assert env.render().splitlines()[3][15] == "@"
    assert verify(env.unwrapped.replay(), tmp_path) == "valid: status playing, score 0, tick 312"


def test_the_seed_decides_a_game_of_xonix(opened):
    env = opened(gymnasium.make(XONIX))
    first, other, again = (env.reset(seed=seed)[0] for seed in (1, 2, 1))
    assert (first == again).all()
    assert (first != other).any()
