"""The weighted average of `reference.py`, made fast. `weighted.Denoiser` is its public face.

`sums` picks the method: `tree` for data of up to three directions, and `scan` for the rest.
`frame` and `span` find the coordinates that they work in.
"""
