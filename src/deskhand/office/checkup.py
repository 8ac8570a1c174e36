"""Checks a desk's set-up, and says what to mend."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Literal

from deskhand.brains.local.sorter import Sorter
from deskhand.config.channels import EMAIL
from deskhand.config.mail import ImapSettings
from deskhand.config.settings import topic_key
from deskhand.connectors.connector import Caution
from deskhand.connectors.mail.smtp import Smtp
from deskhand.core import modes
from deskhand.core.guarding import Place
from deskhand.core.results import Stop, Unavailable
from deskhand.desk import Desk
from deskhand.errors import StorageError, nearest
from deskhand.folder import Folder
from deskhand.guards.lineup import SECRETS
from deskhand.knowledge.classifier import NONE
from deskhand.knowledge.embedding import Grasp
from deskhand.knowledge.examples import load_examples
from deskhand.knowledge.library import Library
from deskhand.language import Languages
from deskhand.office import accounts, jobs
from deskhand.office.rehearsal import read_scripts, script_files
from deskhand.office.remark import Remark
from deskhand.office.samples import Samples
from deskhand.skills.restaurant import menu
from deskhand.skills.restaurant.point_of_sale import PointOfSale
from deskhand.skills.restaurant.steps import OrderSteps
from deskhand.skills.shop.service import Shop

_FEW_EXAMPLES = 5


async def check_up(desk: Desk, folder: Folder) -> AsyncIterator[Remark]:
    await desk.prepare()
    for remark in _at_home(desk, await desk.engine.sorter(), folder):
        yield remark
    for name in desk.wiring.settings.mcp:
        fault = desk.engine.toolbox.servers.faults.get(name)
        yield (
            Remark("problem", "mcp", f"{name}: {fault}") if fault else Remark("ok", "mcp", f"{name} answers")
        )
    for connector in desk.engine.connectors:
        try:
            found = await connector.check(desk.wiring)
            yield Remark("warning" if isinstance(found, Caution) else "ok", connector.name, found)
        except Stop as fault:
            yield Remark("problem", connector.name, desk.wiring.say(fault.say))
        except TimeoutError:
            yield Remark("problem", connector.name, "It did not answer in time.")
    if desk.engine.brains.means:
        from deskhand.office.model_checkup import check_models

        async for remark in check_models(desk.engine.brains.means):
            yield remark


def _at_home(desk: Desk, sorter: Sorter, folder: Folder) -> Iterator[Remark]:
    yield from _settings(desk)
    yield from _database(desk)
    yield from _knowledge(sorter, desk.wiring.languages)
    yield from _secrets_in_articles(desk, sorter)
    yield from _topics(sorter, folder)
    yield from _tools(desk)
    yield from _guards(desk)
    yield from _mail(desk)
    if imap := desk.wiring.settings.mail.imap:
        yield from _mailbox(desk, imap)
    yield from jobs.troubles(desk.wiring)
    yield from _accounts(desk)
    if "shop" in desk.wiring.settings.skills:
        yield from _shop(desk)
    yield from _restaurant(desk) if "restaurant" in desk.wiring.settings.skills else _idle_plugs(desk)
    Samples.read(folder.samples).read_menu(desk.wiring)
    conversations = sum(len(read_scripts(file)) for file in script_files(folder.tests))
    yield Remark("ok", "tests", f"{conversations} conversations")


def _settings(desk: Desk) -> Iterator[Remark]:
    settings = desk.wiring.settings
    staff = f"teams: {', '.join(settings.teams)}" if settings.staff.enabled else "no staff"
    spoken = f"languages: {', '.join(desk.wiring.languages.codes)}"
    yield Remark("ok", "settings", f"{settings.name or 'unnamed desk'}; {staff}; {spoken}")
    if settings.chosen_brain == "local" and any(each.model for each in settings.agents.values()):
        yield Remark("warning", "settings", "An agent's own model is used only if the desk has a model too.")
    if not settings.staff.enabled and not settings.contact:
        yield Remark(
            "warning", "settings", "Set `contact` in desk.toml: without it, customers cannot reach a person."
        )


def _database(desk: Desk) -> Iterator[Remark]:
    database = desk.wiring.database
    with database.writing() as db:
        damage, place = database.backend.damage(db), database.backend.place
    yield Remark("problem", "database", f"{place}: {damage}") if damage else Remark("ok", "database", place)
    if database.redis:
        try:
            database.redis.ping()
            yield Remark("ok", "redis", "answers")
        except StorageError as error:
            yield Remark("problem", "redis", str(error))


def _knowledge(sorter: Sorter, languages: Languages) -> Iterator[Remark]:
    model = sorter.settings.knowledge.embedding_model
    if sorter.embedder.knows_meaning:
        yield Remark("ok", "model", model)
    else:
        yield Remark("warning", "model", "None loaded, so messages are matched by their words alone.")
    if not isinstance(sorter.articles, Library):
        return
    if len(sorter.articles):
        yield Remark("ok", "articles", f"{len(sorter.articles)} read")
        yield from _other_languages(sorter.articles, sorter, languages)
    else:
        yield Remark("warning", "articles", "There are none. Copy your help articles into knowledge/.")
    for path, cause in sorter.articles.skipped.items():
        yield Remark("warning", "articles", f"{path} was skipped: {cause}")


def _other_languages(library: Library, sorter: Sorter, languages: Languages) -> Iterator[Remark]:
    foreign = [code for code in library.counts if sorter.embedder.grasp(languages[code]) is Grasp.FOREIGN]
    if foreign:
        advice = "A multilingual knowledge.embedding_model would find them more often."
        yield Remark("ok", "articles", f"Some are in {', '.join(foreign)}. {advice}")


def _secrets_in_articles(desk: Desk, sorter: Sorter) -> Iterator[Remark]:
    """The café's wifi password is for telling, and the guard cannot know that."""
    guard, library = next(each for each in desk.wiring.guards.all if each.name == SECRETS), sorter.articles
    if isinstance(library, Library) and guard.measure(Place.REPLIES) != "off":
        for source in library.sources:
            if any(guard.spots(part.text, Place.REPLIES) for part in library.contents(source)):
                advice = "which replies will hide. If it is public, list it in guards.secrets.allow."
                yield Remark("warning", "articles", f"{source.path} has what looks like a secret, {advice}")


