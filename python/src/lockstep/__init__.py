"""Build, search and analyse Life patterns, count soups, and draw random numbers, on the CPU or a GPU.

>>> from lockstep import Pattern
>>> Pattern("acorn")[5206].population
633
"""

import importlib.metadata

from lockstep._analysis import Analysis, AshObject, RuleRange, Statistics, analyze
from lockstep._batches import advance_all, analyze_all
from lockstep._census import Census, census, object_name, soup
from lockstep._errors import UnavailableError
from lockstep._pattern import ORIENTATIONS, Cell, Match, Pattern
from lockstep._random import RandomStream, sobol
from lockstep._running import RunOptions
from lockstep._values import Box

__version__ = importlib.metadata.version("lockstep")

__all__ = [
    "ORIENTATIONS",
    "Analysis",
    "AshObject",
    "Box",
    "Cell",
    "Census",
    "Match",
    "Pattern",
    "RandomStream",
    "RuleRange",
    "RunOptions",
    "Statistics",
    "UnavailableError",
    "advance_all",
    "analyze",
    "analyze_all",
    "census",
    "object_name",
    "sobol",
    "soup",
]
