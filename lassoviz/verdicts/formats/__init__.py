"""An explanation as terminal text, as HTML and as CSV. In each, the user's names stay text."""
