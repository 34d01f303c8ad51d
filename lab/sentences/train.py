"""Trains the sentence model: `python lab/sentences/train.py DATA/text`, after `npm run build`."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from corpus import LABELS, ROOT, Example, group_of, real, written
from dose_corpus import dose_examples
from dose_head import DoseHead, fit_dose_head
from export import export
from huggingface_hub import hf_hub_download
from mishear import HAN, Mishearer, join
from network import Network, batches
from safetensors.torch import load_file
from sound_runs import SoundRuns
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from vocabulary import Vocabulary

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BASE_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
HEADS: dict[str, tuple[str, ...]] = {"trouble": LABELS}
LEARNING_RATE, NEW_PARTS_LEARNING_RATE, WARM_UP_SHARE = 1.2e-4, 1.5e-3, 0.05
RESUMED_RATE_SHARE = 0.6
SMOOTHING = 0.01
AVERAGE_DECAY, AVERAGE_EVERY_STEPS = 0.995, 4
# Each epoch has so many real lines at random and, once it has learnt something, so many that it finds most alarming.
RANDOM_REAL_COUNT, HARD_REAL_COUNT = 4000, 1500
# A real line that alarms it this much may well be a real emergency, in a drama.
SUSPECT_CHANCE = 0.95
BURIED_SHARE = 0.08


@torch.no_grad()
def chances(network: Network, encoded: list[list[int]]) -> Tensor:
    network.eval()
    result = torch.zeros(len(encoded), len(LABELS))
    for group, ids in batches(encoded):
        with torch.autocast("cpu", torch.bfloat16):
            result[group] = network(ids)["trouble"].float().softmax(-1)
    return result


def buried(examples: list[Example], rng: random.Random) -> Iterator[Example]:
    """A remark on something else, before or after, changes no label."""
    asides = [each.sentence for each in examples if each.labels == ("ordinary",) and len(each.sentence.encode()) < 45]
    by_script = {is_han: [each for each in asides if bool(HAN.search(each)) == is_han] for is_han in (True, False)}
    for each in examples:
        parts = [each.sentence]
        if rng.random() < BURIED_SHARE:
            parts.insert(rng.random() < 0.3, rng.choice(by_script[bool(HAN.search(each.sentence))]))
        yield Example(join(parts), each.labels)


def loss_of(scores: Tensor, examples: list[Example]) -> Tensor:
    is_allowed = torch.tensor([[label in each.labels for label in LABELS] for each in examples])
    logs = scores.float().log_softmax(-1)
    return -(logs.masked_fill(~is_allowed, -1e4).logsumexp(-1).mean() + SMOOTHING * logs.mean())


def train(
    network: Network, vocabulary: Vocabulary, own: list[Example], pool: list[Example], epochs: int, is_new: bool
) -> Network:
    rng = random.Random(len(own))
    mishear = Mishearer([each.sentence for each in own + pool], rng)
    new_parts = [*network.syllables.parameters(), *network.heads.parameters()]
    old_parts = [*network.layers.parameters(), *network.norm.parameters()]
    rates = (NEW_PARTS_LEARNING_RATE, LEARNING_RATE)
    optimiser = torch.optim.AdamW([{"params": new_parts}, {"params": old_parts}], fused=True)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY**AVERAGE_EVERY_STEPS))
    alarming = pool
    hard: list[Example] = []
    for epoch in range(epochs):
        started = time.monotonic()
        if epoch > 0 or not is_new:
            alarm = 1 - chances(average.module, vocabulary.encode([each.sentence for each in alarming]))[:, 0]
            ranked = [(alarming[at], alarm[at]) for at in alarm.argsort(descending=True).tolist()]
            alarming = [each for each, _ in ranked[: 4 * HARD_REAL_COUNT]]
            hard = [each for each, chance in ranked if chance < SUSPECT_CHANCE][:HARD_REAL_COUNT]
        examples = list(buried(own + hard + rng.sample(pool, RANDOM_REAL_COUNT), rng))
        rng.shuffle(examples)
        steps = batches(vocabulary.encode([mishear(each.sentence) for each in examples]))
        rng.shuffle(steps)
        network.train()
        total = 0.0
        for step, (group, ids) in enumerate(steps):
            progress = (epoch + step / len(steps)) / epochs
            for parts, rate in zip(optimiser.param_groups, rates, strict=True):
                parts["lr"] = (
                    rate * (1 if is_new else RESUMED_RATE_SHARE) * min(progress / WARM_UP_SHARE, 1 - 0.9 * progress)
                )
            with torch.autocast("cpu", torch.bfloat16):
                loss = loss_of(network(ids)["trouble"], [examples[at] for at in group])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            if step % AVERAGE_EVERY_STEPS == 0:
                average.update_parameters(network)
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(steps):.3f}, {time.monotonic() - started:.0f} s", flush=True)
    return average.module.eval()


def fit_runs(network: Network, vocabulary: Vocabulary, own: list[Example], pool: list[Example]) -> SoundRuns:
    mishear = Mishearer([each.sentence for each in own + pool], random.Random(2))
    examples = [*own, *pool, *(Example(mishear(each.sentence), each.labels) for each in own)]
    runs = SoundRuns(network.sounds())
    runs.fit(vocabulary.encode([each.sentence for each in examples]), [group_of(each.labels[0]) for each in examples])
    return runs


def fit_dose(network: Network, vocabulary: Vocabulary, pool: list[Example]) -> DoseHead:
    rng = random.Random(3)
    examples = dose_examples([each.sentence for each in pool], rng)
    encoded = vocabulary.encode([sentence for sentence, _ in examples])
    return fit_dose_head(network, encoded, [is_dose for _, is_dose in examples], rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text_folder", type=Path, help="holds the real sets that corpus.py names")
    parser.add_argument("--epochs", type=int, default=9, help="0 leaves the checkpoint's network as it is")
    parser.add_argument("--out", type=Path, default=ROOT / "models" / "weights" / "sentence.onnx")
    parser.add_argument("--checkpoint", type=Path, help="is written at the end, and gone on from if it is there")
    options = parser.parse_args()
    torch.manual_seed(1)

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(BASE, name, revision=BASE_REVISION))

    own, pool = written(), real(options.text_folder)
    is_new = not (options.checkpoint and options.checkpoint.exists())
    if is_new:
        vocabulary = Vocabulary(fetch("tokenizer.json"), [each.sentence for each in own + pool])
        network = Network(load_file(fetch("model.safetensors")), vocabulary, HEADS)
    else:
        network, vocabulary = torch.load(options.checkpoint, weights_only=False)
    print(f"{len(own)} written sentences, {len(pool)} real ones, {len(vocabulary.pieces)} pieces", flush=True)
    network = train(network, vocabulary, own, pool, options.epochs, is_new)
    if options.checkpoint:
        torch.save((network, vocabulary), options.checkpoint)
    runs = fit_runs(network, vocabulary, own, pool)
    export(network, runs, fit_dose(network, vocabulary, pool), vocabulary, options.out)


if __name__ == "__main__":
    main()
