"""The site's views, one file for each feature. Only the files in this package have routes.

These files never import each other. What two of them need is in the package above.
"""