def _topics(sorter: Sorter, folder: Folder) -> Iterator[Remark]:
    counts = Counter(
        each.topic for each in load_examples(folder.examples if folder.examples.exists() else ())
    )
    keys = {topic_key(topic) for topic in counts}
    for topic in sorter.settings.topics.keys() - keys:
        hint = f" {nearest(topic, keys)}" if keys else ""
        yield Remark("warning", "topics", f"'{topic}' is in desk.toml but has no examples.{hint}")
    tables = {f"agents.{name}": own.topics for name, own in sorter.settings.agents.items()}
    tables |= {f"phases.{name}": own.topics for name, own in sorter.settings.phases.items()}
    for table, topics in tables.items():
        for topic in set(map(topic_key, topics)) - keys:
            yield Remark("warning", "topics", f"{table}: no example has '{topic}'. {nearest(topic, keys)}")
    if not counts:
        yield Remark("ok", "topics", "no examples, so nothing is routed by topic")
        return
    classifier = sorter.topics
    sure = f"sure from confidence {classifier.threshold:.2f}, which {classifier.coverage:.0%} of them reach"
    yield Remark("ok", "topics", f"{len(counts)} from {counts.total()} examples; {sure}")
    if thin := [topic for topic, count in counts.items() if count < _FEW_EXAMPLES and topic != NONE]:
        yield Remark(
            "warning", "topics", f"Fewer than {_FEW_EXAMPLES} examples each: {', '.join(thin[:10])}."
        )


