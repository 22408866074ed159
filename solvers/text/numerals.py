"""Read a number in English words. The published sample of `ranking` starts with one."""

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_10_TO_14 = ["ten", "eleven", "twelve", "thirteen", "fourteen"]
_15_TO_19 = ["fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_20_TO_99 = [f"{tens} {ones}".strip() for tens in _TENS for ones in ["", *_ONES]]
_NAMES = ["zero", *_ONES, *_10_TO_14, *_15_TO_19, *_20_TO_99]
_BELOW_100 = {name: number for number, name in enumerate(_NAMES)}


def number_from_words(words: str) -> int | None:
    """Return 21 for `twenty-one`, or None if the words are not a number below a million."""
    words = " ".join(words[:100].lower().replace("-", " ").replace(" and ", " ").split())
    for name, unit in ("thousand", 1000), ("hundred", 100):
        if name in words.split():
            before, _, after = words.partition(name)
            multiple = number_from_words(before or "one")
            rest = number_from_words(after or "zero")
            if not multiple or rest is None or max(multiple, rest) >= unit:
                return None
            return multiple * unit + rest
    return _BELOW_100.get(words)
