"""What to run: targets, inputs and sizes. Needs only the standard library."""
