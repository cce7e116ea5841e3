"""The training loop."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.examples import UNLABELLED, Examples

_BATCH = 96
_MATRIX_RATE = 0.012
_OTHER_RATE = 0.004
_MOMENTUM = 0.9
_DECAY = 0.03
_SMOOTHING = 0.002
_WARM_UP = 60


def fit(
    network: nn.Module, examples: Examples, heads: Sequence[int], steps: int, turn: bool, checkpoint: Path
) -> None:
    """With `turn`, examples are also shown upside down. Goes on from `checkpoint` if that exists.

    Inner layers step along the orthogonalised momentum (Muon), and the rest by Adam.
    """
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    matrices = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    others = [weights for weights in network.parameters() if not any(weights is inner for inner in matrices)]
    momenta = [torch.zeros_like(weights) for weights in matrices]
    adam = torch.optim.AdamW(others, weight_decay=0.01)
    rounds = steps * _BATCH // len(examples.labels) + 1
    order = torch.cat([torch.randperm(len(examples.labels)) for _ in range(rounds)]).numpy()
    recent = np.zeros(len(heads))
    first = 0
    if checkpoint.exists():
        first, learnt, adam_state, momenta, random_state = torch.load(checkpoint)
        network.load_state_dict(learnt)
        adam.load_state_dict(adam_state)
        torch.set_rng_state(random_state)
    for step in range(first, steps):
        chosen = order[step * _BATCH : (step + 1) * _BATCH]
        crops = _varied(torch.from_numpy(examples.crops[chosen]), turn)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(crops).float().split(list(heads), dim=1)
        losses = [
            nn.functional.cross_entropy(head, labels, ignore_index=UNLABELLED, label_smoothing=_SMOOTHING)
            for head, labels in zip(logits, torch.from_numpy(examples.labels[chosen]).T, strict=True)
        ]
        network.zero_grad()
        torch.stack(losses).sum().backward()  # type: ignore[no-untyped-call]
        pace = min((step + 1) / _WARM_UP, 1 - step / steps)
        adam.param_groups[0]["lr"] = _OTHER_RATE * pace
        adam.step()
        for weights, momentum in zip(matrices, momenta, strict=True):
            _orthogonal_step(weights, momentum, _MATRIX_RATE * pace)
        recent += [loss.item() for loss in losses]
        if step % 250 == 249:
            print(f"step {step + 1} of {steps}: losses {np.round(recent / 250, 3)}", flush=True)
            recent[:] = 0
            state = (step + 1, network.state_dict(), adam.state_dict(), momenta, torch.get_rng_state())
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def _varied(crops: Tensor, turn: bool) -> Tensor:
    """Each example is seen several times, but never twice alike."""
    count, height, width = crops.shape[:3]
    if turn:
        crops[: count // 2] = crops[: count // 2].flip(1, 2)
    reach = 1 if turn else 2
    x, y = torch.randint(-reach, reach + 1, (2,)).tolist()
    crops = crops[:, (torch.arange(height) + y).clamp(0, height - 1)][
        :, :, (torch.arange(width) + x).clamp(0, width - 1)
    ]
    mixing = torch.eye(3) * (1 + 0.12 * torch.randn(count, 1, 1)) + 0.04 * torch.randn(count, 3, 3)
    paper = 200 + 5 * torch.randn(count, 1, 1) + 3 * torch.randn(count, 1, 3)
    pixels = torch.baddbmm(paper, crops.reshape(count, -1, 3).float() - 200, mixing)
    return pixels.reshape(count, height, width, 3).permute(0, 3, 1, 2)


@torch.no_grad()
def _orthogonal_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    assert weights.grad is not None
    momentum.mul_(_MOMENTUM).add_(weights.grad)
    direction = (weights.grad + _MOMENTUM * momentum).reshape(len(weights), -1)
    direction = (direction / (direction.norm() + 1e-9)).bfloat16()
    for _ in range(4):  # Newton–Schulz iteration, with Keller Jordan's coefficients.
        gram = direction @ direction.T
        direction = 3.4445 * direction + (2.0315 * gram @ gram - 4.775 * gram) @ direction
    weights.mul_(1 - rate * _DECAY).sub_(direction.reshape(weights.shape), alpha=rate)
