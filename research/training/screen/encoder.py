"""The network of models/screen/encoder.ts in PyTorch."""

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

LAYERS, HEADS, POSITIONS, TAGS = 6, 12, 128, 52
WORDS, PLACES, SHAPE = (f"embeddings.{name}_embeddings.weight" for name in ("word", "position", "shape"))
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def load(path):
    weights = load_file(path, DEVICE)
    for name in [name for name in weights if f"{name}.scale" in weights]:
        weights[name] = weights[name] * weights.pop(f"{name}.scale")[:, None]
    return {name: value.float() for name, value in weights.items()}


def save(weights, path):
    """Matrices are stored as bytes with a scale for each row, within the range that the 8-bit graph uses."""
    stored = {}
    for name, value in weights.items():
        stored[name] = value = value.detach().cpu()
        if value.dim() == 2 and name not in (PLACES, SHAPE):
            scale = value.abs().amax(1, keepdim=True).clamp(1e-12) / (127 if name == WORDS else 63)
            stored[name], stored[f"{name}.scale"] = (value / scale).round().to(torch.int8), scale.flatten()
    save_file(stored, path)


def with_all_tags(weights):
    """A tag that the weights lack starts as a rare one."""
    width = weights[WORDS].shape[1]
    fresh = {"tags.weight": 0.02 * torch.randn(TAGS, width), "tags.bias": torch.tensor([0.0] + [-7.0] * (TAGS - 1))}
    for name, value in fresh.items():
        value = value.to(DEVICE)
        weights[name] = torch.cat([weights[name], value[len(weights[name]) :]])
    return weights


def within(weights, prefix):
    return {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}


def dense(weights, x, name):
    return F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])


def norm(weights, x, name):
    return F.layer_norm(x, x.shape[-1:], weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"], 1e-12)


def layer(weights, stream, mask):
    parts = [dense(weights, stream, f"attention.self.{part}") for part in ("query", "key", "value")]
    query, key, value = (x.unflatten(-1, (HEADS, -1)).transpose(1, 2) for x in parts)
    # On a CPU, the gradient of PyTorch's own attention takes several times as long.
    mixed = ((query * query.shape[-1] ** -0.5) @ key.mT + mask).softmax(-1) @ value
    mixed = dense(weights, mixed.transpose(1, 2).flatten(2), "attention.output.dense")
    stream = norm(weights, stream + mixed, "attention.output")
    inner = F.gelu(dense(weights, stream, "intermediate.dense"))
    return norm(weights, stream + dense(weights, inner, "output.dense"), "output")


def encode(weights, tokens, shapes, positions):
    """A row holds several sequences, which do not see each other."""
    sequence = (positions == 0).cumsum(1)
    mask = -1e4 * (sequence[:, :, None] != sequence[:, None, :])[:, None].bfloat16()
    tables = {WORDS: tokens, PLACES: positions, SHAPE: shapes}
    stream = norm(weights, sum(F.embedding(rows, weights[name]) for name, rows in tables.items()), "embeddings")
    with torch.autocast(DEVICE, torch.bfloat16):
        for index in range(LAYERS):
            stream = layer(within(weights, f"encoder.layer.{index}."), stream, mask)
    return stream
