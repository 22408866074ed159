"""From a class's submissions to grades and feedback."""
