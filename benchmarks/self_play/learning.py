"""The numpy half of the teaching: lean the weights towards what the playouts found."""

import numpy as np

from cardmath.play.kernels.network import LAYERS, PENALTY, PREFERENCE, WIN

POLICY_WEIGHT, GAP_WEIGHT, PENALTY_WEIGHT = 3.0, 4.0, 0.3


def first_weights(shapes, rng):
    spreads = 0.15, 0.1, 0.2, 0.01
    return {
        name: rng.normal(0, spread, shapes[name]).astype(np.float32)
        for name, spread in zip(LAYERS, spreads, strict=True)
    }


def slopes(weights, lessons, temperature):
    """The gradient of the loss, for each layer."""
    views, moves, is_tried = lessons.views, lessons.moves, lessons.is_tried
    sees, relays, weighs, gives = (weights[name] for name in LAYERS)
    rows, places = np.nonzero(is_tried)
    moves = moves[rows, places]
    wide = np.maximum(views @ sees, 0)
    narrow = moves @ weighs
    narrow += (wide @ relays)[rows]
    np.maximum(narrow, 0, out=narrow)
    outputs = np.zeros((*is_tried.shape, len(gives)), np.float32)
    outputs[rows, places] = narrow @ gives.T

    errors = output_errors(outputs, lessons, temperature)[rows, places] / len(views)
    narrow_errors = errors @ gives
    narrow_errors *= narrow > 0
    by_decision = np.zeros((*is_tried.shape, narrow.shape[1]), np.float32)
    by_decision[rows, places] = narrow_errors
    relayed = by_decision.sum(axis=1)
    wide_errors = relayed @ relays.T
    wide_errors *= wide > 0
    found = views.T @ wide_errors, wide.T @ relayed, moves.T @ narrow_errors, errors.T @ narrow
    return dict(zip(LAYERS, found, strict=True))


def output_errors(outputs, lessons, temperature):
    is_tried, errors = lessons.is_tried, np.zeros_like(outputs)
    chances = 0.5 + 0.5 * np.tanh(outputs / 2)

    # The policy climbs the score, and `temperature` keeps it from settling too soon.
    preferences = np.where(is_tried, outputs[..., PREFERENCE], -1e4)
    preferences -= preferences.max(axis=1, keepdims=True)
    policy = np.exp(np.maximum(preferences, -30))
    policy /= policy.sum(axis=1, keepdims=True)
    # A game that is nearly decided has small gaps, which must count as much as the others.
    stakes = 0.1 + 3.6 * chances[:, :1, WIN] * (1 - chances[:, :1, WIN])
    gains = lessons.scores / stakes - temperature * preferences
    gains -= (policy * gains).sum(axis=1, keepdims=True)
    errors[..., PREFERENCE] = -POLICY_WEIGHT * policy * gains

    # The moves of one decision share their luck, so the gaps between them are the surer part.
    misses = (chances[..., WIN] - lessons.wins) * is_tried
    count = is_tried.sum(axis=1, keepdims=True)
    shared = misses.sum(axis=1, keepdims=True) / count
    errors[..., WIN] = (shared + GAP_WEIGHT * (misses - shared)) / count
    errors[..., PENALTY] = PENALTY_WEIGHT * (chances[..., PENALTY] - lessons.penalties) / count
    return errors


class Adam:
    def __init__(self, weights):
        self.weights, self._steps = weights, 0
        self._drifts = {name: np.zeros_like(layer) for name, layer in weights.items()}
        self._spreads = {name: np.zeros_like(layer) for name, layer in weights.items()}

    def step(self, slopes, pace):
        self._steps += 1
        for name, slope in slopes.items():
            drift, spread = self._drifts[name], self._spreads[name]
            drift += 0.1 * (slope + 1e-15 - drift)  # the tiny terms keep floats from underflowing
            spread += 0.002 * (slope * slope + 1e-20 - spread)
            size = np.sqrt(spread / (1 - 0.998**self._steps)) + 1e-6
            self.weights[name] -= pace * (drift / size + 0.01 * self.weights[name])
