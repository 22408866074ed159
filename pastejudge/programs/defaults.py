"""What one run of a program may take, where neither the user nor the problem says."""

DEFAULT_SECONDS = 5.0
DEFAULT_MEMORY_MIB = 512
