"""What saidonce knows about human languages: tokens, numbers, dates, and what a turn asks for."""
