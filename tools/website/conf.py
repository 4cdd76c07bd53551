"""`make site`: Sphinx's settings. The source folder is the project's root, as GitHub shows it."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

project = html_title = "mr2text"
extensions = [
    "myst_nb",
    "sphinx-mathjax-offline",
    "website.pages",
    "website.captions",
    "website.search",
]
root_doc = "README"
include_patterns = ["README.md", "docs/*.md", "notebooks/*.ipynb"]  # and what these link to
exclude_patterns = [".*", "build", "runs"]
source_suffix = dict.fromkeys([".md", ".ipynb", ".py", ".toml"], "myst-nb")

nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
smartquotes = False  # they would change the examples' texts, and turn "--" into a dash
highlight_language = "text"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_js_files = ["figures.js"]
html_copy_source = False
html_show_copyright = False
