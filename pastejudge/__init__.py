"""How people reach the solvers: the site, its links and store, and the command line."""
