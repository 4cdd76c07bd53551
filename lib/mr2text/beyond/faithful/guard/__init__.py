"""A stricter reader than the aligner, for texts that we write ourselves.

The aligner must accept what people write, and is blind to anything that is no slot. Consensus
learns to please such a judge. The guard asks instead that every word has a reason to be there.
"""
