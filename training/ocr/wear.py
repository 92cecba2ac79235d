"""What printing, copying, scanning and compression do to a strip. Runs on the training device, a batch at a time."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor


class Wear:
    def __init__(self, count: int, height: int, width: int, device: str):
        self.count, self.size, self.device = count, (height, width), device
        identity = torch.eye(2, 3, device=device)[None]
        # Coordinates from the top left corner, where 2 is the whole width or height.
        self.grid = F.affine_grid(identity, [1, 1, height, width], align_corners=False) + 1
        self.pixel = torch.tensor([2 / width, 2 / height], device=device)
        self.taps = torch.arange(-4, 5, device=device)
        steps = torch.arange(8, device=device)
        cosines = torch.cos((2 * steps[None] + 1) * steps[:, None] * math.pi / 16) / 2
        cosines[0] /= math.sqrt(2)
        self.dct = torch.kron(cosines, cosines)
        self.coarseness = (1 + (steps[None] + steps[:, None]) / 2).flatten()
        bayer = torch.tensor([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], device=device)
        self.screen = ((bayer + 0.5) / 16).repeat(height // 4, width // 4)

    def between(self, low: float, high: float) -> Tensor:
        return torch.empty(self.count, 1, 1, 1, device=self.device).uniform_(low, high)

    def sometimes(self, share: float) -> Tensor:
        return self.between(0, 1) < share

    def field(self, cell: int, channels: int = 1) -> Tensor:
        """Smooth noise that changes over `cell` pixels."""
        coarse = torch.randn(
            self.count, channels, self.size[0] // cell + 1, self.size[1] // cell + 1, device=self.device
        )
        return F.interpolate(coarse, self.size, mode="bilinear")

    def blur(self, ink: Tensor, sigma: Tensor) -> Tensor:
        kernel = torch.softmax(-((self.taps / sigma) ** 2) / 2, -1)
        across = F.conv2d(ink.transpose(0, 1), kernel, padding=(0, 4), groups=self.count)
        return F.conv2d(across, kernel.transpose(2, 3), padding=(4, 0), groups=self.count).transpose(0, 1)

    def jpeg(self, ink: Tensor, step: Tensor) -> Tensor:
        steps = step * self.coarseness
        spectrum = F.pixel_unshuffle(ink, 8).permute(0, 2, 3, 1) @ self.dct.T
        return F.pixel_shuffle((torch.round(spectrum / steps) * steps @ self.dct).permute(0, 3, 1, 2), 8)

    def __call__(self, strips: Tensor, real: Tensor) -> Tensor:
        """Bytes in; out comes ink from 0 to 1 at half the size."""
        ink = strips[:, None] / 255
        # Most pages are fair, and a few are barely legible.
        harm = self.between(0, 1) ** 1.1 * torch.where(real.view(-1, 1, 1, 1), 0.55, 1.0)
        bilevel = self.sometimes(0.55)
        pitch = 1 + self.between(0.2, 1) * (0.5 + harm * torch.where(bilevel, 1.9, 3.6))
        ink = self.blur(ink, 0.3 * pitch + harm * self.between(0, 1.2))
        # Against the darkest ink nearby, so that thin type fades no sooner than bold.
        darkest = F.max_pool2d(ink.amax(2, keepdim=True), (1, 49), 1, (0, 24)).clamp(min=0.45)
        ink = ink / darkest * (1 + self.field(5) * harm * self.between(0, 0.3) * self.sometimes(0.5))

        # The scanner's pixels, kept in the top left corner of the tensor.
        warp = self.field(8, 2).permute(0, 2, 3, 1) * (harm * self.between(0, 1) ** 2 * 0.9) * self.pixel
        ink = F.grid_sample(ink, self.grid * pitch - 1 + warp, align_corners=False)
        noise = torch.randn_like(ink)
        level = 0.46 + (0.1 + 0.2 * harm) * self.between(-1, 0.75) + self.field(32) * harm * 0.04
        hard = ink + noise * (0.01 + harm * self.between(0, 0.11)) > level
        screen = torch.where(self.sometimes(0.5), self.screen, torch.rand_like(ink))
        tint = self.between(0, 0.25) * self.sometimes(0.35)
        dithered = ink * self.between(0.55, 1.2) + tint > screen
        hard = torch.where(self.sometimes(0.2) & (pitch < 2.3), dithered, hard).float()
        soft = ink.clamp(0, 1) ** self.between(0.65, 1.4) * (
            1 - harm * self.field(16).abs() * self.between(0, 0.45)
        ).clamp(min=0.25) + noise * harm * self.between(0, 0.09)
        soft = self.jpeg(soft, 0.002 + harm * self.between(0, 0.2) * self.sometimes(0.5))
        ink = F.grid_sample(
            torch.where(bilevel, hard, soft), self.grid / pitch - 1, padding_mode="border", align_corners=False
        )

        ink = F.avg_pool2d(ink, 2)
        ink = self.blur(ink, 0.2 + self.between(0, 0.55) * self.sometimes(0.5))
        paper = self.between(-0.1, 0.12) * self.sometimes(0.4)
        return (paper + ink * self.between(0.8, 1.25)).clamp(0, 1)
