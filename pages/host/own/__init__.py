"""A reader's own data: drawn, uploaded, pasted or photographed."""
