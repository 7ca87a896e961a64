"""Trains the shipped screen from the pretrained encoder, on PyTorch, which is several times faster than tfjs on a CPU.

Usage: python train.py FOLDER MILLIONS_OF_TOKENS
FOLDER is one that write-examples.ts has filled, and no example is read twice. The result is FOLDER/screen.safetensors,
and the same command resumes from FOLDER/checkpoint.pt.
"""

import json
import os
import sys
import time

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

LAYERS, HEADS, WIDTH, POSITIONS, TAGS, SHAPES = 6, 12, 384, 128, 42, 8
BATCH_TOKENS, BATCHES_A_STEP, CHECKPOINT_STEPS = 1024, 8, 100
PEAK_RATE, WARM_UP_STEPS, DECAYING_SHARE = 7e-4, 60, 0.75
MEANT_WEIGHT, NORMALIZER_WEIGHT, SAMPLED_WORDS = 0.6, 0.05, 8000
WORDS, PLACES, SHAPE = (f"embeddings.{name}_embeddings.weight" for name in ("word", "position", "shape"))
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def pretrained(folder):
    weights = load_file(f"{folder}/model.safetensors")
    weights[PLACES] = weights[PLACES][:POSITIONS] + weights["embeddings.token_type_embeddings.weight"][0]
    weights[SHAPE] = torch.zeros(SHAPES, WIDTH)
    # The tags start at about their shares of the examples.
    weights["tags.weight"] = 0.02 * torch.randn(TAGS, WIDTH)
    weights["tags.bias"] = torch.tensor([0, -3.0, -5.0, -4.4] + [-8.0] * (TAGS - 5) + [-6.0])
    weights["meant.dense.weight"], weights["meant.dense.bias"] = torch.eye(WIDTH), torch.zeros(WIDTH)
    weights["meant.LayerNorm.weight"], weights["meant.LayerNorm.bias"] = torch.ones(WIDTH), torch.zeros(WIDTH)
    weights["meant.piece_bias"] = torch.full([len(weights[WORDS])], -10.0)
    unused = ("pooler", "embeddings.position_ids", "embeddings.token_type")
    return {name: value for name, value in weights.items() if not name.startswith(unused)}


