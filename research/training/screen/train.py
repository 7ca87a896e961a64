"""Trains the shipped screen from the pretrained encoder, on PyTorch and a GPU.

Usage: python train.py FOLDER MILLIONS_OF_TOKENS
FOLDER is one that gather-text.ts has filled. The result is FOLDER/screen.safetensors, and the same command resumes from
FOLDER/checkpoint.pt.
"""

import json
import os
import subprocess
import sys
import time

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

LAYERS, HEADS, WIDTH, POSITIONS, TAGS, SHAPES = 6, 12, 384, 128, 42, 8
BATCH_ROWS, CHECKPOINT_STEPS = 640, 500
MUON_RATE, ADAM_RATE, WARM_UP_STEPS, DECAYING_SHARE = 1e-3, 6e-4, 150, 0.75
MEANT_WEIGHT, NORMALIZER_WEIGHT, SAMPLED_WORDS = 0.6, 0.05, 12000
WORDS, PLACES, SHAPE = (f"embeddings.{name}_embeddings.weight" for name in ("word", "position", "shape"))
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Examples(IterableDataset):
    """Each worker reads a Node process of its own, since one makes errors far more slowly than a GPU learns them."""

    def __init__(self, folder, text, rows, seed):
        self.folder, self.text, self.rows, self.seed = folder, text, rows, seed

    def __iter__(self):
        script = os.path.join(os.path.dirname(__file__), "stream-examples.ts")
        command = ["npx", "tsx", script, self.folder, self.text, str(self.seed + get_worker_info().id)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while True:
                batch = bytearray(process.stdout.read(self.rows * POSITIONS * 5 * 4))
                yield torch.frombuffer(batch, dtype=torch.int32).view(self.rows, POSITIONS, 5).clone()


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


def dense(weights, x, name):
    return F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])


def norm(weights, x, name):
    return F.layer_norm(x, [WIDTH], weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"], 1e-12)


@torch.compile(disable=DEVICE == "cpu")
def layer(weights, stream, visible):
    parts = [dense(weights, stream, f"attention.self.{part}") for part in ("query", "key", "value")]
    mixed = F.scaled_dot_product_attention(*(x.unflatten(-1, (HEADS, -1)).transpose(1, 2) for x in parts), visible)
    mixed = dense(weights, mixed.transpose(1, 2).flatten(2), "attention.output.dense")
    stream = norm(weights, stream + mixed, "attention.output")
    inner = F.gelu(dense(weights, stream, "intermediate.dense"))
    return norm(weights, stream + dense(weights, inner, "output.dense"), "output")


def encode(weights, tokens, shapes, positions):
    """The network of models/screen/encoder.ts. A row holds several sequences, which do not see each other."""
    sequence = (positions == 0).cumsum(1)
    visible = (sequence[:, :, None] == sequence[:, None, :])[:, None]
    tables = {WORDS: tokens, PLACES: positions, SHAPE: shapes}
    stream = norm(weights, sum(F.embedding(rows, weights[name]) for name, rows in tables.items()), "embeddings")
    for prefix in (f"encoder.layer.{index}." for index in range(LAYERS)):
        own = {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}
        stream = layer(own, stream, visible)
    return stream


class Vocabulary:
    """The words that may be meant. Each step scores a sample, weighted so that it sums to the whole normalizer."""

    def __init__(self, folder):
        words = json.load(open(f"{folder}/words.json")).values()
        self.pieces = torch.tensor([(word["pieces"] + [0] * 6)[:6] for word in words], device=DEVICE)
        counts = torch.tensor([word["count"] for word in words], device=DEVICE)
        self.log_shares = (counts / counts.sum()).log()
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


def save(weights, path, rounded=torch.round):
    """Matrices are stored as bytes with a scale for each row, within the range that the 8-bit graph uses."""
    stored = {}
    for name, value in weights.items():
        stored[name] = value = value.detach().cpu()
        if value.dim() == 2 and name not in (PLACES, SHAPE):
            scale = value.abs().amax(1, keepdim=True).clamp(1e-12) / (127 if name == WORDS else 63)
            stored[name], stored[f"{name}.scale"] = rounded(value / scale).to(torch.int8), scale.flatten()
    save_file(stored, path)


def learn(weights, vocabulary, batch):
    """Computes the gradients of one step, and returns the mean losses of the tags and of the words that were meant."""
    tokens, shapes, positions, tags, meant = batch.to(DEVICE, non_blocking=True).long().unbind(-1)
    tagged, has_meant = (tags >= 0).sum(), (meant >= 0).nonzero(as_tuple=True)
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        stream = encode(weights, tokens, shapes, positions)
    tag_loss = F.cross_entropy(dense(weights, stream, "tags").flatten(0, 1), tags.flatten(), ignore_index=-1)
    queries = norm(weights, F.gelu(dense(weights, stream[has_meant], "meant.dense")), "meant")
    meant_loss, normalizer_loss = vocabulary.losses(weights, queries, meant[has_meant])
    (tag_loss + MEANT_WEIGHT * (meant_loss + NORMALIZER_WEIGHT * normalizer_loss) / tagged).backward()
    return torch.stack([tag_loss, meant_loss / len(queries)]).detach()


def train(folder, tokens):
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    vocabulary, weights = Vocabulary(folder), pretrained(folder)
    vocabulary.start_biases(weights["meant.piece_bias"])
    weights = {name: value.to(DEVICE).requires_grad_() for name, value in weights.items()}
    is_matrix = lambda name: name.startswith("encoder") and weights[name].dim() == 2
    matrices, rest = ([value for name, value in weights.items() if is_matrix(name) == kind] for kind in (True, False))
    optimizers = {
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"): MUON_RATE,
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True): ADAM_RATE,
    }
    done, steps, losses, began = 0, int(tokens / BATCH_ROWS / POSITIONS), [], time.time()
    if os.path.exists(f"{folder}/checkpoint.pt"):
        values, states, done = torch.load(f"{folder}/checkpoint.pt", map_location=DEVICE)
        for optimizer, state in zip(optimizers, states):
            optimizer.load_state_dict(state)
        for name, value in weights.items():
            value.data.copy_(values[name])
    workers = max(1, os.cpu_count() - 2)
    examples = Examples(folder, "text.txt", BATCH_ROWS, done)
    batches = DataLoader(examples, None, num_workers=workers, pin_memory=True, prefetch_factor=8)
    for step, batch in zip(range(done + 1, steps + 1), batches):
        losses.append(learn(weights, vocabulary, batch))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        for optimizer, peak in optimizers.items():
            share = min(step / WARM_UP_STEPS, 1, (steps + 1 - step) / steps / DECAYING_SHARE)
            optimizer.param_groups[0]["lr"] = peak * share
            optimizer.step()
            optimizer.zero_grad()
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            tags, meant = torch.stack(losses).mean(0).tolist()
            print(f"step {step} of {steps}, {time.time() - began:.0f} s, tags {tags:.4f}, meant {meant:.3f}", flush=True)
            torch.save((weights, [one.state_dict() for one in optimizers], step), f"{folder}/checkpoint.tmp")
            os.replace(f"{folder}/checkpoint.tmp", f"{folder}/checkpoint.pt")
            losses = []
    save(weights, f"{folder}/screen.safetensors")


if __name__ == "__main__":
    train(sys.argv[1], 1e6 * float(sys.argv[2]))
