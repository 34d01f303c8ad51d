"""The lower layers of the multilingual MiniLM, with a head for each question that is asked of a sentence."""

import torch
from mishear import HAN, sound_of
from torch import Tensor, nn
from torch.nn import functional
from vocabulary import END, Vocabulary

LAYER_COUNT = 9
WIDTH, INNER_WIDTH, ATTENTION_HEADS = 384, 1536, 12
MAX_TOKENS = 96
MAX_SYLLABLES_A_PIECE = 4
DROPOUT = 0.1
PADDING = 1
BATCH_SIZE = 64


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], prefix: str) -> None:
        super().__init__()

        def taken(module: nn.Module, *names: str) -> nn.Module:
            module.load_state_dict(
                {part: torch.cat([base[f"{prefix}{name}.{part}"] for name in names]) for part in ("weight", "bias")}
            )
            return module

        self.attend = taken(nn.Linear(WIDTH, 3 * WIDTH), *(f"attention.self.{x}" for x in ("query", "key", "value")))
        self.mix = taken(nn.Linear(WIDTH, WIDTH), "attention.output.dense")
        self.mix_norm = taken(nn.LayerNorm(WIDTH, 1e-12), "attention.output.LayerNorm")
        self.widen = taken(nn.Linear(WIDTH, INNER_WIDTH), "intermediate.dense")
        self.narrow = taken(nn.Linear(INNER_WIDTH, WIDTH), "output.dense")
        self.norm = taken(nn.LayerNorm(WIDTH, 1e-12), "output.LayerNorm")

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        head_width = WIDTH // ATTENTION_HEADS
        shaped = self.attend(states).reshape(states.shape[0], -1, 3, ATTENTION_HEADS, head_width)
        query, key, value = shaped.permute(2, 0, 3, 1, 4).unbind()
        weights = torch.softmax(query @ key.transpose(2, 3) / head_width**0.5 + bias, -1)
        states = self.mix_norm(states + self.mix((weights @ value).transpose(1, 2).reshape(states.shape)))
        return self.norm(states + self.narrow(functional.gelu(self.widen(states))))


class Network(nn.Module):
    """The pieces' vectors stay as they were, so that words which training never met keep their place among the rest.

    A Chinese piece also gets a learnt vector for each of its syllables, which a wrong homophone shares with the right
    character.
    """

    def __init__(self, base: dict[str, Tensor], vocabulary: Vocabulary, heads: dict[str, tuple[str, ...]]) -> None:
        super().__init__()
        self.labels = heads
        self.register_buffer("pieces", base["embeddings.word_embeddings.weight"][vocabulary.base_ids])
        kinds = base["embeddings.token_type_embeddings.weight"]
        self.register_buffer("places", base["embeddings.position_embeddings.weight"][:MAX_TOKENS] + kinds[0])
        numbers: dict[str, int] = {}
        spelt = [
            [numbers.setdefault(sound_of(each), len(numbers) + 1) for each in HAN.findall(piece)]
            for piece, _ in vocabulary.pieces
        ]
        self.register_buffer("spelt", torch.tensor([(row + [0] * 4)[:MAX_SYLLABLES_A_PIECE] for row in spelt]))
        self.syllables = nn.Embedding.from_pretrained(torch.zeros(len(numbers) + 1, WIDTH), False, padding_idx=0)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.norm.load_state_dict({part: base[f"embeddings.LayerNorm.{part}"] for part in ("weight", "bias")})
        self.layers = nn.ModuleList(Layer(base, f"encoder.layer.{index}.") for index in range(LAYER_COUNT))
        self.heads = nn.ModuleDict({name: nn.Linear(2 * WIDTH, len(labels)) for name, labels in heads.items()})

    def embed(self, ids: Tensor) -> Tensor:
        return self.pieces[ids] + self.syllables(self.spelt[ids]).sum(-2)

    def sounds(self) -> Tensor:
        """Each piece's syllables or, for one in Latin letters, a number of its own."""
        sounds = self.spelt.clone()
        is_silent = sounds[:, 0] == 0
        sounds[is_silent, 0] = len(self.syllables.weight) + torch.arange(len(sounds))[is_silent]
        return sounds

    def states(self, vectors: Tensor, is_real: Tensor, depth: int = LAYER_COUNT) -> list[Tensor]:
        """What goes into the first layer, then what comes out of each."""
        states = [functional.dropout(self.norm(vectors + self.places[: vectors.shape[1]]), DROPOUT, self.training)]
        bias = (is_real[:, None, None, :] - 1) * 1e4
        for layer in self.layers[:depth]:
            states.append(layer(states[-1], bias))
        return states

    def read(self, states: Tensor, is_real: Tensor) -> dict[str, Tensor]:
        mean = (states * is_real[..., None]).sum(1) / is_real.sum(1, keepdim=True)
        # One word in a long ramble can be all that matters, and a mean would drown it.
        vector = torch.cat([mean, (states + (is_real[..., None] - 1) * 1e4).amax(1)], -1)
        return {name: head(vector) for name, head in self.heads.items()}

    def forward(self, ids: Tensor) -> dict[str, Tensor]:
        is_real = (ids != PADDING).float()
        return self.read(self.states(self.embed(ids), is_real)[-1], is_real)


def batches(encoded: list[list[int]]) -> list[tuple[list[int], Tensor]]:
    """Sentences of one length go together, so that no work is spent on padding."""
    order = sorted(range(len(encoded)), key=lambda index: len(encoded[index]))
    groups = [order[start : start + BATCH_SIZE] for start in range(0, len(order), BATCH_SIZE)]
    rows = [torch.tensor([*ids[:-1][: MAX_TOKENS - 1], END]) for ids in encoded]
    return [(group, nn.utils.rnn.pad_sequence([rows[at] for at in group], True, PADDING)) for group in groups]
