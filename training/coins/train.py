"""Train the coin finder on drawn scenes, and write it as ONNX.

python training/coins/train.py SCENES.npz device/tosstable/sensors/camera/coin_net.onnx
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, binary_cross_entropy_with_logits

# These five and the order of the outputs must match tosstable.sensors.camera.coin_net.
SCALE = 1.25
STRIDE = 4
BLACK = 0.08
RADIUS = 9.25
UNIT = 2.0

CROP = 80
BATCH = 16
PAIRED = 0.35
NEAR, FAR = 2.7, 4.2
"""A cell this near a coin's centre must announce it; one beyond FAR must not."""


def network() -> nn.Sequential:
    def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
        convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
        return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())

    class Skip(nn.Sequential):
        def forward(self, features: Tensor) -> Tensor:
            return features + super().forward(features)

    head = nn.Conv2d(48, 8, 1)
    with torch.no_grad():
        head.weight *= 0.1
        head.bias[:] = torch.tensor([-3.5, 0, 0, 0, 0, 0, 0, -3.5])
    return nn.Sequential(
        layer(7, 16, 4, 2),
        layer(16, 32, 4, 2),
        Skip(layer(32, 32), layer(32, 32)),
        Skip(layer(32, 32), layer(32, 32)),
        layer(32, 48, 1),
        head,
    )


class Crops:
    """Random windows on the scenes, mirrored and turned, with what the network should say of each cell."""

    def __init__(self, file: Path, seed: int) -> None:
        self._scenes = dict(np.load(file))
        self._rng = np.random.default_rng(seed)

    def batch(self) -> tuple[Tensor, Tensor, Tensor]:
        rng, scenes = self._rng, self._scenes
        chosen = rng.integers(len(scenes["now"]), size=BATCH)
        corners = rng.integers(scenes["now"].shape[1] - CROP + 1, size=(BATCH, 2))

        def cut(name: str) -> NDArray[np.float32]:
            windows = [
                scenes[name][index, y : y + CROP, x : x + CROP]
                for index, (x, y) in zip(chosen, corners, strict=True)
            ]
            return np.stack(windows).astype(np.float32)

        white = scenes["white"][chosen] * np.exp(rng.normal(0, 0.015, (BATCH, 1, 3))).astype(np.float32)
        now, before = (
            torch.from_numpy(cut(name)).div_(torch.from_numpy(white[:, None, None, which])).add_(BLACK).log_()
            for which, name in enumerate(("now", "before"))
        )
        paired = torch.from_numpy(rng.random((BATCH, 1, 1, 1)) < PAIRED).float()
        inputs = torch.cat([now + 0.7, (now - before) * paired, paired.expand(-1, CROP, CROP, 1)], dim=3)
        litter = torch.from_numpy(cut("litter")) / 255
        coins = torch.from_numpy(scenes["coins"][chosen])
        coins[..., :2] -= torch.from_numpy(corners[:, None] / SCALE).float()
        for axis in (0, 1):
            if rng.integers(2):
                inputs, litter = inputs.flip(2 - axis), litter.flip(2 - axis)
                coins[..., axis] = CROP / SCALE - coins[..., axis]
        if rng.integers(2):
            inputs, litter, coins = (
                inputs.transpose(1, 2),
                litter.transpose(1, 2),
                coins[..., [1, 0, 2, 3, 4]],
            )
        return inputs.contiguous().permute(0, 3, 1, 2), coins, avg_pool2d(litter, STRIDE)


def losses(said: Tensor, coins: Tensor, litter: Tensor) -> Tensor:
    axis = (torch.arange(CROP // STRIDE) + 0.5) * STRIDE / SCALE
    cells = torch.cartesian_prod(axis, axis).flip(1)
    gap, nearest = torch.cdist(cells.expand(BATCH, -1, -1), coins[..., :2]).min(dim=2)
    coin = coins.gather(1, nearest[..., None].expand(-1, -1, 5))
    said = said.flatten(2).transpose(1, 2)
    near = gap < NEAR
    weight = (near | (gap > FAR)).float()
    found = binary_cross_entropy_with_logits(said[..., 0], near.float(), weight, reduction="sum") / near.sum()
    stray = binary_cross_entropy_with_logits(said[..., 7], litter.flatten(1))

    close = gap < FAR - 0.6
    said, coin, offset = said[close], coin[close], (coin[..., :2] - cells)[close]
    miss = (said[:, 1:3] * UNIT - offset).norm(dim=1)
    # The doubt is fitted to the miss without steering it, so hard coins are not given up on.
    doubt = (miss.detach() * torch.exp(-said[:, 4]) + said[:, 4]).mean()
    size = (said[:, 3] + RADIUS - coin[:, 2]).abs().mean()
    copper = binary_cross_entropy_with_logits(said[:, 5], coin[:, 3])
    upper = binary_cross_entropy_with_logits(said[:, 6], coin[:, 4])
    return torch.stack([found, miss.mean(), size, doubt, copper, upper, stray])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--steps", type=int, default=40_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    crops = Crops(options.scenes, options.seed)
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, total_steps=options.steps, pct_start=0.05, anneal_strategy="linear"
    )
    weights = torch.tensor([1.5, 1, 0.7, 0.15, 0.4, 0.3, 4])
    recent = torch.zeros(len(weights))
    for step in range(1, options.steps + 1):
        inputs, coins, litter = crops.batch()
        with torch.autocast("cpu", torch.bfloat16):
            features = model[:-1](inputs)
        parts = losses(model[-1](features.float()), coins, litter)
        optimiser.zero_grad()
        (parts @ weights).backward()
        optimiser.step()
        pace.step()
        recent += parts.detach() / 500
        if step % 500 == 0:
            print(step, f"{time.process_time():.0f} s", recent.numpy().round(3), flush=True)
            recent.zero_()

    torch.save(model.state_dict(), options.scenes.with_suffix(".pt"))
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, 7, CROP, CROP),),
        options.model,
        input_names=["levels"],
        dynamic_axes={"levels": {2: "rows", 3: "columns"}},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
