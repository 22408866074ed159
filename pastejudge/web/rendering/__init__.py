"""What makes a page, from a result, a paste or an error."""
