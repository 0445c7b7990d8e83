"""Reads a server's address as Ollama does, and tells whether it is on this machine."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from dapraia.readers.model_fault import ModelFaultError

OLLAMA_PORT = 11434
_SCHEME_PORTS = {"http": 80, "https": 443}
_LOOPBACK = {4: "127.0.0.1", 6: "::1"}


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    host: str
    port: int
    path: str

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}{self.path}"

    @property
    def is_local(self) -> bool:
        """Decided by the spelling alone: a look-up would itself leave the machine, and its answer can change."""
        ip = _ip(self.host)
        return (getattr(ip, "ipv4_mapped", None) or ip).is_loopback if ip else self.host == "localhost"


def parse_address(written: str) -> Address:
    text = written.strip().strip("\"'").strip()
    scheme, has_scheme, rest = text.rpartition("://")
    scheme = scheme.lower() if has_scheme else "http"
    try:
        url = urlsplit(f"//[{rest}]" if ":" in rest and _ip(rest) else f"//{rest}")
        host = url.hostname or _LOOPBACK[4]
        port = url.port if url.port is not None else _SCHEME_PORTS[scheme] if has_scheme else OLLAMA_PORT
        is_valid = _ip(host) or re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?", host, re.ASCII)
        if not (is_valid and port and scheme in _SCHEME_PORTS and re.fullmatch(r"[!-~]*", url.path)):
            raise ValueError(written)
    except (ValueError, KeyError):
        raise ModelFaultError("bad_host", host=written.rpartition("@")[2]) from None
    ip = _ip(host)
    if ip and ip.is_unspecified:  # set so that the server listens everywhere; it is no address to connect to
        host = _LOOPBACK[ip.version]
    return Address(scheme, host, port, url.path.rstrip("/"))


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
