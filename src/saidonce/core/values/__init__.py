"""The values that facts hold, and how each is read from what tools really store."""

from saidonce.core.values.model import (
    Attempt,
    Cause,
    FactType,
    Item,
    LeftOutError,
    Money,
    NoAnswerError,
    Tier,
    Value,
)

__all__ = ["Attempt", "Cause", "FactType", "Item", "LeftOutError", "Money", "NoAnswerError", "Tier", "Value"]
