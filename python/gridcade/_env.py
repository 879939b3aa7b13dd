from typing import Any

import gymnasium

from gridcade._batch import RENDER_MODES, Batch, row_of


class GridcadeEnv(gymnasium.Env[Any, Any]):
    """One episode at a time. `gymnasium.make` and `gridcade.make` pass their keyword arguments on as `options`.

    Attributes:
        actions: The input that each action stands for. None is no input.
        features: The names of the numbers in the `state` of a studio's game.
        levels: The numbers of the Sokoban levels that can be played.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        self._batch = batch = Batch(game, 1, render_mode, options)
        self.metadata = batch.metadata
        self.render_mode = render_mode
        self.observation_space, self.action_space = batch.observation_space, batch.action_space
        self.actions, self.features, self.levels = batch.actions, batch.features, batch.levels

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        levels = self._batch.read_levels(options or {})
        super().reset(seed=seed)
        results = self._batch.play(None, {0: self.np_random}, levels)
        return row_of(results.observations, 0), row_of(results.info, 0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        results = self._batch.play(self._batch.read_actions(action, ()), {})
        observation, reward, terminated, truncated, info = (row_of(arrays, 0) for arrays in results)
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        return self._batch.render(0) if self.render_mode else None

    def view(self) -> dict[str, Any]:
        """Returns the `board` and the `state` that the agent's seat sees, as the API shows them."""
        return self._batch.view(0)

    def replay(self, *, previous: bool = False) -> dict[str, Any]:
        """Returns the episode so far, or the one before the last reset. Saved as JSON, it is a replay file."""
        return self._batch.replay(0, previous)

    def close(self) -> None:
        self._batch.close()
