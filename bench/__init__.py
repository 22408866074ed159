"""Speed and load measurements."""
