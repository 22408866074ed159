"""Every guess at what a paste means. `ways.py` lists them in the order that they are tried."""
