"""HTML: the board drawings, and the pages that are made of them."""
