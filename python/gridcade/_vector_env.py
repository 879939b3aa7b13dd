import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gridcade._batch import RENDER_MODES, Batch, row_of


class GridcadeVectorEnv(VectorEnv[Any, Any, Any]):
    """Many episodes in one child process. They go just as those of `GridcadeEnv` would in a `SyncVectorEnv`."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.num_envs = operator.index(num_envs)
        if num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, not {num_envs}.")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._batch = batch = Batch(game, self.num_envs, render_mode, options)
        self._randoms = [np.random.default_rng() for _ in range(num_envs)]
        self.metadata = {**batch.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space, self.single_action_space = batch.observation_space, batch.action_space
        self.observation_space = batch_space(batch.observation_space, self.num_envs)
        self.action_space = batch_space(batch.action_space, self.num_envs)
        self.actions, self.features, self.levels = batch.actions, batch.features, batch.levels

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """One seed stands for `seed`, `seed + 1` and so on. `options["reset_mask"]` resets only some environments."""
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans.")
        levels = self._batch.read_levels(options)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if seed is not None:
            if len(seed) != self.num_envs:
                raise ValueError(f"Give one seed or {self.num_envs}, not {len(seed)}.")
            for index, own in enumerate(seed):
                if chosen[index] and own is not None:
                    self._randoms[index], _ = seeding.np_random(operator.index(own))
        results = self._batch.play(None, self._randoms_of(chosen), levels)
        return results.observations, _with_masks(results.info, chosen)

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        batch, everyone = self._batch, np.ones(self.num_envs, np.bool_)
        resets = self._randoms_of(batch.has_ended) if self.autoreset_mode is AutoresetMode.NEXT_STEP else {}
        observations, rewards, terminated, truncated, info = batch.play(
            batch.read_actions(actions, (self.num_envs,)), resets
        )
        ended, final = batch.has_ended, {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final_observations = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended).tolist():
                final_observations[index] = row_of(observations, index)
            final = {"final_obs": final_observations, "final_info": _with_masks(info, ended)}
            observations, *_, info = batch.play(None, self._randoms_of(ended))
        return observations, rewards, terminated, truncated, _with_masks(info, everyone) | _with_masks(final, ended)

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._batch.render, range(self.num_envs))) if self.render_mode else None

    def view(self, index: int) -> dict[str, Any]:
        """Returns the `board` and the `state` that the agent sees in one environment, as the API shows them."""
        return self._batch.view(index)

    def replay(self, index: int, *, previous: bool = False) -> dict[str, Any]:
        """Returns one environment's episode so far, or the one before its last reset, as a replay."""
        return self._batch.replay(index, previous)

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _randoms_of(self, chosen: NDArray[np.bool_]) -> dict[int, np.random.Generator]:
        return {index: self._randoms[index] for index in np.flatnonzero(chosen).tolist()}


def _with_masks(info: dict[str, Any], chosen: NDArray[np.bool_]) -> dict[str, Any]:
    """Adds `_name` for each name, which tells the environments that the value holds for."""
    return info | {f"_{name}": chosen.copy() for name in info}
