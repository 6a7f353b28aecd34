"""The seventh batch: 50 functions of the kinds that users profile. Model-labelled.

Written without reading or running the profiler. `text` holds parsers and string functions,
`numeric` holds numpy and arithmetic, `structures` holds graphs and textbook algorithms,
`application` holds everyday application code, and `accidents` holds 7 accidental quadratics.
"""

from . import accidents, application, numeric, structures, text

CASES = [
    *text.CASES,
    *numeric.CASES,
    *structures.CASES,
    *application.CASES,
    *accidents.CASES,
]
