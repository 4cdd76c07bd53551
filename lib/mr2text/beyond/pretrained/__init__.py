"""Pretrained language models as proposers: tuned, prompted, or behind a server.

Start with `model`. `lora` tunes, `writers` and `server` write drafts, and `judging/` judges them.
"""
