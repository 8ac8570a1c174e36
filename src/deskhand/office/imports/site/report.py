"""What the import of a site did."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

_MOST_NAMED = 3


@dataclass
class SiteReport:
    dry_run: bool

    counts: Counter[str] = field(default_factory=Counter)
    """Of articles added, updated, unchanged and removed, and of those kept though they were not read."""

    notes: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What the owner should know, and the addresses that it is true of."""

    remarks: list[str] = field(default_factory=list)

    def details(self) -> list[str]:
        return [*(f"{what}: {_some(urls)}" for what, urls in self.notes.items()), *self.remarks]

    def __str__(self) -> str:
        shown = ["added", "updated", "unchanged", "removed", *(["kept"] if self.counts["kept"] else [])]
        counts = ", ".join(f"{self.counts[what]:,} {what}" for what in shown)
        ending = ["This was a dry run. Nothing was changed."] if self.dry_run else []
        return "\n".join([f"Articles: {counts}.", *self.details(), *ending])


def _some(urls: list[str]) -> str:
    more = f" and {len(urls) - _MOST_NAMED:,} more" if len(urls) > _MOST_NAMED else ""
    return ", ".join(urls[:_MOST_NAMED]) + more