def _tools(desk: Desk) -> Iterator[Remark]:
    built_in = desk.wiring.language.tables["examples"]
    for agent in desk.wiring.agents.values():
        yield Remark("ok", "tools", f"{agent.name}: {', '.join(agent.tools) or 'none'}")
    for name, tool in desk.wiring.tools.items():
        if not (tool.examples or tool.recognises or name in built_in):
            yield Remark(
                "warning", "tools", f"{name} has no examples, so the local brain will seldom pick it."
            )


def _guards(desk: Desk) -> Iterator[Remark]:
    working = [guard.name for guard in desk.wiring.guards.all if set(guard.measures.values()) - {"off"}]
    yield Remark("ok", "guards", ", ".join(working))


def _mail(desk: Desk) -> Iterator[Remark]:
    mailer, host = desk.wiring.mailer, desk.wiring.settings.mail.host
    if isinstance(mailer, Smtp):
        try:
            with mailer.connected():
                pass
        except Unavailable as error:
            yield Remark("problem", "mail", desk.wiring.say(error.say))
        else:
            yield Remark("ok", "mail", f"{host} answers")
    elif any(tool.verified or tool.needs_yes for tool in desk.wiring.tools.values()):
        yield Remark(
            "warning", "mail", "There is no [mail] server, so codes and receipts only reach outbox/."
        )
    elif desk.wiring.settings.staff.enabled:
        yield Remark("warning", "mail", "There is no [mail] server, so replies miss customers who have left.")


def _mailbox(desk: Desk, imap: ImapSettings) -> Iterator[Remark]:
    from deskhand.connectors.mail.imap import Imap

    wiring, mailbox = desk.wiring, Imap(desk.wiring.settings, imap, desk.engine.secrets)
    with wiring.database.reading() as db:
        mode = modes.of(db, wiring.settings, EMAIL)
    try:
        with mailbox.opened() as folder:
            yield Remark(
                "ok", "mailbox", f"{mailbox.name}: {folder.count:,} messages; the channel is set to {mode}"
            )
    except Unavailable as error:
        yield Remark("problem", "mailbox", wiring.say(error.say))


def _accounts(desk: Desk) -> Iterator[Remark]:
    with desk.wiring.database.reading() as db:
        count = accounts.count(db)
    if count:
        yield Remark("ok", "accounts", f"{count} can sign in to the console")
    else:
        level: Literal["ok", "warning"] = "warning" if desk.wiring.settings.staff.enabled else "ok"
        yield Remark(level, "accounts", "Nobody can sign in to the console yet: deskhand staff add DIR NAME")


def _shop(desk: Desk) -> Iterator[Remark]:
    rules = desk.wiring.settings.refunds
    which = "every refund" if rules.approve_above is None else f"refunds above {rules.approve_above}"
    payer = "the gateway pays" if desk.wiring.services[Shop].payments else "staff pay"
    yield Remark("ok", "refunds", f"within {rules.window_days} days; staff approve {which}; {payer}")
    if rules.return_first and not rules.return_instructions:
        yield Remark(
            "warning", "refunds", "Set refunds.return_instructions, or staff must tell each customer."
        )


def _restaurant(desk: Desk) -> Iterator[Remark]:
    with desk.wiring.database.reading() as db:
        card = menu.load(db)
    if card.items:
        options = f"{len(card.entries) - len(card.items):,} options in {len(card.groups):,} groups"
        yield Remark("ok", "menu", f"{len(card.items):,} items; {options}")
    else:
        yield Remark("warning", "menu", "There is none. Import it with: deskhand import DIR menu FILE")


def _idle_plugs(desk: Desk) -> Iterator[Remark]:
    services = desk.wiring.services
    defined = {
        "point_of_sale": services[PointOfSale] is not None,
        "order_steps": type(services[OrderSteps]) is not OrderSteps,
    }
    for name in filter(defined.get, defined):
        yield Remark("warning", "tools", f'{name} is not used, since skills does not have "restaurant".')
