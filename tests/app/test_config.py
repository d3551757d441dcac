from pathlib import Path

import pytest

from readladder.app.domain.config import default_config, load_settings
from readladder.app.domain.home import Home
from readladder.core.errors import BadInput
from readladder.core.settings import Settings

CONFIG = Path(__file__).parents[2] / "config.toml"


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "config.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "config.toml")


def test_config_toml_equals_the_code():
    assert CONFIG.read_text("utf-8") == default_config(), "run `readladder config > config.toml`"
    assert load_settings(CONFIG) == Settings()


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
        ("mac-roman", "\r"),
    ],
)
def test_it_loads_as_people_save_it(tmp_path, encoding, line_end):
    text = '\n[Crawl]\n\nPer-Concept = 3\ndelay = 2\ncontact = "Skolan på Öland"\n'
    crawl = load(tmp_path, text.replace("\n", line_end), encoding).crawl
    assert (crawl.per_concept, crawl.delay, crawl.contact) == (3, 2.0, "Skolan på Öland")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[crawl]\nper_concpet = 3", "per_concpet. The nearest is per_concept, under [crawl]"),
        ("[crawler]\ndelay = 3", "The nearest is delay, under [crawl]"),
        ("processes = 3", "The nearest is processes, under [workers]"),
        ("[crawl]\ndelay = 'slow'", "crawl.delay must be a number"),
        ("[crawl]\ndelay = nan", "crawl.delay must be a number"),
        ("[crawl]\nretries = true", "crawl.retries must be a whole number"),
        ("[crawl]\ndelay = -1", "crawl.delay must be at least 0"),
        ("[crawl]\ndelay = 1\nDelay = 2", "set twice"),
        ("[crawl]\nblocked_hosts = 'a.example'", "must be a list"),
        ("[index]\nbackend = 'lucene'", '"whoosh"'),
        ("[levels]\nnames = ['a', 'b', 'c']", "seven names"),
        ("[crawl]\n\ndelay = 0,5", "line 3"),
    ],
)
def test_a_fault_is_named(tmp_path, text, named):
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, text)
    assert named in str(refusal.value)
    assert "config.toml" in str(refusal.value)


def test_the_data_folders_own_file_is_the_default(data_folder):
    data_folder.mkdir()
    (data_folder / "config.toml").write_text("[workers]\nprocesses = 1")
    assert Home.find().settings.workers.processes == 1


def test_the_option_may_stand_before_the_command_or_after_it(cli, maths, tmp_path):
    config = tmp_path / "names.toml"
    config.write_text('[levels]\nnames = ["Ett", "Två", "Tre", "Fyra", "Fem", "Sex", "Sju"]')
    assert "Fyra" in cli("--config", config, "status", maths).out
    assert "Fyra" in cli("status", maths, f"--config={config}").out


def test_a_secret_is_not_shown(tmp_path):
    assert "hunter2" not in repr(load(tmp_path, "[web]\ntoken = 'hunter2-hunter2-hunter2'"))
