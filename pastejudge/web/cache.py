"""Keep recent results and pages, so that a link is solved once when a whole class opens it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Condition
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache, cached

T = TypeVar("T")

KEPT_SECONDS = 20
"""We promise that a removed link stops opening within a minute. A cached page can be made from a
cached result that is about to expire, so this must be well under half a minute."""
_OVERHEAD = 20_000
"""The bytes that we add to each entry's size, for its key and its Python objects."""


class _Waiters:
    """The callers who are asking for one key at the same time."""

    error: Exception | None = None


class Cache:
    """A thread-safe cache with limits on its size and on the age of its entries."""

    def __init__(self, max_bytes: int) -> None:
        # Each entry is a value and its size.
        self._entries: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            max_bytes, KEPT_SECONDS, monotonic, getsizeof=lambda entry: entry[1] + _OVERHEAD
        )
        self._lock = Condition()
        self._waiters: WeakValueDictionary[Hashable, _Waiters] = WeakValueDictionary()
        # cachetools lets one thread make the value for a key, and makes the other threads wait.
        remember = cached(self._entries, key=lambda key, _: key, condition=self._lock)
        self._once = remember(lambda _, attempt: attempt())

    def get(self, key: Hashable, make: Callable[[], T], size_of: Callable[[T], int]) -> T:
        """Return `make()`. Only the first caller runs it; the rest wait for its value or error."""
        waiters = self._waiters.setdefault(key, _Waiters())

        def attempt() -> tuple[T, int]:
            # After an error, cachetools lets each waiting thread try in turn. If the store takes
            # seconds to fail, that would block every thread for minutes. So they share the error.
            if waiters.error:
                raise waiters.error
            try:
                value = make()
            except Exception as error:
                waiters.error = error
                self._waiters.pop(key, None)  # Later callers try again.
                raise
            return value, size_of(value)

        value: T = self._once(key, attempt)[0]
        return value

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self._lock, suppress(ValueError):  # The value is larger than the whole cache.
            self._entries[key] = value, size
