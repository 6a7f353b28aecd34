"""Saved runs, and the files of other tools."""
