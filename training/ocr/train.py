"""Trains the recogniser for a given time. Every core but one renders strips into a pool that the device draws from."""

import mmap
import multiprocessing
import os
import queue
import random
import time
from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from alphabet import ALPHABET, CLASS_OF, LINE_END
from network import Recogniser, with_gaps
from strips import BASELINE, BOLD, CAP_LINE, FRAMES, HAS_METRICS, HEIGHT, IS_GAP, WIDTH, Strips
from wear import Wear

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
BATCH, POOL = (256, 100_000) if DEVICE == "cuda" else (8, 256)
CHUNK = BATCH // 2
WARM_UP_STEPS = 300
IMPOSSIBLE = -60.0


def shared(slots: int, shape: tuple[int, ...], kind: type) -> np.ndarray:
    size = slots * CHUNK * int(np.prod(shape)) * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size), kind).reshape(slots, CHUNK, *shape)


class Pool:
    """The latest degraded strips, on the device. Each is sampled about twice before it is replaced."""

    def __init__(self, data: Path, seed: int):
        workers = max(1, len(os.sched_getaffinity(0)) - 1)
        parts = (((HEIGHT, WIDTH), np.uint8), ((5, FRAMES), np.float32), ((FRAMES,), np.int32), ((), np.bool_))
        self.slots = [shared(2 * workers, shape, kind) for shape, kind in parts]
        processes = multiprocessing.get_context("fork")
        self.free, self.ready = processes.Queue(), processes.Queue()
        strips = Strips(data)
        for worker in range(workers):
            processes.Process(target=self.render, args=(strips, seed * 1000 + worker), daemon=True).start()
        for slot in range(2 * workers):
            self.free.put(slot)
        self.size = POOL // CHUNK * CHUNK
        self.wear = Wear(CHUNK, HEIGHT, WIDTH, DEVICE)
        shapes = ((1, HEIGHT // 2, WIDTH // 2), (5, FRAMES), (FRAMES,))
        kinds = (torch.float16, torch.float32, torch.long)
        self.parts = [torch.empty(self.size, *shape, dtype=kind, device=DEVICE) for shape, kind in zip(shapes, kinds)]
        self.lengths = torch.zeros(self.size, dtype=torch.long)
        self.rendered = 0

    def render(self, strips: Strips, seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed)
        cv2.setNumThreads(0)
        ink, frames, labels, real = self.slots
        while True:
            slot = self.free.get()
            for row in range(CHUNK):
                real[slot, row] = strips.fill(ink[slot, row], frames[slot, row], labels[slot, row])
            self.ready.put(slot)

    def add_rendered(self) -> None:
        try:
            slot = self.ready.get(block=self.rendered == 0, timeout=60)
        except queue.Empty:
            return
        rows = slice(self.rendered % self.size, self.rendered % self.size + CHUNK)
        ink, frames, labels, real = (torch.from_numpy(slots[slot]).to(DEVICE) for slots in self.slots)
        for part, fresh in zip(self.parts, (with_gaps(self.wear(ink, real), frames[:, IS_GAP] > 0), frames, labels)):
            part[rows] = fresh
        self.lengths[rows] = torch.from_numpy((self.slots[2][slot] > 0).sum(1))
        self.rendered += CHUNK
        self.free.put(slot)

    def draw(self) -> list[Tensor]:
        self.add_rendered()
        rows = torch.randint(min(self.rendered, self.size), (BATCH,))
        on_device = rows.to(DEVICE, non_blocking=True)
        return [part[on_device] for part in self.parts] + [self.lengths[rows]]


def losses(scores: Tensor, metrics: Tensor, frames: Tensor, labels: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    # A gap can only be read as a line's end, and nothing else can, which keeps each line's text within its own frames.
    is_end = torch.arange(len(ALPHABET), device=DEVICE) == CLASS_OF[LINE_END]
    scores = scores[:, :, 0].float().permute(2, 0, 1)
    scores = scores.masked_fill((frames[:, IS_GAP].T[:, :, None] > 0) != is_end, IMPOSSIBLE).log_softmax(2)
    text = F.ctc_loss(
        scores, labels, torch.full_like(lengths, FRAMES), lengths, reduction="sum", zero_infinity=True
    ) / int(lengths.sum())
    metrics = metrics[:, :, 0].float()
    error = F.smooth_l1_loss(metrics[:, :2], frames[:, CAP_LINE : BASELINE + 1], beta=0.03, reduction="none").sum(1)
    error = error + 0.2 * (metrics[:, 2] - frames[:, BOLD]) ** 2
    return text, (error * frames[:, HAS_METRICS]).mean()


def train(data: Path, checkpoint: Path, seconds: float, rate: float, seed: int) -> None:
    """Continues from the checkpoint where there is one. The rate falls to zero as the time runs out."""
    started = reported = time.time()
    pool = Pool(data, seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    network = Recogniser().to(DEVICE, memory_format=torch.channels_last)
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint, map_location=DEVICE))
    weights, others = ([p for p in network.parameters() if (p.dim() > 1) == wanted] for wanted in (True, False))
    optimiser = torch.optim.AdamW(
        [{"params": weights}, {"params": others, "weight_decay": 0}], betas=(0.9, 0.98), weight_decay=0.03
    )
    step, recent = 0, torch.zeros(2, device=DEVICE)
    while (progress := (time.time() - started) / seconds) < 1:
        step += 1
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / WARM_UP_STEPS, 1, (1 - progress) / 0.7)
        strips, frames, labels, lengths = pool.draw()
        with torch.autocast(DEVICE, torch.bfloat16):
            scores, metrics = network(strips.float().contiguous(memory_format=torch.channels_last))
        text, shape = losses(scores, metrics, frames, labels, lengths)
        optimiser.zero_grad()
        (text + 0.5 * shape).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        recent.lerp_(torch.stack((text, shape)).detach(), max(0.01, 1 / step))
        if time.time() - reported > 20:
            reported = time.time()
            print(
                f"{progress:.0%}: step {step}, {pool.rendered} strips, text loss {recent[0]:.4f}, metrics loss {recent[1]:.4f}",
                flush=True,
            )
            torch.save(network.state_dict(), checkpoint)
    torch.save(network.state_dict(), checkpoint)
