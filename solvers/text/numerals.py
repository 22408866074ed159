"""Numbers in English words, as the published `ranking` sample has its first."""

_BELOW_20 = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_BELOW_20 += " fifteen sixteen seventeen eighteen nineteen"
_TENS, _ONES = "twenty thirty forty fifty sixty seventy eighty ninety", _BELOW_20.split()[1:10]
_NAMES = _BELOW_20.split() + [f"{a} {b}".strip() for a in _TENS.split() for b in ["", *_ONES]]
_BELOW_100 = {name: number for number, name in enumerate(_NAMES)}


def number_from_words(words: str) -> int | None:
    """21 for `twenty-one`, and None for what is no English number below a million."""
    words = " ".join(words[:100].lower().replace("-", " ").replace(" and ", " ").split())
    for name, unit in ("thousand", 1000), ("hundred", 100):
        if name in words.split():
            times, _, rest = words.partition(name)
            high, low = number_from_words(times or "one"), number_from_words(rest or "zero")
            return high * unit + low if high and low is not None and max(high, low) < unit else None
    return _BELOW_100.get(words)
