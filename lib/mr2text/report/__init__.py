"""The results store, tables, figures and rich displays. It needs the notebooks extra."""

from .comparison import by_profile, compare, formatted_with_gains
from .diagram import draw_encoder_decoder
from .displays import candidate_table, show_source
from .figures import COLOURS, plot_attention, save_figure, use_house_style
from .published import published
from .store import Results, data_hash
from .tables import formatted, save_table

__all__ = [
    "COLOURS",
    "Results",
    "by_profile",
    "candidate_table",
    "compare",
    "data_hash",
    "draw_encoder_decoder",
    "formatted",
    "formatted_with_gains",
    "plot_attention",
    "published",
    "save_figure",
    "save_table",
    "show_source",
    "use_house_style",
]
