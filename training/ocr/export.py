"""Writes a checkpoint as an 8-bit ONNX model."""

import random
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from alphabet import ALPHABET, LINE_END
from network import Recogniser, with_gaps
from recogniser_format import INPUT_HEIGHT
from streamline import streamlined
from strips import FRAMES, HEIGHT, IS_GAP, WIDTH, Strips
from wear import Wear

CALIBRATION_STRIPS = 48


class Exported(nn.Module):
    """One strip in; a row of probabilities and a row of metrics for each frame out."""

    def __init__(self, network: Recogniser):
        super().__init__()
        self.network = network

    def forward(self, strip: Tensor) -> tuple[Tensor, Tensor]:
        scores, metrics = self.network(strip)
        return scores.permute(0, 2, 3, 1).softmax(3), metrics.permute(0, 2, 3, 1)


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, data: Path):
        for seed in (random.seed, np.random.seed, torch.manual_seed):
            seed(0)
        strips, count = Strips(data), CALIBRATION_STRIPS
        ink, frames = np.zeros((count, HEIGHT, WIDTH), np.uint8), np.zeros((count, 5, FRAMES), np.float32)
        real = [strips.fill(ink[row], frames[row], np.zeros(FRAMES)) for row in range(count)]
        worn = Wear(count, HEIGHT, WIDTH, "cpu")(torch.from_numpy(ink), torch.tensor(real))
        self.strips = iter(with_gaps(worn, torch.from_numpy(frames[:, IS_GAP] > 0)).numpy())

    def get_next(self) -> dict | None:
        strip = next(self.strips, None)
        return None if strip is None else {"strip": strip[None]}


def export(data: Path, checkpoint: Path, folder: Path) -> None:
    network = Recogniser()
    network.load_state_dict(torch.load(checkpoint, map_location="cpu"))
    # Training masks the line end within a line, so its score there means nothing.
    kept = [index for index, character in enumerate(ALPHABET) if character != LINE_END]
    for parameter in network.characters.parameters():
        parameter.data = parameter.data[kept]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        exact, quantised = f"{scratch}/exact.onnx", f"{scratch}/quantised.onnx"
        names = {"input_names": ["strip"], "output_names": ["probabilities", "metrics"]}
        axes = {"strip": {3: "width"}, "probabilities": {2: "frames"}, "metrics": {2: "frames"}}
        torch.onnx.export(
            Exported(network).eval(),
            torch.zeros(1, 1, INPUT_HEIGHT, 64),
            exact,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            **names,
        )
        quantization.quantize_static(
            exact,
            quantised,
            Calibration(data),
            quant_format=quantization.QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Relu", "Add"],
            # Eight bits are too few for the scores: near rivals come out tied.
            nodes_to_exclude=["/network/characters/Conv", "/network/metrics/Conv"],
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            # Seven-bit weights, because sums of eight-bit ones overflow on x86 processors without VNNI.
            reduce_range=True,
        )
        onnx.save(streamlined(onnx.load(quantised)), folder / "lines.onnx")
