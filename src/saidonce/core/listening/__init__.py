"""Finds what the caller said in a conversation, and checks what a model proposes against it."""
