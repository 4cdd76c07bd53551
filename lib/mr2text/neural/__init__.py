"""The attentional encoder-decoder, its training and its search. It knows tokens, not MRs.

Start with `network`, then `training` and `search`.
"""

from .attention import Attention
from .batches import length_batches, pad
from .decoder import Decoder
from .encoders import LSTMEncoder, PoolingEncoder
from .network import EncoderDecoder
from .sampling import sample
from .search import Hypothesis, beam_search, length_penalty
from .settings import Architecture, Schedule
from .training import fit, learning_rate, new_network, training_step

__all__ = [
    "Architecture",
    "Attention",
    "Decoder",
    "EncoderDecoder",
    "Hypothesis",
    "LSTMEncoder",
    "PoolingEncoder",
    "Schedule",
    "beam_search",
    "fit",
    "learning_rate",
    "length_batches",
    "length_penalty",
    "new_network",
    "pad",
    "sample",
    "training_step",
]
