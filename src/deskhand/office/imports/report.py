"""What an import did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from deskhand.sheets import Header

_MOST_UNUSED = 12
_MOST_LINES = 5


@dataclass
class Report:
    kind: str
    dry_run: bool = False

    counts: Counter[str] = field(default_factory=Counter)
    """Of records added, updated, unchanged and removed."""

    columns: dict[str, str] = field(default_factory=dict)
    """The file's headings, each with our name for it, or with nothing if it was not used."""

    notes: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """What the owner should know, and the lines that it is true of."""

    def saw(self, header: Header) -> None:
        ours = {place: name for name, place in header.places.items()}
        for place, heading in enumerate(header.headings):
            if heading and not self.columns.get(heading):
                self.columns[heading] = ours.get(place, "")

    def note(self, what: str, line: int) -> None:
        self.notes[what].append(line)

    def __str__(self) -> str:
        used = [_as(heading, ours) for heading, ours in self.columns.items() if ours]
        unused = [heading for heading, ours in self.columns.items() if not ours]
        shown = ["added", "updated", "unchanged", *(["removed"] if self.counts["removed"] else [])]
        counts = ", ".join(f"{self.counts[what]:,} {what}" for what in shown)
        lines = [
            f"Columns used: {', '.join(used)}",
            f"Not used: {_some(unused, _MOST_UNUSED)}" if unused else "",
            f"{self.kind.capitalize()}: {counts}.",
            *(f"{what}: {_at(lines)}." for what, lines in self.notes.items()),
            "This was a dry run. Nothing was changed." if self.dry_run else "",
        ]
        return "\n".join(filter(None, lines))


def _as(heading: str, ours: str) -> str:
    return heading if heading.lower().replace(" ", "_") == ours else f"{heading} → {ours}"


def _at(lines: list[int]) -> str:
    numbers = _some([str(line) for line in sorted(lines)], _MOST_LINES)
    return f"{len(lines):,} ({'lines' if len(lines) > 1 else 'line'} {numbers})"


def _some(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
