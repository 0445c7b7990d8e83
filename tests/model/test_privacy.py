"""The sentence stays on this machine. No test here can reach past loopback, even if the guard were broken."""

import socket

import pytest
from support.ollama import MODEL, FakeOllama, Raw

from dapraia.errors import ModelError
from dapraia.readers.model import ask
from dapraia.readers.model_address import parse_address
from dapraia.readers.model_server import choose_target

TEXT = "kite com vento até 25 nós"
STUB = {"name": "mine:latest", "remote_host": "https://cloud.invalid:443", "remote_model": "gemma4:31b"}


@pytest.fixture
def server(monkeypatch):
    with FakeOllama([MODEL, STUB]).install(monkeypatch) as fake:
        yield fake.answer([])


@pytest.fixture(autouse=True)
def looked_up(monkeypatch, server):
    """The hosts that were looked up. Every name and address leads to loopback, and to no port but the fake's."""
    hosts = []

    def to_loopback(host, port, *_, **__):
        hosts.append((host, port))
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", ("127.0.0.1", server.port))]

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    return hosts


def refusal(**options):
    with pytest.raises(ModelError, match="--allow-remote-model") as caught:
        ask(TEXT, **options)
    return caught.value.kind


@pytest.mark.parametrize(
    "host",
    [
        "ollama.invalid",
        "192.0.2.1:11434",
        "http://[2001:db8::1]:11434",
        "[::ffff:192.0.2.1]:11434",
        "127.0.0.1.ollama.invalid",
        "localhost.ollama.invalid",
        "http://127.0.0.1@ollama.invalid",
        "http://localhost:11434@ollama.invalid",
    ],
)
def test_a_remote_host_is_not_even_looked_up(host, looked_up, monkeypatch):
    assert refusal(host=host) == "remote_host"
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert refusal() == "remote_host"
    assert not looked_up


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "127.8.9.1", "::1", "[::ffff:127.0.0.1]:1", "0.0.0.0"])
def test_the_spellings_of_this_machine(host):
    assert parse_address(host).is_local


@pytest.mark.parametrize("model", ["gemma4:cloud", "gemma4:31b-cloud", "Gemma4:31B-CLOUD", " glm:latest:cloud "])
def test_a_cloud_name_is_refused_before_any_contact(server, model):
    assert refusal(model=model) == "cloud_model"
    assert not server.requests


@pytest.mark.parametrize("model", ["mine", "MINE:latest", "library/mine"])
def test_a_stub_for_a_remote_model_is_refused_by_any_spelling(server, model):
    server.aliases["library/mine"] = "mine:latest"
    assert refusal(model=model) == "cloud_model"
    assert not server.chats


def test_a_name_that_only_mentions_clouds_is_local(server):
    server.models.append({"name": "cloud-reader:cloudy"})
    assert ask(TEXT, model="cloud-reader:cloudy").proposals == []


@pytest.mark.parametrize("options", [{"host": "ollama.invalid"}, {"model": "gemma4:31b-cloud"}, {"model": "mine"}])
def test_the_flag_or_the_setting_allows_it(server, home, options):
    ask(TEXT, allow_remote=True, **options)
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("allow_remote_model = true", encoding="utf-8")
    ask(TEXT, **options)
    refusal(allow_remote=False, **options)
    assert len(server.chats) == 2


def test_proxies_are_ignored(server, looked_up, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, "http://proxy.invalid:3128")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    ask(TEXT)
    assert set(looked_up) == {("127.0.0.1", server.port)}


@pytest.mark.parametrize(("path", "kind"), [("/api/tags", "not_ollama"), ("/api/chat", "redirected")])
def test_redirects_are_not_followed(server, looked_up, path, kind):
    server.overrides[path] = Raw(status=307, headers={"Location": f"http://elsewhere.invalid{path}"})
    with pytest.raises(ModelError) as caught:
        ask(TEXT)
    assert caught.value.kind == kind
    assert set(looked_up) == {("127.0.0.1", server.port)}


def test_the_api_key_goes_only_to_an_allowed_https_host(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", "made-up")
    ask(TEXT)
    ask(TEXT, host="ollama.invalid", allow_remote=True)
    assert not any("authorization" in request.headers for request in server.requests)
    assert choose_target(host="https://ollama.invalid").headers == {"Authorization": "Bearer made-up"}
