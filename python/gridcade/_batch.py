"""Episodes that the child process plays side by side. The other side is src/cli/env/batch.ts."""

import math
import operator
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import ArrayLike, NDArray

from gridcade._child import Child

RENDER_MODES = ["ansi", "rgb_array"]

_STEP, _RESET = 1, 2
_SEEDS = 2**31
_LARGEST = float(np.finfo(np.float32).max)


class Results(NamedTuple):
    """Every array has a row for each episode. No later call changes it."""

    observations: Any
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    info: dict[str, NDArray[Any]]


class Batch:
    def __init__(self, game: str, count: int, render_mode: str | None, options: dict[str, Any]) -> None:
        self.count = count
        self._child = Child(game)
        try:
            given = {name: value for name, value in options.items() if value is not None}
            about, _ = self._child.ask({"type": "open", "count": count, "options": given})
            modes = RENDER_MODES if about["grid"] else ["ansi"]
            if render_mode not in (None, *modes):
                raise ValueError(f"This game is rendered as {' or '.join(modes)}, not as {render_mode!r}.")
        except BaseException:
            self.close()
            raise

        self.metadata = {"render_modes": modes, "render_fps": about["stepsPerSecond"]}
        self.actions: list[dict[str, Any] | None] = about["actions"]
        self.features: list[str] = about["features"]
        self.levels: list[int] = about["levels"]
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.actions))
        self.observation_space = _observation_space(game, about["grid"], len(self.features))
        self._level_set = frozenset(self.levels)
        self._render_mode = render_mode
        self._figures: list[str] = about["figures"]
        self._grid_shape = tuple(about["grid"]["shape"]) if about["grid"] else (0,)
        self._child.widen_pipe(count * math.prod(self._grid_shape))
        self._has_begun = np.zeros(count, np.bool_)
        self.has_ended: NDArray[np.bool_] = np.zeros(count, np.bool_)

    def read_levels(self, options: dict[str, Any]) -> NDArray[Any]:
        """Returns the level that the options of a reset ask of each episode, or 0 for any."""
        if unknown := [name for name in options if name != "level" or not self.levels]:
            raise ValueError(f"reset has no option {unknown[0]!r} in this game.")
        if options.get("level") is None:
            return np.zeros(self.count, np.int32)
        levels = np.asarray(options["level"])
        if levels.dtype.kind not in "iu" or levels.shape not in ((), (self.count,)):
            raise ValueError(f"level must be a whole number, or one for each environment, not {options['level']!r}.")
        if missing := set(levels.ravel().tolist()) - self._level_set:
            raise ValueError(f"There is no playable level {min(missing)}. Levels go from 1 to {self.levels[-1]}.")
        return np.broadcast_to(levels, self.count)

    def read_actions(self, given: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
        actions = np.asarray(given)
        if actions.shape != shape:
            raise InvalidAction(f"The actions must have the shape {shape}, not {actions.shape}.")
        rule = f"An action is a whole number from 0 to {len(self.actions) - 1}"
        if actions.dtype.kind not in "iu":
            raise InvalidAction(f"{rule}, not {given!r}.")
        wrong = (actions < 0) | (actions >= len(self.actions))
        if wrong.any():
            raise InvalidAction(f"{rule}, not {actions[wrong][0]}.")
        return actions

    def play(
        self,
        actions: NDArray[Any] | None,
        resets: dict[int, np.random.Generator],
        levels: NDArray[Any] | None = None,
    ) -> Results:
        """Starts the episodes in `resets` anew, each from its generator. The others take their action, if any."""
        orders = np.zeros((self.count, 3), np.int32)
        if actions is not None:
            orders[:, 0], orders[:, 1] = _STEP, actions
        for index, random in resets.items():
            orders[index] = _RESET, random.integers(_SEEDS), 0 if levels is None else levels[index]
        if (~self._has_begun & (orders[:, 0] != _RESET)).any():
            raise ResetNeeded("Call reset first, and again after an error.")
        if (self.has_ended & (orders[:, 0] == _STEP)).any():
            raise ResetNeeded("The episode has ended. Call reset.")

        # A failure may leave the batch half played.
        self._has_begun[:] = False
        _, data = self._child.ask({"type": "play"}, orders.tobytes())
        self._has_begun[:] = True
        results = self._unpack(data)
        self.has_ended = results.terminated | results.truncated
        return results

    def render(self, index: int) -> Any:
        value, pixels = self._ask_about(self._render_mode, index)
        return pixels.reshape(value) if self._render_mode == "rgb_array" else value

    def view(self, index: int) -> dict[str, Any]:
        return dict(self._ask_about("view", index)[0])

    def replay(self, index: int, previous: bool) -> dict[str, Any]:
        return dict(self._ask_about("replay", index, previous)[0])

    def close(self) -> None:
        self._child.close()

    def _ask_about(self, what: str | None, index: int, previous: bool = False) -> tuple[Any, NDArray[np.uint8]]:
        if not 0 <= operator.index(index) < self.count:
            raise IndexError(f"The environments go from 0 to {self.count - 1}, not to {index}.")
        return self._child.ask({"type": what, "index": index, "previous": previous})

    def _unpack(self, data: NDArray[np.uint8]) -> Results:
        offset = 0

        def take(dtype: type[np.generic], *shape: int) -> NDArray[Any]:
            nonlocal offset
            array = np.frombuffer(data.data, dtype, self.count * math.prod(shape), offset)
            offset += array.nbytes
            return array.reshape(self.count, *shape)

        # The small arrays are copied, so that keeping one does not keep the grids in memory.
        rewards = take(np.float64).copy()
        figures = take(np.int32, len(self._figures))
        state = take(np.float32, len(self.features))
        terminated, truncated = take(np.bool_).copy(), take(np.bool_).copy()
        info = {name: figures[:, column].astype(np.int64) for column, name in enumerate(self._figures)}
        info["action_mask"] = take(np.int8, len(self.actions)).copy()
        observations: Any = take(np.uint8, *self._grid_shape)
        if isinstance(self.observation_space, spaces.Dict):
            parts = {"board": observations, "state": state}
            observations = {name: parts[name] for name in self.observation_space}
        return Results(observations, rewards, terminated, truncated, info)


def row_of(arrays: Any, index: int) -> Any:
    """Returns a copy of one episode's part of an array, or of a dict of arrays."""
    if isinstance(arrays, dict):
        return {name: row_of(array, index) for name, array in arrays.items()}
    return arrays[index].copy() if arrays.ndim > 1 else arrays[index].item()


def _observation_space(game: str, grid: dict[str, Any] | None, features: int) -> spaces.Space[Any]:
    parts: dict[str, spaces.Space[Any]] = {}
    if grid:
        parts["board"] = spaces.Box(0, grid["high"], grid["shape"], np.uint8)
    if features or not grid:
        parts["state"] = spaces.Box(-_LARGEST, _LARGEST, (features,), np.float32)
    return spaces.Dict(parts) if game == "studio" else parts["board"]
