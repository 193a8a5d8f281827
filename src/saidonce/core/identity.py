"""Decides whether two hops are about the same person."""

PROOF_OF_IDENTITY = ("tier", "factors")
