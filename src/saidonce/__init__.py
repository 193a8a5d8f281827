"""Stops callers repeating themselves after a handoff from a voice agent."""

from saidonce.core.contract import Contract
from saidonce.core.handoff import Handoff, Question
from saidonce.core.text import inert
from saidonce.core.values import Attempt, Money, Tier
from saidonce.errors import ContractError, InputError, SaidonceError
from saidonce.redaction import Conversation, RedactingFilter, Redactor, redact, redact_turns

__all__ = [
    "Attempt",
    "Contract",
    "ContractError",
    "Conversation",
    "Handoff",
    "InputError",
    "Money",
    "Question",
    "RedactingFilter",
    "Redactor",
    "SaidonceError",
    "Tier",
    "inert",
    "redact",
    "redact_turns",
]
