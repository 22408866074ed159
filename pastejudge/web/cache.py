"""What a process has just worked out, so that a class that opens one link shares the work."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Condition
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache, cached

T = TypeVar("T")

KEPT_SECONDS = 20
"""A page may be made from a result that is about to expire. So twice this, and the time to make
both, must be under the minute within which a removed link stops opening."""
_OVERHEAD = 20_000


class _Crowd:
    """The callers who are asking for one key at the same time."""

    error: Exception | None = None


class Cache:
    def __init__(self, most_bytes: int) -> None:
        # Each entry is a value and its size.
        self._entries: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
            most_bytes, KEPT_SECONDS, monotonic, getsizeof=lambda entry: entry[1] + _OVERHEAD
        )
        self._lock = Condition()
        self._crowds: WeakValueDictionary[Hashable, _Crowd] = WeakValueDictionary()
        remember = cached(self._entries, key=lambda key, _: key, condition=self._lock)
        self._once = remember(lambda _, attempt: attempt())

    def get(self, key: Hashable, make: Callable[[], T], size_of: Callable[[T], int]) -> T:
        """Return `make()`. Only the first caller runs it; the rest wait for its value or error."""
        crowd = self._crowds.setdefault(key, _Crowd())

        def attempt() -> tuple[T, int]:
            # After an error, cachetools gives each who waited a turn. With a store that takes
            # seconds to fail, those turns would tie up every thread for minutes.
            if crowd.error:
                raise crowd.error
            try:
                value = make()
            except Exception as error:
                crowd.error = error
                self._crowds.pop(key, None)  # whoever asks from now on tries afresh
                raise
            return value, size_of(value)

        value: T = self._once(key, attempt)[0]
        return value

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self._lock, suppress(ValueError):  # it is larger than the whole cache
            self._entries[key] = value, size
