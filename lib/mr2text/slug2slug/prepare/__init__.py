"""Training data: denoising (§3.3), splitting and permutation (§4.2), and selection (§4.3)."""