def outputs(weights, embedded, shapes, has_meant):
    """The network of models/screen/encoder.ts, on sequences of one length: the tags' logits, and the queries."""
    dense = lambda x, name: F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])
    norm = lambda x, name: F.layer_norm(
        x, [WIDTH], weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"], 1e-12
    )
    stream = norm(embedded + weights[PLACES][: shapes.shape[1]] + F.embedding(shapes, weights[SHAPE]), "embeddings")
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        parts = [dense(stream, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = F.scaled_dot_product_attention(*(x.unflatten(-1, (HEADS, -1)).transpose(1, 2) for x in parts))
        mixed = dense(mixed.transpose(1, 2).flatten(2), f"{layer}.attention.output.dense")
        stream = norm(stream + mixed, f"{layer}.attention.output")
        inner = F.gelu(dense(stream, f"{layer}.intermediate.dense"))
        stream = norm(stream + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return dense(stream, "tags"), norm(F.gelu(dense(stream[has_meant], "meant.dense")), "meant")


def read_batches(path):
    """Where each batch's sequences begin. They have one length, so none needs padding or a mask."""
    numbers, waiting, batches, position = np.fromfile(path, np.int32), {}, [], 0
    while position < len(numbers):
        length = int(numbers[position])
        waiting.setdefault(length, []).append(position + 1)
        position += 1 + 4 * length
        if len(waiting[length]) * length >= BATCH_TOKENS - length // 2:
            batches.append((length, waiting.pop(length)))
    np.random.default_rng(1).shuffle(order := np.arange(len(batches)))
    rows = lambda length, starts: np.stack([numbers[at : at + 4 * length].reshape(4, -1) for at in starts], 1)
    return [rows(*batches[index]) for index in order]


class Vocabulary:
    """The words that may be meant. Each step scores a sample, weighted so that it sums to the whole normalizer."""

    def __init__(self, folder, batches):
        words = json.load(open(f"{folder}/words.json"))
        self.pieces = torch.tensor([pieces + [0] * (6 - len(pieces)) for pieces in words], device=DEVICE)
        counts = np.bincount(np.concatenate([rows[3][rows[3] >= 0] for rows in batches]), minlength=len(words)) + 1.0
        self.log_shares = torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32, device=DEVICE)
        self.chances = (SAMPLED_WORDS * (0.75 * self.log_shares).softmax(0)).clamp(max=1)

    def start_biases(self, biases):
        alone = (self.pieces[:, 1] == 0).cpu()
        biases[self.pieces[:, 0].cpu()[alone]] = self.log_shares.cpu()[alone]

    def losses(self, weights, queries, meant):
        sample = (torch.rand_like(self.chances) < self.chances).nonzero().flatten()
        pieces = self.pieces[torch.cat([sample, meant])]
        is_piece = (pieces > 0).float()
        shares = is_piece * is_piece.sum(1, keepdim=True).rsqrt()
        vectors = F.embedding_bag(pieces, weights[WORDS], mode="sum", per_sample_weights=shares)
        biases = (weights["meant.piece_bias"][pieces] * is_piece).sum(1)
        count = len(sample)
        right = (queries * vectors[count:]).sum(1) + biases[count:]
        others = F.linear(queries, vectors[:count], biases[:count] - self.chances[sample].log())
        others = others.masked_fill(sample == meant[:, None], -1e4).logsumexp(1)
        normalizer = torch.logaddexp(right, others)
        return (normalizer - right).sum(), normalizer.square().sum()


def muon_step(matrices, momenta, rate):
    """Muon: momentum, made orthogonal by Newton-Schulz steps. PyTorch's own needs bfloat16, which many CPUs lack."""
    for matrix, momentum in zip(matrices, momenta):
        update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
        x = update.T if len(update) > WIDTH else update
        x = x / (x.norm() + 1e-12)
        for _ in range(5):
            gram = x @ x.T
            x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
        matrix.data.mul_(1 - 0.01 * rate)
        matrix.data.add_(x.T if len(update) > WIDTH else x, alpha=-rate * 0.2 * max(matrix.shape) ** 0.5)
        matrix.grad = None


def save(weights, path):
    """Matrices are stored as bytes with a scale for each row, within the range that the 8-bit graph uses."""
    stored = {}
    for name, value in weights.items():
        stored[name] = value = value.detach().cpu()
        if value.dim() == 2 and name not in (PLACES, SHAPE):
            scale = value.abs().amax(1, keepdim=True).clamp(1e-12) / (127 if name == WORDS else 63)
            stored[name], stored[f"{name}.scale"] = (value / scale).round().to(torch.int8), scale.flatten()
    save_file(stored, path)


def learn(weights, vocabulary, batches):
    """Adds up the gradients of one step. The heads' inputs are cut loose, so the large table is visited only twice."""
    batches = [torch.from_numpy(rows).long().to(DEVICE) for rows in batches]
    tagged = sum(int((tags >= 0).sum()) for _, _, tags, _ in batches)
    embedded = F.embedding(torch.cat([tokens.flatten() for tokens, *_ in batches]), weights[WORDS])
    parts = embedded.split([tokens.numel() for tokens, *_ in batches])
    tag_loss, queries = 0, []
    for (_, shapes, tags, meant), part in zip(batches, parts):
        logits, own = outputs(weights, part.view(*shapes.shape, WIDTH), shapes, meant >= 0)
        tag_loss += F.cross_entropy(logits.flatten(0, 1), tags.flatten(), ignore_index=-1, reduction="sum")
        queries.append(own)
    meant = torch.cat([meant[meant >= 0] for *_, meant in batches])
    meant_loss, normalizer_loss = vocabulary.losses(weights, torch.cat(queries), meant)
    ((tag_loss + MEANT_WEIGHT * (meant_loss + NORMALIZER_WEIGHT * normalizer_loss)) / tagged).backward()
    return tag_loss.item() / tagged, meant_loss.item() / len(meant)


def train(folder, tokens):
    torch.manual_seed(1)
    batches = read_batches(f"{folder}/examples.bin")[: int(tokens / BATCH_TOKENS)]
    vocabulary, weights = Vocabulary(folder, batches), pretrained(folder)
    vocabulary.start_biases(weights["meant.piece_bias"])
    weights = {name: value.to(DEVICE).requires_grad_() for name, value in weights.items()}
    is_matrix = lambda name: name.startswith("encoder") and weights[name].dim() == 2
    matrices = [value for name, value in weights.items() if is_matrix(name)]
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    rest = [value for name, value in weights.items() if not is_matrix(name)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)
    done, steps, losses, began = 0, len(batches) // BATCHES_A_STEP, [], time.time()
    if os.path.exists(f"{folder}/checkpoint.pt"):
        values, momenta, state, done = torch.load(f"{folder}/checkpoint.pt", map_location=DEVICE)
        adam.load_state_dict(state)
        for name, value in weights.items():
            value.data.copy_(values[name])
    print(f"{sum(rows[0].size for rows in batches)} tokens in {steps} steps", flush=True)
    for step in range(done + 1, steps + 1):
        rate = PEAK_RATE * min(step / WARM_UP_STEPS, 1, (steps + 1 - step) / steps / DECAYING_SHARE)
        losses.append(learn(weights, vocabulary, batches[(step - 1) * BATCHES_A_STEP : step * BATCHES_A_STEP]))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        muon_step(matrices, momenta, rate)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        adam.zero_grad()
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            tags, meant = np.mean(losses, 0)
            print(f"step {step}, {(time.time() - began) / 60:.0f} min, tags {tags:.4f}, meant {meant:.3f}", flush=True)
            torch.save((weights, momenta, adam.state_dict(), step), f"{folder}/checkpoint.tmp")
            os.replace(f"{folder}/checkpoint.tmp", f"{folder}/checkpoint.pt")
            save(weights, f"{folder}/screen.safetensors")
            losses = []


if __name__ == "__main__":
    train(sys.argv[1], 1e6 * float(sys.argv[2]))
