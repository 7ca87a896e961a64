"""Trains the shipped screen further, to give the tags and to name the words that were meant.

Usage: python train.py FOLDER MILLIONS_OF_TOKENS
FOLDER is one that gather-text.ts has filled. The screen reads so many tokens of text.txt, and then unseen.txt once.
The result is FOLDER/screen.safetensors, and the same command resumes from FOLDER/checkpoint.pt.
"""

import itertools
import json
import os
import subprocess
import sys

import torch
import torch.nn.functional as F
from encoder import DEVICE, PLACES, POSITIONS, SHAPE, WORDS, dense, encode, load, norm, save, with_all_tags

BATCH_ROWS, FIELDS, WARM_UP_STEPS, CHECKPOINT_STEPS = 24, 5, 100, 50
# For the encoder, and for the tags and shapes.
RATES, LAST_PASS_RATES = (2e-4, 2e-3), (1.6e-4, 8e-4)
MEANT_WEIGHT, NORMALIZER_WEIGHT, SAMPLED_WORDS = 0.4, 0.05, 4000


class Vocabulary:
    """The words that may be meant. Each step scores a sample, weighted so that it sums to the whole normalizer."""

    def __init__(self, folder):
        words = json.load(open(f"{folder}/words.json")).values()
        self.pieces = torch.tensor([(word["pieces"] + [0] * 6)[:6] for word in words], device=DEVICE)
        counts = torch.tensor([word["count"] for word in words], device=DEVICE)
        self.chances = (SAMPLED_WORDS * (0.75 * counts.log()).softmax(0)).clamp(max=1)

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


def batches(text, passes, seed):
    script = os.path.join(os.path.dirname(__file__), "stream-examples.ts")
    size = BATCH_ROWS * POSITIONS * FIELDS * 4
    with subprocess.Popen(["npx", "tsx", script, folder, text, str(passes), str(seed)], stdout=subprocess.PIPE) as process:
        while len(batch := process.stdout.read(size)) == size:
            yield torch.frombuffer(bytearray(batch), dtype=torch.int32).view(BATCH_ROWS, POSITIONS, FIELDS)


def loss_of(batch):
    tokens, shapes, positions, tags, meant = batch.to(DEVICE).long().unbind(-1)
    stream = encode(weights, tokens, shapes, positions)
    tag_loss = F.cross_entropy(dense(weights, stream, "tags").flatten(0, 1), tags.flatten(), ignore_index=-1)
    queries = norm(weights, F.gelu(dense(weights, stream[meant >= 0], "meant.dense")), "meant")
    with torch.autocast(DEVICE, torch.bfloat16):
        meant_loss, normalizer_loss = vocabulary.losses(weights, queries, meant[meant >= 0])
    return tag_loss + MEANT_WEIGHT * (meant_loss + NORMALIZER_WEIGHT * normalizer_loss) / (tags >= 0).sum()


def schedule(done):
    """Each batch that is left, with its rates and its share of them."""
    for step, batch in zip(range(done, first_steps), batches("text.txt", 1000, 1 + done)):
        yield batch, RATES, min(1, (step + 1) / WARM_UP_STEPS)
    # It must end on text that it reads only once, or it comes to doubt whatever it does not remember.
    unseen = list(batches("unseen.txt", 1, 0))
    for step, batch in itertools.islice(enumerate(unseen), max(0, done - first_steps), None):
        yield batch, LAST_PASS_RATES, 1 - step / len(unseen)


torch.manual_seed(1)
folder, first_steps = sys.argv[1], int(float(sys.argv[2]) * 1e6 / BATCH_ROWS / POSITIONS)
vocabulary, checkpoint = Vocabulary(folder), f"{folder}/checkpoint.pt"
weights = with_all_tags(load(f"{folder}/model.safetensors"))
learning = {name: value.requires_grad_() for name, value in weights.items() if name not in (WORDS, PLACES)}
is_head = lambda name: name.startswith("tags") or name == SHAPE
groups = [{"params": [value for name, value in learning.items() if is_head(name) == kind]} for kind in (False, True)]
optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
done, losses = 0, []
if os.path.exists(checkpoint):
    values, state, done = torch.load(checkpoint, map_location=DEVICE)
    optimizer.load_state_dict(state)
    for name, value in learning.items():
        value.data.copy_(values[name])

for done, (batch, rates, share) in enumerate(schedule(done), done + 1):
    loss = loss_of(batch)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(learning.values(), 1)
    for group, rate in zip(optimizer.param_groups, rates):
        group["lr"] = rate * share
    optimizer.step()
    optimizer.zero_grad()
    losses.append(loss.item())
    if done % CHECKPOINT_STEPS == 0:
        print(f"Step {done}: loss {sum(losses) / len(losses):.4f}", flush=True)
        torch.save((learning, optimizer.state_dict(), done), f"{checkpoint}.tmp")
        os.replace(f"{checkpoint}.tmp", checkpoint)
        losses = []
save(weights, f"{folder}/screen.safetensors")
