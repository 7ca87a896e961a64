"""Trains the shipped screen. It does what `nlmspell train screen` does, several times faster, in bfloat16 on PyTorch.

Usage: python train.py FOLDER MINUTES
FOLDER holds the pretrained model.safetensors and the examples.bin of write-examples.ts. The result is
FOLDER/screen.safetensors, and the same command resumes from FOLDER/checkpoint.pt.
"""

import os
import sys
import time

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

LAYERS, HEADS, WIDTH, POSITIONS, TAGS = 6, 12, 384, 128, 41
BATCH_TOKENS = 1536
PEAK_RATE, WARM_UP_STEPS, CHECKPOINT_SECONDS = 4e-4, 100, 240
WORDS, PLACES = "embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"


def pretrained(folder):
    weights = load_file(f"{folder}/model.safetensors")
    weights[PLACES] = weights[PLACES][:POSITIONS] + weights["embeddings.token_type_embeddings.weight"][0]
    # The tags start at about their shares of the examples.
    weights["tags.weight"] = 0.03 * torch.randn(TAGS, WIDTH)
    weights["tags.bias"] = torch.tensor([0, -3.2, -4.8, -4.4] + [-8.0] * (TAGS - 4))
    unused = ("pooler", "embeddings.position_ids", "embeddings.token_type")
    return {name: value for name, value in weights.items() if not name.startswith(unused)}


def logits(weights, tokens):
    """The network of models/screen/encoder.ts, on sentences of one length."""
    dense = lambda x, name: F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])
    norm = lambda x, name: F.layer_norm(
        x, [WIDTH], weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"], 1e-12
    )
    stream = norm(weights[WORDS][tokens] + weights[PLACES][: tokens.shape[1]], "embeddings")
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        parts = [dense(stream, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        # PyTorch's fused attention is slower than this on a CPU, for short sentences.
        with torch.autocast("cpu", enabled=False):
            queries, keys, values = (x.float().unflatten(-1, (HEADS, -1)).transpose(1, 2) for x in parts)
            mixed = (queries @ keys.mT * (WIDTH // HEADS) ** -0.5).softmax(-1) @ values
        mixed = dense(mixed.transpose(1, 2).flatten(2), f"{layer}.attention.output.dense")
        stream = norm(stream + mixed, f"{layer}.attention.output")
        inner = F.gelu(dense(stream, f"{layer}.intermediate.dense"), approximate="tanh")
        stream = norm(stream + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return dense(stream, "tags")


def batches(path):
    """Sentences of equal length share a batch, so none needs padding or a mask."""
    numbers, waiting, position = np.fromfile(path, np.int16), {}, 0
    while position < len(numbers):
        length = int(numbers[position])
        rows = waiting.setdefault(length, [])
        rows.append(numbers[position + 1 : position + 1 + 2 * length])
        position += 1 + 2 * length
        if len(rows) * length >= BATCH_TOKENS:
            yield torch.from_numpy(np.stack(waiting.pop(length))).long().chunk(2, dim=1)


def save(weights, path):
    """Matrices are stored as bytes with a scale for each row, within the range that the 8-bit graph uses."""
    stored = {}
    for name, value in weights.items():
        stored[name] = value.detach()
        if value.dim() == 2 and name != PLACES:
            scale = value.detach().abs().amax(1, keepdim=True).clamp(1e-12) / (127 if name == WORDS else 63)
            stored[name], stored[f"{name}.scale"] = (value / scale).round().to(torch.int8), scale.flatten()
    save_file(stored, path)


def train(folder, seconds):
    weights = pretrained(folder)
    trained = [value.requires_grad_() for name, value in weights.items() if name != WORDS]
    adam = torch.optim.AdamW(trained, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done, spent, losses = 0, 0.0, []
    if os.path.exists(f"{folder}/checkpoint.pt"):
        values, state, done, spent = torch.load(f"{folder}/checkpoint.pt")
        adam.load_state_dict(state)
        for value, stored in zip(trained, values):
            value.data.copy_(stored)
    began, due = time.time() - spent, spent + CHECKPOINT_SECONDS
    for step, (tokens, tags) in enumerate(batches(f"{folder}/examples.bin"), 1):
        if step <= done:
            continue
        spent = time.time() - began
        adam.param_groups[0]["lr"] = PEAK_RATE * max(0, min(step / WARM_UP_STEPS, 1, (1 - spent / seconds) / 0.8))
        with torch.autocast("cpu", torch.bfloat16):
            loss = F.cross_entropy(logits(weights, tokens).flatten(0, 1).float(), tags.flatten(), ignore_index=-1)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        adam.step()
        adam.zero_grad()
        losses.append(loss.item())
        if spent >= min(due, seconds):
            print(f"step {step}, {spent / 60:.0f} min, loss {np.mean(losses):.4f}", flush=True)
            torch.save((trained, adam.state_dict(), step, spent), f"{folder}/checkpoint.tmp")
            os.replace(f"{folder}/checkpoint.tmp", f"{folder}/checkpoint.pt")
            save(weights, f"{folder}/screen.safetensors")
            due, losses = spent + CHECKPOINT_SECONDS, []
        if spent >= seconds:
            break
    save(weights, f"{folder}/screen.safetensors")


train(sys.argv[1], 60 * float(sys.argv[2]))
