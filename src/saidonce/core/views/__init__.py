"""Each view is a function of a `Handoff`, so all of them agree and none is stored."""
