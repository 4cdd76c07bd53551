"""The results store, tables, figures and rich displays. It needs the notebooks extra."""

from .displays import candidate_table, show_source
from .figures import COLOURS, plot_attention, save_figure, use_house_style
from .published import published
from .store import Results, data_hash
from .tables import formatted, save_table

__all__ = [
    "COLOURS",
    "Results",
    "candidate_table",
    "data_hash",
    "formatted",
    "plot_attention",
    "published",
    "save_figure",
    "save_table",
    "show_source",
    "use_house_style",
]
