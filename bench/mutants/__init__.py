"""How many wrong programs the tests catch. CONTRIBUTING.md has the method and the figures."""
