"""The line recogniser: convolutions only, so that it quantises well and reads any number of lines in one strip."""

import torch
from torch import Tensor, nn

from alphabet import ALPHABET
from recogniser_format import FRAME_WIDTH, METRICS, PAPER

# The input's value between two lines, where paper is 0 and ink is 1.
GAP = -PAPER / (255 - PAPER)
CHANNELS = 224


def layer(inputs: int, outputs: int, kernel, stride=1, padding=1, dilation=1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Recogniser(nn.Module):
    """Takes strips 32 pixels high. Gives character scores and type metrics for every 4 pixels of width."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            layer(1, 32, 4, 2),
            layer(32, 64, 3, 2),
            layer(64, 64, 3),
            layer(64, 96, 3, (2, 1)),
            layer(96, 96, 3),
            layer(96, CHANNELS, (4, 1), padding=0),
        )
        self.context = nn.ModuleList(
            layer(CHANNELS, CHANNELS, (1, 3), 1, (0, reach), (1, reach)) for reach in (1, 2, 4, 8, 3, 1)
        )
        self.characters = nn.Conv2d(CHANNELS, len(ALPHABET), 1)
        self.metrics = nn.Conv2d(CHANNELS, METRICS, 1)

    def forward(self, strips: Tensor) -> tuple[Tensor, Tensor]:
        features = self.shapes(strips)
        for block in self.context:
            features = features + block(features)
        return self.characters(features), self.metrics(features)


def with_gaps(ink: Tensor, is_gap: Tensor) -> Tensor:
    return torch.where(is_gap.repeat_interleave(FRAME_WIDTH, 1)[:, None, None], GAP, ink)
