"""Makes a handoff fit a destination that limits its bytes."""

from collections.abc import Callable

from saidonce.core.handoff import Handoff
from saidonce.core.views.written import written

Render = Callable[[Handoff, tuple[str, ...]], str]
"""Writes a handoff for a destination, saying which facts were left out of it."""

_ESSENTIAL = ("tier", "goal", "caller_name")


def fit(handoff: Handoff, render: Render, max_bytes: int) -> tuple[str, tuple[str, ...]] | None:
    """The rendering that keeps the most within `max_bytes` of UTF-8, and the facts left out of it.

    Facts that nobody needs go first, then the desk's needs, then the goal's, the largest first within each.
    A fact that is left out is open again in what is rendered. None if even no facts at all is too much.
    """

    def worth(name: str) -> tuple[bool, bool, bool, int]:
        size = len(written(handoff, handoff.carried[name]))
        return name in _ESSENTIAL, name in handoff.goal_needs, name in handoff.desk_spec.needs, -size

    order = sorted(handoff.carried, key=worth)
    for count in range(len(order) + 1):
        left_out = tuple(order[:count])
        text = render(handoff.without(*left_out), left_out)
        if len(text.encode()) <= max_bytes:
            return text, left_out
    return None
