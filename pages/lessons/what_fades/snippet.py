"""Page 3's main scene as a short NumPy program."""

from core.experiments.what_fades.subject import OTHER_FACES, SIDE

_SPECTRUM = f"""
k = np.fft.fftfreq({SIDE}, 1 / {SIDE})
ring = np.rint(np.hypot(k[:, None], k)).astype(int)  # each wave's frequency

def spectrum(picture):
    power = np.mean(abs(np.fft.fft2(picture, axes=(0, 1), norm="ortho")) ** 2, axis=-1)
    return np.maximum(np.bincount(ring.ravel(), power.ravel()) / np.bincount(ring.ravel()), 1e-12)

def filtered(picture, gain):
    return np.fft.ifft2(np.fft.fft2(picture, axes=(0, 1)) * gain[ring, None], axes=(0, 1)).real

def likeness(picture):
    return np.corrcoef([(p - p.mean(axis=(0, 1))).ravel() for p in (clean, picture)])[0, 1]
"""
_FLATTEN = """
power = spectrum(clean)
clean = filtered(clean, np.r_[1, np.sqrt(power[ring[ring > 0]].mean() / power[1:])])
"""
_OTHER_FACES = f"""from core import example_picture
poses = np.random.default_rng(0).uniform(-1, 1, ({OTHER_FACES}, 3))
told = np.mean([spectrum(example_picture("face", {SIDE}, pose)) for pose in poses], axis=0)"""


def snippet(flat: bool, borrowed: bool, seed: int, sigma: float) -> str:
    return f"""
clean = picture
{_SPECTRUM}{_FLATTEN if flat else ""}
sigma, power = {sigma}, spectrum(clean)
noisy = clean + sigma * np.random.default_rng({seed}).standard_normal(clean.shape, np.float32)
{_OTHER_FACES if borrowed else "told = power"}
estimate = filtered(noisy, told / (told + sigma**2))  # the Wiener filter

shown = np.arange(1, {SIDE // 2 + 1})
slope = np.polyfit(np.log(shown), np.log(power[shown]), 1, w=shown**-0.5)[0]
print("highest frequency above the noise:", shown[power[shown] > sigma**2].max(initial=0))
print(f"likeness: noisy {{likeness(noisy):z.2f}}, estimate {{likeness(estimate):z.2f}}")
print(f"slope of the spectrum: {{slope:z.1f}}")
"""
