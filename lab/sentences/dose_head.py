"""The head that hears whether he tells of a dose. It learns after the network, and changes nothing in it."""

import random

import torch
from network import PADDING, WIDTH, Network, batches
from torch import Tensor, nn
from torch.nn import functional

# The last layers have kept little but how grave the words are.
LAYERS_READ = (0, 3, 6)
PIECE_WIDTH, PHRASE_WIDTH, SENTENCE_WIDTH = 120, 96, 32
INPUT_DROPOUT, DROPOUT = 0.2, 0.1
EPOCHS, LEARNING_RATE, WEIGHT_DECAY, WARM_UP_SHARE = 6, 1e-3, 0.05, 0.1
MISS_COST = 3.0
# Each sentence is learnt again, moved this far the way that hurts most. It helps with wordings that were never met.
NUDGE_LENGTH = 2.0


def features_of(states: list[Tensor]) -> Tensor:
    return torch.cat([states[layer] for layer in LAYERS_READ], -1)


class DoseHead(nn.Module):
    """Reads every run of three pieces and keeps the strongest signs, so that talk around a dose does not drown it."""

    def __init__(self) -> None:
        super().__init__()
        self.piece = nn.Linear(len(LAYERS_READ) * WIDTH, PIECE_WIDTH)
        # No convolution, since only products of matrices are shipped at a byte a weight.
        self.phrase = nn.Linear(3 * PIECE_WIDTH, PHRASE_WIDTH)
        self.sentence = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(PHRASE_WIDTH, SENTENCE_WIDTH), nn.GELU(), nn.Linear(SENTENCE_WIDTH, 1)
        )

    def forward(self, features: Tensor, is_real: Tensor) -> Tensor:
        """The log odds, one for each sentence."""
        if self.training:
            features = features * functional.dropout(torch.ones_like(features[:, :1]), INPUT_DROPOUT)
        pieces = functional.gelu(self.piece(features)) * is_real[..., None]
        edge = torch.zeros_like(pieces[:, :1])
        runs = [torch.cat([edge, pieces[:, :-1]], 1), pieces, torch.cat([pieces[:, 1:], edge], 1)]
        phrases = functional.relu(self.phrase(torch.cat(runs, -1))) * is_real[..., None]
        return self.sentence(phrases.amax(1))[:, 0]


def fit_dose_head(network: Network, encoded: list[list[int]], is_dose: list[bool], rng: random.Random) -> DoseHead:
    steps = []
    for group, ids in batches(encoded):
        is_real = (ids != PADDING).float()
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            features = features_of(network.states(network.embed(ids), is_real, max(LAYERS_READ))).bfloat16()
        steps.append((features, is_real, torch.tensor([is_dose[at] for at in group]).float()))
    head = DoseHead()
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, EPOCHS * len(steps), pct_start=WARM_UP_SHARE
    )

    def learn(features: Tensor, is_real: Tensor, truths: Tensor) -> float:
        with torch.autocast("cpu", torch.bfloat16):
            odds = head(features, is_real)
        loss = functional.binary_cross_entropy_with_logits(odds.float(), truths, pos_weight=torch.tensor(MISS_COST))
        loss.backward()
        return loss.item()

    for epoch in range(EPOCHS):
        rng.shuffle(steps)
        total = 0.0
        for features, is_real, truths in steps:
            probe = features.detach().requires_grad_()
            total += learn(probe, is_real, truths)
            assert probe.grad is not None
            worst = functional.normalize(probe.grad.float(), dim=(1, 2), eps=1e-20).bfloat16()
            learn(features + NUDGE_LENGTH * worst, is_real, truths)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        print(f"dose epoch {epoch + 1}: loss {total / len(steps):.3f}", flush=True)
    return head.eval()
