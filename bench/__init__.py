"""Speed and load measurements. The tests borrow `servers`."""
