"""The decorator and the pytest plugin."""
