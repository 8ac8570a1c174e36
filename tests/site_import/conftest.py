import pytest
from standins.website import ARTICLES, Website

from deskhand import InputError
from deskhand.knowledge.readers import read_articles
from deskhand.office.imports.site import Limits, import_site


class Importer:
    """Imports one site into one folder, and reads the files back as a desk does."""

    def __init__(self, site, folder):
        self.site, self.folder, self.waits = site, folder, []

    def __call__(self, path="", *, skip=(), prune=False, dry_run=False, **limits):
        options = {"skip": skip, "prune": prune, "dry_run": dry_run, "sleep": self.waits.append}
        address = path if "://" in path else self.site.url + path
        return str(import_site(self.folder, address, limits=Limits(**limits), **options))

    def refusal(self, path="", **options):
        with pytest.raises(InputError) as raised:
            self(path, **options)
        return str(raised.value)

    def snapshot(self):
        return {file: file.read_bytes() for file in self.folder.rglob("*") if file.is_file()}

    @property
    def paths(self):
        return set(self._articles())

    def file(self, path):
        return self.folder / self._articles()[path].source.path

    def title(self, path):
        return self._articles()[path].source.title

    def text(self, path):
        blocks = (block for section in self._articles()[path].sections for block in section.blocks)
        return " ".join(" ".join(blocks).split())

    def _articles(self):
        files = self.folder.rglob("*.md")
        read = (read_articles(file, file.relative_to(self.folder).as_posix())[0] for file in files)
        return {each.source.url.removeprefix(self.site.url): each for each in read if each.source.url}


@pytest.fixture
def site():
    with Website() as website:
        website.publish(ARTICLES)
        yield website


@pytest.fixture
def elsewhere():
    """Another host, since it has another port."""
    with Website() as website:
        website.publish(ARTICLES)
        yield website


@pytest.fixture
def load(site, tmp_path):
    return Importer(site, tmp_path / "knowledge")
