"""Measure speed, memory and load. docs/speed.md has the figures, and the Makefile the commands."""
