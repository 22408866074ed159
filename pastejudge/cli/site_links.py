"""Make links to failures, on the site that the user gave with --site."""

import json
import re
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pastejudge import links
from pastejudge.programs.judged_run import JudgedRun


class NoLink(Exception):
    """We could not make a link. The text says why."""


class Linker:
    """Makes links for one problem on one site."""

    def __init__(self, address: str, problem: str) -> None:
        # People give the address that their browser shows, which may be a problem's page.
        self._root = re.sub(r"/p/\w+/?(?:[?#].*)?$|/$", "", address)
        self._problem = problem
        self._outage: OSError | None = None
        """Why the site could not be reached. We do not wait for it twice."""

    def link(self, failure: JudgedRun) -> str:
        """Return a link to the failure, or raise NoLink.

        A small failure fits in the link itself. A large failure is sent to the site.
        """
        # After a crash or a timeout we leave the output out, or the site would say “Wrong answer”.
        output = failure.run.output if failure.rejection else None
        paste = links.Paste.of(failure.solved.input, output)
        return links.make(paste, f"{self._root}/r/{self._problem}/", None) or self._upload(paste)

    def _upload(self, paste: links.Paste) -> str:
        """Send the texts to the site's API, and return the link that the site makes."""
        if self._outage:
            raise NoLink(self._outage)
        route = "solve" if paste.output is None else "check"
        text = paste.input if paste.output is None else json.dumps(paste._asdict())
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
            raise NoLink("the site did not store the input")
        return url
