"""From samples to a verdict. Knows no clock, process or file."""
