"""Lets several views share work without keeping callers' values beyond the life of their handoff."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_Result = TypeVar("_Result")


def cached_on_handoff(function: Callable[[Handoff], _Result]) -> Callable[[Handoff], _Result]:
    """Keep a function's result on the handoff, as `cached_property` would. Nobody may change the result."""
    key = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def cached(handoff: Handoff) -> _Result:
        results: dict[str, _Result] = vars(handoff)
        if key not in results:
            results[key] = function(handoff)
        return results[key]

    return cached
