"""The results store, tables, figures and rich displays. It needs the notebooks extra.

Start with `store`, through which every notebook saves and loads its measurements.
"""

from .beam_tree import draw_beam_tree
from .comparison import by_profile, compare, formatted_with_gains, noting_unrun, template_scores
from .diagram import draw_encoder_decoder
from .displays import candidate_table, show_source
from .figures import COLOURS, plot_attention, save_figure, use_house_style
from .handout import hand_out
from .plans import draw_planning, draw_realising
from .playground import playground, stages
from .published import published
from .rating_form import rating_form
from .store import Results, data_hash
from .tables import formatted, save_table

__all__ = [
    "COLOURS",
    "Results",
    "by_profile",
    "candidate_table",
    "compare",
    "data_hash",
    "draw_beam_tree",
    "draw_encoder_decoder",
    "draw_planning",
    "draw_realising",
    "formatted",
    "formatted_with_gains",
    "hand_out",
    "noting_unrun",
    "playground",
    "plot_attention",
    "published",
    "rating_form",
    "save_figure",
    "save_table",
    "show_source",
    "stages",
    "template_scores",
    "use_house_style",
]
