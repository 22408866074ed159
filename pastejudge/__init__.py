"""Two products on top of the `solvers` package: a site, and a command-line judge.

`web/` is the site. `cli/` has the commands, which run a user's program through `programs/`, and
grade a class through `grading/`. The modules here are shared, or serve the site: `links` turns a
paste into a link, `store` keeps the texts of long links, and `packs` writes tests as files.
"""
