"""Lessons as playlists in the live app: keeping, editing and playing them."""
