from datetime import UTC, datetime

import pytest

from deskhand import Desk, SetupError
from deskhand.config import Settings, check, read_settings
from deskhand.config.hours import next_opening


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('nmae = "Acme"', "'nmae' is not a known key. Did you mean 'name'?"),
        ("[triage]\nprecison = 0.9", "'triage.precison' is not a known key. Did you mean 'precision'?"),
        ('[staff]\nname = "Acme"', "'name' belongs at the top"),
        ("precision = 0.9", "'precision' belongs under 'triage'"),
        (
            '[topics.a]\npriority = "urgnet"',
            "topics.a.priority: 'urgnet' is not allowed. Did you mean 'urgent'?",
        ),
        ('[topics.a]\nteam = "suport"', "Did you mean 'support'?"),
        ('[staff]\ntimezone = "Europe/Pariss"', "Did you mean 'Europe/Paris'?"),
        ('[staff]\nhours = { mon = "9 to 5" }', "Write it as 09:00-17:00"),
        ("[triage]\nprecision = 90", "triage.precision: Input should be less than 1"),
        ('[phrases.chat]\ngreting = "Hi"', "Did you mean 'chat.greeting'?"),
        ('[phrases.chat]\nintroduction = "{nme}"', "Did you mean 'name'?"),
        ("name = Acme", "line 1"),
    ],
)
def test_a_mistake_names_the_key_and_the_nearest_valid_one(tmp_path, toml, message):
    (tmp_path / "desk.toml").write_text(toml)
    with pytest.raises(SetupError) as raised:
        Desk.open(tmp_path)
    assert message in str(raised.value)


def test_the_environment_beats_dotenv_which_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / "desk.toml").write_text('database_url = "sqlite:///file.db"', encoding="utf-8-sig")
    assert read_settings(tmp_path).database_url == "sqlite:///file.db"
    (tmp_path / ".env").write_text("DESKHAND_DATABASE_URL=sqlite:///dotenv.db")
    assert read_settings(tmp_path).database_url == "sqlite:///dotenv.db"
    monkeypatch.setenv("DESKHAND_DATABASE_URL", "sqlite:///environment.db")
    assert read_settings(tmp_path).database_url == "sqlite:///environment.db"


def test_a_fault_in_tools_py_names_its_line(tmp_path):
    (tmp_path / "desk.toml").touch()
    (tmp_path / "tools.py").write_text("import os\nos.nothing\n")
    with pytest.raises(SetupError, match=r"tools\.py, line 2: AttributeError"):
        Desk.open(tmp_path)


def march(day, hour):
    return datetime(2027, 3, day, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("hours", "now", "opens"),
    [
        ({}, march(7, 3), None),
        ({"mon-fri": "09:00-12:00, 13:00-17:00"}, march(3, 12), march(3, 13)),
        ({"Monday-Friday": "9:00-17:00"}, march(5, 17), march(8, 9)),
        ({"fri": "22:00-06:00"}, march(6, 3), None),
        ({"sat-mon": "10:00-11:00"}, march(7, 12), march(8, 10)),
    ],
)
def test_the_next_opening(hours, now, opens):
    assert next_opening(hours, [], now) == opens


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"stripe": {"key_env": "sk_test_pasted"}}, "not the key itself"),
        ({"webhooks": {"url": "https://example.com"}}, "[[webhooks]]"),
        ({"mail": {"sender": "help.example.com"}}, "an e-mail address"),
    ],
)
def test_a_slip_in_a_connectors_settings_is_explained_without_its_secret(settings, advice):
    with pytest.raises(SetupError) as refusal:
        check(Settings, settings, "desk.toml")
    assert advice in str(refusal.value) and "pasted" not in str(refusal.value)
