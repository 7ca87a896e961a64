"""Has the trained screen read a little text that it has never seen, which takes some minutes on a CPU.

Training reads its text about fifty times, so the screen learns that whatever it does not remember is an error.
Usage: python calibrate.py FOLDER. It reads FOLDER/screen.safetensors, and writes FOLDER/calibrated.safetensors.
"""

import sys

import torch
from safetensors.torch import load_file
from torch.utils.data import DataLoader
from train import DEVICE, Examples, Vocabulary, learn, save

STEPS, BATCH_ROWS, PEAK_RATE, WARM_UP_STEPS = 400, 24, 7e-5, 10

torch.manual_seed(1)
folder = sys.argv[1]
weights, vocabulary = load_file(f"{folder}/screen.safetensors", DEVICE), Vocabulary(folder)
for name in [name for name in weights if f"{name}.scale" in weights]:
    weights[name] = weights[name] * weights.pop(f"{name}.scale")[:, None]
tuned = [value.requires_grad_() for name, value in weights.items() if not name.startswith(("embeddings", "meant.piece"))]
adam = torch.optim.AdamW(tuned, betas=(0.9, 0.98), weight_decay=0, fused=True)
for step, batch in zip(range(1, STEPS + 1), DataLoader(Examples(folder, "unseen.txt", BATCH_ROWS, 0), None, num_workers=1)):
    learn(weights, vocabulary, batch)
    torch.nn.utils.clip_grad_norm_(tuned, 1)
    adam.param_groups[0]["lr"] = PEAK_RATE * min(step / WARM_UP_STEPS, (STEPS + 1 - step) / STEPS)
    adam.step()
    adam.zero_grad()
# Most weights have moved by less than a byte's step, which rounding to the nearest would undo.
save(weights, f"{folder}/calibrated.safetensors", lambda x: (x + 0.01 + 0.98 * torch.rand_like(x)).floor())
