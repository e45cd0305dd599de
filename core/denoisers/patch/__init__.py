"""A denoiser for photographs: the weighted average, taken one small patch at a time."""
