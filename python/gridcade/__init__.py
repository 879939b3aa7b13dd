"""Gymnasium environments for Gridcade's games. Importing the package registers them.

The rules run in a child process, which the command in the variable GRIDCADE starts.
"""

import os
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import VectorEnv

from gridcade._child import GridcadeError
from gridcade._env import GridcadeEnv
from gridcade._vector_env import GridcadeVectorEnv

__all__ = ["GridcadeEnv", "GridcadeError", "GridcadeVectorEnv", "make", "make_vec"]

_SINGLE = "gridcade:GridcadeEnv"
_VECTOR = "gridcade:GridcadeVectorEnv"

for _name in ("Sokoban", "Pacman", "Xonix"):
    gymnasium.register(f"gridcade/{_name}-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs={"game": _name.lower()})


def make(path: str | os.PathLike[str], **options: Any) -> gymnasium.Env[Any, Any]:
    """Returns an environment for the game in a file. The agent has one seat, and bots have the rest."""
    return gymnasium.make(_spec_of(path), **options)


def make_vec(path: str | os.PathLike[str], num_envs: int = 1, **options: Any) -> VectorEnv[Any, Any, Any]:
    """Like `make`, for many episodes side by side."""
    return gymnasium.make_vec(_spec_of(path), num_envs, **options)


def _spec_of(path: str | os.PathLike[str]) -> EnvSpec:
    kwargs = {"game": "studio", "path": os.fspath(path)}
    return EnvSpec("gridcade/Studio-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs=kwargs)
