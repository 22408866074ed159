"""Links to failures, on a site that the user names."""

import json
import re
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pastejudge import links
from pastejudge.programs.judged_run import JudgedRun


class NoLink(Exception):
    """It says why."""


class Linker:
    def __init__(self, address: str, problem: str) -> None:
        # People give the address that their browser shows, which may be a problem's page.
        self._root = re.sub(r"/p/\w+/?(?:[?#].*)?$|/$", "", address)
        self._problem = problem
        self._outage: OSError | None = None
        """Why the site could not be reached. We do not wait for it twice."""

    def link(self, failure: JudgedRun) -> str:
        """A small failure fits in the link itself, and a large one is sent. Raises NoLink."""
        output = failure.run.output if failure.wrong_answer else None
        paste = links.Paste.of(failure.solved.input, output)
        return links.make(paste, f"{self._root}/r/{self._problem}/", None) or self._stored(paste)

    def _stored(self, paste: links.Paste) -> str:
        if self._outage:
            raise NoLink(self._outage)
        route, text = "solve", paste.input
        if paste.output is not None:
            route, text = "check", json.dumps(paste._asdict())
        address = f"{self._root}/api/v1/{self._problem}/{route}?link=1"
        # A Lambda Function URL keeps a body's bytes only if its type is binary.
        headers = {"Content-Type": "application/octet-stream", "Content-Encoding": "gzip"}
        try:
            with urlopen(Request(address, links.gzip(text.encode()), headers), timeout=60) as reply:
                url: str | None = json.load(reply)["link"]
        except (HTTPError, HTTPException, ValueError, KeyError) as error:
            raise NoLink(error) from None
        except OSError as error:
            self._outage = error
            raise NoLink(error) from None
        if not url:
            raise NoLink("the site did not store it")
        return url
