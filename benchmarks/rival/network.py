"""A network from what a seat knows to a flat list of actions and a chance to win, taught by PPO."""

import itertools

import numpy as np

HIDDEN = (128, 96)
CLIP, VALUE_WEIGHT = 0.2, 1.0


def new_layers(inputs, actions, rng):
    """A weight and a bias for each layer. The last output is the value."""
    layers = []
    for rows, columns in itertools.pairwise((inputs, *HIDDEN, actions + 1)):
        layers += [rng.normal(0, (2 / rows) ** 0.5, (rows, columns)), np.zeros(columns)]
    layers[-2] *= 0.02
    return [layer.astype(np.float32) for layer in layers]


def forward(layers, features):
    """Every layer's output, from the features on."""
    outputs = [features]
    for weight, bias in zip(layers[::2], layers[1::2], strict=True):
        if len(outputs) > 1:
            np.maximum(outputs[-1], 0, out=outputs[-1])
        outputs.append(outputs[-1] @ weight)
        outputs[-1] += bias
    return outputs


def log_chances(output, is_legal):
    logits = np.where(is_legal, output[:, :-1], np.float32(-50))
    logits -= logits.max(axis=1, keepdims=True)
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


def gradients(layers, batch, entropy_weight):
    """Of PPO's clipped loss, the value's squared error and a bonus for staying undecided."""
    features, is_legal, chosen, old_logs, advantages, targets = batch
    outputs, rows = forward(layers, features), np.arange(len(chosen))
    logs = log_chances(outputs[-1], is_legal)
    chances = np.exp(logs) * is_legal
    ratios = np.exp(logs[rows, chosen] - old_logs)
    pulls = advantages * ratios * ((ratios - 1) * np.sign(advantages) < CLIP)
    logs -= (chances * logs).sum(axis=1, keepdims=True)
    error = np.empty_like(outputs[-1])
    error[:, :-1] = chances * (pulls[:, None] + entropy_weight * logs)
    error[rows, chosen] -= pulls
    error[:, -1] = VALUE_WEIGHT * (outputs[-1][:, -1] - targets)
    found = []
    for depth in reversed(range(len(outputs) - 1)):
        found = [outputs[depth].T @ error, error.sum(axis=0), *found]
        if depth:
            error = error @ layers[2 * depth].T
            error *= outputs[depth] > 0
    return found


class Adam:
    def __init__(self, layers):
        self.layers, self.steps = layers, 0
        self.means = [np.zeros_like(layer) for layer in layers]
        self.squares = [np.full_like(layer, 1e-12) for layer in layers]

    def step(self, slopes, rate):
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for layer, slope, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            slope += 1e-12  # keeps idle weights out of subnormal numbers, which are slow
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-4)
