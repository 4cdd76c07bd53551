"""The paper (Juraska et al. 2018), but for its network, which is `neural`.

Start with `method`, which puts the parts together. In the paper's order they are `domain/` and
`aligner/` (§3.3), `delex/` (§4.1), `prepare/` (§4.2, §4.3), `ensemble` (§3.2) and
`reranker` (§3.4).
"""
