"""Numba, set up for loops that allocate nothing."""

from collections.abc import Callable
from inspect import isfunction
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

from engine.computer.trained import betting, features, menu, spot

_Function = TypeVar("_Function", bound=Callable[..., Any])
# Counting references to the arrays that are passed about would take most of the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

for _module in (spot, menu, betting, features):
    for _member in vars(_module).values():
        if isfunction(_member) and _member.__module__ == _module.__name__:
            register_jitable(**_OPTIONS)(_member)


def compiled(function: _Function) -> _Function:
    return cast(_Function, njit(fastmath=True, **_OPTIONS)(function))
