import pytest

import gridcade
from support import EXAMPLES, ROOT, TEST_GAMES, verify


def play_out(env, seed):
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    rewards, is_over = [], False
    while not is_over:
        observation, reward, is_over, is_truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        assert not is_truncated
        assert not info["refused"]
        rewards.append(reward)
    return sum(rewards), info


@pytest.mark.parametrize(
    ("path", "options"),
    [
        (EXAMPLES / "connect-four.ts", {"seat": 1}),
        (EXAMPLES / "snake.ts", {"frame_skip": 2}),
        (EXAMPLES / "werewolf.ts", {"seats": 5, "playouts": 2}),
        (ROOT / "templates/turn/src/boxes.ts", {"playouts": 2}),
    ],
)
def test_the_same_seed_gives_the_same_episode_and_its_replay_is_valid(opened, tmp_path, path, options):
    env = opened(gridcade.make(path, **options))
    play_out(env, seed=3)
    play_out(env, seed=3)
    assert env.unwrapped.replay() == env.unwrapped.replay(previous=True)
    assert verify(env.unwrapped.replay(), tmp_path, "--game", path).startswith("valid")


def test_a_secret_game_shows_one_seat_and_rewards_a_low_score(opened):
    env = opened(gridcade.make(EXAMPLES / "hearts.ts", seat=2, setup={"target": 1}, playouts=1))
    observation, info = env.reset(seed=1)
    game = env.unwrapped
    hand = game.view()["state"]["hand"]
    numbers = dict(zip(game.features, observation["state"].astype(int), strict=True))
    assert [game.actions[numbers[f"hand.{index}"] - 1]["card"] for index in range(numbers["hand.length"])] == hand
    assert {game.actions[action]["card"] for action in info["action_mask"].nonzero()[0]} == set(hand)

    total, info = play_out(env, seed=1)
    replay = game.replay()
    assert next(move["input"]["card"] for move in replay["inputs"] if move["seat"] == 2) in hand
    assert total == {"won": 1, "drawn": 0, "lost": -1}[replay["result"]["outcomes"][2]] - info["score"]


def test_a_refused_action_costs_a_step_and_changes_nothing(opened):
    env = opened(gridcade.make(ROOT / "templates/cards/src/auction.ts", max_steps=1))
    assert env.unwrapped.actions == [{"card": card} for card in range(1, 41)]
    before, info = env.reset(seed=1)
    after, reward, _, is_truncated, info = env.step(info["action_mask"].argmin())
    assert (reward, is_truncated, info["refused"]) == (0, True, 1)
    assert (before["state"] == after["state"]).all()


def test_bots_move_beside_the_agent_and_waiting_runs_the_timer_out(opened):
    env = opened(gridcade.make(TEST_GAMES, kind="buzzer"))
    assert env.unwrapped.actions == [{}, None]
    env.reset()
    assert env.step(0)[0]["state"].tolist() == [2, 1, 1]
    assert env.step(1)[2] is True


def test_what_does_not_fit_an_observation_is_reported(opened):
    env = opened(gridcade.make(TEST_GAMES, kind="growing", size=(1, 3), symbols="█", max_items=1))
    assert env.unwrapped.actions[:4] == [{"big": False}, *({"big": False, "by": by} for by in (1, 2)), {"big": True}]
    assert env.unwrapped.features == ["items.length", "items.0", "last", "last?"]
    env.reset()
    observation, *_ = env.step(5)
    assert observation["board"].tolist() == [[ord(">"), 1, 0]]
    assert observation["state"].tolist() == [1, 2, 2, 1]
    with pytest.warns(UserWarning, match="Raise max_items"):
        env.step(0)
    with pytest.raises(gridcade.GridcadeError, match="Give a size"):
        env.step(0)


def test_inputs_that_cannot_be_listed_must_be_given(opened):
    with pytest.raises(gridcade.GridcadeError, match="cannot be listed"):
        gridcade.make(EXAMPLES / "tanks.ts")
    env = opened(gridcade.make(EXAMPLES / "tanks.ts", actions=[{"drive": 1}, {"fire": True}], frame_skip=30))
    assert env.reset()[1]["action_mask"].tolist() == [1, 1, 1]
    env.step(1)
    assert {move["seat"] for move in env.unwrapped.replay()["inputs"]} == {0, 1, 2, 3}


def test_a_file_of_several_games_needs_a_kind():
    with pytest.raises(gridcade.GridcadeError, match=r"kind: .*unruly, unruly-ticks"):
        gridcade.make(TEST_GAMES)
