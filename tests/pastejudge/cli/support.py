"""Read what the commands print, and open the links in it."""

import csv
import io
from urllib.request import urlopen


def rows_by_name(text):
    return {row["program"]: row for row in csv.DictReader(io.StringIO(text))}


def fetch(url):
    with urlopen(url) as reply:
        return reply.read().decode()
