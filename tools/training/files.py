"""Networks to and from the format of `skull_p2p.bots.weights`."""

from pathlib import Path

import torch

from skull_p2p.bots.weights import UNIT, decode, encode
from tools.training.model import Actor, Critic


def export(network):
    layers = {}
    for name, layer in network.named_children():
        rows = layer.weight.T
        if layer.bias is not None:
            rows = torch.cat([rows, layer.bias[None]])
        layers[name] = (rows * UNIT).round().long().tolist()
    return layers


def write(network, path):
    path.write_bytes(encode(export(network)))


def read(network, path):
    """Fill `network` from a file, and give it back."""
    layers = decode(Path(path).read_bytes())
    for name, layer in network.named_children():
        rows = torch.tensor(layers[name]) / UNIT
        layer.weight.data.copy_(rows[: layer.in_features].T)
        if layer.bias is not None:
            layer.bias.data.copy_(rows[-1])
    return network


def critic_beside(path):
    return path.with_suffix(".critic.bin")


def read_pair(path):
    return read(Actor(), path), read(Critic(), critic_beside(path))


def read_checkpoint(path):
    """The average actor of a checkpoint, and its critic."""
    learner, *_ = torch.load(path)["parts"]
    actor, critic = Actor(), Critic()
    torch.nn.ModuleList([actor, critic]).load_state_dict(learner["exact"])
    actor.load_state_dict(learner["average"])
    return actor, critic
