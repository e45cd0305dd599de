"""Instruments that read any denoiser f(x, sigma), and the samples that it makes."""
