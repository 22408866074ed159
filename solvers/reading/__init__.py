"""From tokens to cases, in the judge's layout and from a known start. Nothing here guesses."""
