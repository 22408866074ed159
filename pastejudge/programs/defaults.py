"""The limits of one run, where neither the user nor the problem sets them."""

DEFAULT_SECONDS = 5.0
DEFAULT_MEMORY_MIB = 512
