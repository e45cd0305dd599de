"""What follows from the reference's weights: traces, densities and neighbours, in float64."""

import numpy as np

from core.denoisers import reference


class NaiveDenoiser:
    def __init__(self, data):
        self.data = np.array(data, np.float64)

    def logits(self, point, sigma):
        return -0.5 * (((np.asarray(point, np.float64) - self.data) / sigma) ** 2).sum(axis=1)

    def weights(self, point, sigma):
        return reference.weights(self.data, np.asarray(point, np.float64), sigma)

    def deviations(self, point, sigma):
        """(N, d) rows whose Gram matrix is the Jacobian, Cov[x0 | x] / sigma^2."""
        weights = self.weights(point, sigma)
        offsets = self.data - self.data[weights.argmax()]
        return np.sqrt(weights)[:, None] * (offsets - weights @ offsets) / sigma

    def __call__(self, x, sigma):
        return reference.weighted_average(self.data, x, sigma)

    def jacobian_trace(self, x, sigma):
        return np.array([(self.deviations(point, sigma) ** 2).sum() for point in x])

    def effective_neighbours(self, x, sigma):
        return np.array([1 / (self.weights(point, sigma) ** 2).sum() for point in x])

    def log_density(self, x, sigma):
        count, width = self.data.shape
        sums = np.array([np.logaddexp.reduce(self.logits(point, sigma)) for point in x])
        return sums - np.log(count) - width * np.log(np.sqrt(2 * np.pi) * sigma)
