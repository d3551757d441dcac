import shutil
from base64 import b64encode

import pytest

from readladder.core.errors import BadInput, Unavailable
from readladder.core.settings import ClassifierSettings
from readladder.crawler.fetch.client import Access
from readladder.crawler.fetch.replies import Failure
from readladder.ranker.models.features.download import fetch_pipeline
from tests.support.fetching import get, session_with
from tests.support.services.proxy import proxy, throwaway_certificate

NAMES, ACCESS = {"school.test": ["127.0.0.1"]}, Access(named=["school.test"])


@pytest.fixture
def secure(serve, tmp_path):
    tls, certificate = throwaway_certificate(tmp_path, "school.test")
    return serve({"/a": "text"}, tls=tls), str(certificate)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_schools_authority_is_trusted(secure, monkeypatch, variable):
    site, certificate = secure
    monkeypatch.setenv(variable, certificate)
    with session_with(NAMES, access=ACCESS) as session:
        assert get(session, f"https://school.test:{site.port}/a").body == b"text"


def test_a_folder_of_authorities_is_loaded_at_once(secure, monkeypatch, tmp_path):
    site, certificate = secure
    (tmp_path / "trusted").mkdir()
    shutil.copy(certificate, tmp_path / "trusted" / "0badcafe.0")  # not the hash that OpenSSL seeks
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "trusted"))
    with session_with(NAMES, access=ACCESS) as session:
        assert get(session, f"https://school.test:{site.port}/a").body == b"text"


def test_an_unknown_authority_is_not_and_the_cure_is_named(secure):
    site, _ = secure
    with session_with(NAMES, access=ACCESS) as session, pytest.raises(Failure, match="SSL_CERT"):
        get(session, f"https://school.test:{site.port}/a")
    assert site.log == []


def test_a_certificate_must_be_for_the_name_not_the_address(secure, monkeypatch):
    site, certificate = secure
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    names, both = {**NAMES, "other.test": ["127.0.0.1"]}, ["school.test", "other.test"]
    with session_with(names, access=Access(named=both)) as session:
        get(session, f"https://school.test:{site.port}/a")
        with pytest.raises(Failure, match="certificate"):
            get(session, f"https://other.test:{site.port}/a")


def test_https_goes_through_the_proxy_which_alone_sees_its_password(secure, monkeypatch):
    site, certificate = secure
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    with proxy(site.port) as school:
        monkeypatch.setenv("HTTPS_PROXY", f"http://ann:secret@{school.address}")
        with session_with(access=ACCESS) as session:
            assert get(session, "https://school.test/a").body == b"text"
    assert school.log[0].startswith("CONNECT school.test:443")
    assert b64encode(b"ann:secret").decode() in school.log[0]
    assert not any("Proxy-Authorization" in asked.headers for asked in site.log)


def test_no_proxy_is_obeyed(serve, monkeypatch):
    site = serve({"/a": "text"})
    with proxy(site.port) as school:
        monkeypatch.setenv("HTTP_PROXY", school.address)
        monkeypatch.setenv("NO_PROXY", "school.test")
        with session_with(NAMES, access=ACCESS) as session:
            assert get(session, f"http://school.test:{site.port}/a").body == b"text"
    assert school.log == []


@pytest.mark.parametrize(
    ("variable", "value"),
    [("ALL_PROXY", "socks5://ann:secret@127.0.0.1:1"), ("SSL_CERT_FILE", "no-such-secret.pem")],
)
def test_a_variable_that_cannot_work_is_named_but_not_quoted(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(BadInput, match=variable) as raised, session_with():
        pass
    assert "secret" not in str(raised.value)


def test_a_pipeline_is_fetched_with_the_same_trust(serve, monkeypatch, tmp_path):
    pytest.importorskip("spacy")
    tls, certificate = throwaway_certificate(tmp_path, "school.test")
    with proxy(serve(tls=tls).port) as school:
        monkeypatch.setenv("HTTPS_PROXY", f"http://{school.address}")
        settings = ClassifierSettings(str(tmp_path), pipeline_url="https://school.test")
        with pytest.raises(Unavailable, match="certificate"):
            fetch_pipeline("en", settings)
        monkeypatch.setenv("CURL_CA_BUNDLE", str(certificate))
        with pytest.raises(Unavailable, match="answered 404"):
            fetch_pipeline("en", settings)
