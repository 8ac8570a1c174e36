"""One scale for the local brain's findings: the chance of being right."""

import math

from deskhand.brains.local.sorter import Finding, Kind

# A logistic regression of "it was the right tool" on likeness. docs/benchmarks.md has the method.
_TOOL_SLOPE, _TOOL_EVEN = 5.6, 0.60


def chance_of(finding: Finding) -> float:
    """Articles' scores and topics' confidence are chances already."""
    guess = finding.guess
    match finding.kind:
        case Kind.TOOL if finding.pick:
            return tool_chance(finding.pick.likeness)
        case Kind.ARTICLE:
            return finding.passages[0].score
        case Kind.TOPIC | Kind.OFF_TOPIC | Kind.NOT_HANDLED if guess and guess.sure:
            return guess.confidence
    return float(not finding.noticed.rest)


def tool_chance(likeness: float) -> float:
    return 1 / (1 + math.exp(_TOOL_SLOPE * (_TOOL_EVEN - likeness)))
