"""`treegen history`, against a stand-in for the service. Nothing here may leave 127.0.0.1."""

import gzip
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pexpect
import pytest
import trustme
from helpers import COMMAND
from phone import program

from treegen.lists.kept import kept_path
from treegen.lists.wordlists import bundled_list

FIRST = date(2021, 6, 19)
DAYS = [FIRST + timedelta(days) for days in range((date.today() - FIRST).days)]
ANSWERS = dict(zip(DAYS, bundled_list("accepted").words, strict=False))
FILE = Path("past.csv")
MANUAL = Path(__file__).parents[2] / "docs/daily.md"


def lines(days, end="\n"):
    return "".join(f"{day},{ANSWERS[day]}{end}" for day in days)


def puzzle(day, **changes):
    usual = {"id": 1, "solution": ANSWERS.get(day, "today"), "print_date": str(day)}
    return 200, json.dumps(usual | changes), {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        day = date.fromisoformat(self.path.removesuffix(".json").rpartition("/v2/")[2])
        self.server.asked.append(day)
        status, body, headers = self.server.reply(day)
        if status:  # With none, the body is all that is sent.
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
        self.wfile.writelines([body.encode()] if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


class Proxy(Handler):
    def do_CONNECT(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.end_headers()
        if self.server.status == 200:
            with socket.create_connection(("127.0.0.1", int(self.path.split(":")[1]))) as far:
                threading.Thread(target=relay, args=[self.connection, far], daemon=True).start()
                relay(far, self.connection)


def relay(source, target):
    with suppress(OSError):
        while data := source.recv(4096):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


@contextmanager
def serving(handler, certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.reply, server.status = [], puzzle, 200
        server.handle_error = lambda *_: None  # A run that is stopped hangs up.
        server.place = f"127.0.0.1:{server.server_port}"
        server.address = f"{'https' if certificate else 'http'}://{server.place}/v2/"
        if certificate:
            certificate.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_network_settings(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE", "SSL_CERT_FILE")):
            monkeypatch.delenv(name)
    # With no such variable at all, macOS and Windows would use the system's proxy.
    monkeypatch.setenv("NO_PROXY", "unused.invalid")


@pytest.fixture
def service(request, tmp_path):
    """Given the details of a certificate, it serves HTTPS, signed by `authority.pem`."""
    certificate = None
    if details := getattr(request, "param", None):
        (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
        name, expiry = details
        certificate = authority.issue_cert(name, not_after=expiry)
    with serving(Handler, certificate) as server:
        yield server


secure = pytest.mark.parametrize("service", [("127.0.0.1", None)], indirect=True, ids=["https"])


@pytest.fixture
def proxy(monkeypatch):
    with serving(Proxy) as server:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://me:secret@{server.place}")
        yield server


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", (asked := []).append)
    return asked


@pytest.fixture
def fetch(run, service, waits):
    return lambda *file, status=0: run("history", *file, "--from", service.address, status=status)


@pytest.mark.slow
def test_the_first_run_keeps_every_day_before_today(fetch, service, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "new/data"))
    assert f"Added {len(DAYS):,} answers" in fetch().stdout
    assert "is up to date" in fetch().stdout
    assert Path(kept_path()).read_text() == lines(DAYS)
    assert sorted(service.asked) == DAYS


def test_the_variable_names_the_file(fetch, monkeypatch):
    FILE.write_text(lines(DAYS[:-1]))
    monkeypatch.setenv("TREEGEN_HISTORY", str(FILE))
    fetch()
    assert FILE.read_text() == lines(DAYS)


@pytest.mark.parametrize("start", ["", "\ufeff", "\ufeffDate,Word\r\n"])
def test_gaps_are_filled_and_no_line_changes(fetch, service, start):
    own = f'"{DAYS[5]}","CRANE"\r\n'
    held = lines(DAYS[2:4], "\r\n") + own + lines(DAYS[6:-2], "\r\n")
    FILE.write_bytes((start + held.rstrip()).encode())
    fetch(FILE)
    whole = lines(DAYS[:5], "\r\n") + own + lines(DAYS[6:], "\r\n")
    assert FILE.read_bytes() == (start + whole).encode()
    assert sorted(service.asked) == [*DAYS[:2], DAYS[4], *DAYS[-2:]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cigar\n", "line 1: 'cigar' is not a date and a word"),
        ("[]", "line 1"),
        ("word,date\n", "line 1"),
        ("date,word\n\n2021-02-30,cigar\n", "line 3"),
        ("2021-06-20,rebut\n2021-06-19,cigar\n", "line 2: '2021-06-19,cigar' is out of order"),
    ],
)
def test_another_layout_is_refused(fetch, service, text, cause):
    FILE.write_text(text)
    assert cause in fetch(FILE, status=2).stderr
    assert (FILE.read_text(), service.asked) == (text, [])


@pytest.mark.parametrize("path", ["-", ".", "no/folder.csv"])
def test_a_place_that_cannot_keep_it_is_refused_first(fetch, service, path):
    fetch(path, status=2)
    assert service.asked == []


@pytest.mark.parametrize(
    "address", ["", "answers/", "http://127.0.0.1:port", "http://a]@127.0.0.1"]
)
def test_a_bad_address_is_refused(run, address):
    assert "not a web address" in run("history", FILE, "--from", address, status=2).stderr


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, "Not found", {}), "no answer for"),
        ((200, '{"status": "ERROR"}', {}), "no answer for"),
        ((200, "[]", {}), "no answer for"),
        ((200, "<html>Sign in</html>", {}), "not JSON"),
        (puzzle(DAYS[-20], solution="\x1b[2Jq"), r"does not accept '\x1b[2Jq'"),
        (puzzle(FIRST), "is dated '2021-06-19'"),
    ],
)
def test_a_useless_reply_leaves_a_gap_for_the_next_run(fetch, service, reply, cause):
    FILE.write_text(lines(DAYS[:-30]))
    service.reply = lambda day: reply if day == DAYS[-20] else puzzle(day)
    assert cause in fetch(FILE, status=1).stderr
    assert FILE.read_text() == lines(DAYS[:-20] + DAYS[-19:])
    service.reply = puzzle
    fetch(FILE)
    assert FILE.read_text() == lines(DAYS)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((403, "", {}), "refused the request (HTTP 403)"),
        ((503, "", {}), "out of service (HTTP 503)"),
        ((429, "", {"Retry-After": "86400"}), "a wait of 1,440 min"),
        ((429, "", {"Retry-After": "soon"}), "(HTTP 429)"),
        ((200, "{", {"Content-Length": "99"}), "Cannot reach"),
        ((200, "plain", {"Content-Encoding": "gzip"}), "decompress"),
        ((302, "", {"Location": "http://["}), "Cannot reach"),
        ((404, "", {}), "in a row"),
        ((200, "<html>", {}), "not JSON"),
    ],
)
def test_it_stops_early_and_keeps_what_it_has(fetch, service, reply, cause):
    service.reply = lambda day: puzzle(day) if day in DAYS[:9] + DAYS[10:11] else reply
    result = fetch(FILE, status=1)
    assert cause in result.stderr
    assert "Added 10 answers" in result.stdout
    assert FILE.read_text() == lines(DAYS[:9] + DAYS[10:11])
    assert len(service.asked) < 30


def test_a_long_gap_does_not_hold_up_new_days(fetch, service):
    FILE.write_text(lines(DAYS[100:-1]))
    service.reply = lambda day: puzzle(day) if day > DAYS[99] else (404, "", {})
    fetch(FILE, status=1)
    assert FILE.read_text() == lines(DAYS[100:])


def test_it_waits_as_long_as_it_is_asked_to(fetch, service, waits):
    FILE.write_text(lines(DAYS[:-1]))
    service.reply = lambda day: puzzle(day) if waits else (429, "", {"Retry-After": "7"})
    fetch(FILE)
    assert (waits, FILE.read_text()) == ([7], lines(DAYS))


def test_a_service_that_is_down(fetch, service):
    service.shutdown()
    service.server_close()
    assert "Connection refused" in fetch(FILE, status=1).stderr
    assert not FILE.exists()


def test_a_reply_that_is_cut_short_is_asked_for_again(fetch, service, waits):
    FILE.write_text(lines(DAYS[:-1]))
    service.reply = lambda day: puzzle(day) if waits else (200, "{", {"Content-Length": "99"})
    fetch(FILE)
    assert FILE.read_text() == lines(DAYS)


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("status", [200, 302, 403])
def test_a_huge_reply_is_not_held_in_memory(fetch, service, monkeypatch, status, is_packed):
    monkeypatch.setattr("treegen.files.MAX_FILE_BYTES", 1_000_000)  # Reading reserves this much.
    FILE.write_text(lines(DAYS[:-2]))
    fetch(FILE)  # So that the imports are not counted.
    FILE.write_text(lines(DAYS[:-1]))
    body, headers = [b" " * 1_000_000] * 40, {"Location": f"/moved/v2/{DAYS[-1]}.json"}
    if is_packed:
        body, headers["Content-Encoding"] = [gzip.compress(b"".join(body))], "gzip"
    replies = [puzzle(DAYS[-1]), (status, body, headers)]
    service.reply = lambda _: replies.pop()
    tracemalloc.start()
    try:
        result = fetch(FILE, status=int(status != 302))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    assert {200: "over 100,000 bytes", 302: "Added 1", 403: "refused"}[status] in result.output


@pytest.mark.slow
@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_reply_that_trickles_is_given_up(fetch, service, monkeypatch, start):
    monkeypatch.setattr("treegen.lists.service._REPLY_SECONDS", 1)
    FILE.write_text(lines(DAYS[:-1]))
    over = threading.Event()

    def trickle():
        yield start
        yield from (b" " for _ in range(600) if not over.wait(0.05))

    service.reply = lambda _: (None, trickle(), {})
    assert "took over 1 seconds" in fetch(FILE, status=1).stderr
    over.set()


@secure
@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"])
def test_the_proxy_and_the_named_certificates_are_used(
    fetch, service, proxy, monkeypatch, variable
):
    monkeypatch.setenv(variable, "authority.pem")
    FILE.write_text(lines(DAYS[:-1]))
    fetch(FILE)
    assert (proxy.asked, FILE.read_text()) == ([service.place], lines(DAYS))


def test_no_proxy_is_obeyed(fetch, service, proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    FILE.write_text(lines(DAYS[:-1]))
    fetch(FILE)
    assert (proxy.asked, service.asked) == ([], DAYS[-1:])


@pytest.mark.parametrize(
    ("service", "trusted", "cause"),
    [
        (("127.0.0.1", None), "", "certificate of 127.0.0.1.*local issuer"),
        (("127.0.0.1", datetime(2020, 1, 1)), "authority.pem", "certificate has expired"),
        (("other.invalid", None), "authority.pem", "mismatch"),
        (("127.0.0.1", None), "missing.pem", "missing.pem. Check the file"),
        (("127.0.0.1", None), str(MANUAL), "no certificate.* Check the file"),
    ],
    indirect=["service"],
)
def test_a_certificate_failure_says_its_cause(fetch, waits, monkeypatch, trusted, cause):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", trusted)
    FILE.write_text(lines(DAYS[:-1]))
    message = fetch(FILE, status=1).stderr
    assert re.search(f"{cause}.*REQUESTS_CA_BUNDLE", message)
    assert ("later" in message, waits) == (False, [])


@secure
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("http://me:secret@{}", "407 Proxy Authentication Required"),
        ("me:secret@{}", "proxy 127.0.0.1"),
        ("ftp://me:secret@{}", "unsupported scheme"),
        ("http://me:secret@127.0.0.1:port", "parse"),
    ],
)
def test_a_proxy_failure_says_its_cause_and_no_password(fetch, proxy, monkeypatch, setting, cause):
    proxy.status = 407
    monkeypatch.setenv("HTTPS_PROXY", setting.format(proxy.place))
    message = fetch(FILE, status=1).stderr
    assert re.search(f"{cause}.*HTTPS_PROXY", message)
    assert "secret" not in message


def test_a_proxy_that_wants_a_password_or_is_down(fetch, proxy):
    proxy.reply = lambda _: (407, "", {})
    assert "wants a name and password" in fetch(FILE, status=1).stderr
    proxy.shutdown()
    proxy.server_close()
    assert f"proxy {proxy.place}): Connection refused" in fetch(FILE, status=1).stderr


def test_no_wait_is_too_long_for_ctrl_c_on_windows(fetch, monkeypatch):
    timeouts = []

    def watched(futures, timeout=float("inf")):
        timeouts.append(timeout)
        return wait(futures)

    monkeypatch.setattr("treegen.lists.fetching.wait", watched)
    FILE.write_text(lines(DAYS[:-1]))
    fetch(FILE)
    assert max(timeouts) < 1


@pytest.fixture
def stalled(service):
    """The service holds back the 121st day, and sets `reached`, until `over` is set."""
    service.reached, service.over = threading.Event(), threading.Event()

    def stall(day):
        if day >= DAYS[120]:
            service.reached.set()
            service.over.wait()
        return puzzle(day) if day < DAYS[124] else (403, "", {})

    service.reply = stall
    yield service
    service.over.set()


@pytest.mark.parametrize(
    ("stop", "kept"),
    [(signal.SIGINT, 120), (signal.SIGTERM, 120), (signal.SIGHUP, 120), (signal.SIGKILL, 104)],
)
def test_a_run_that_is_stopped_keeps_its_work(stalled, tmp_path, stop, kept):
    command = [*COMMAND, "history", FILE, "--from", stalled.address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as child:
        assert stalled.reached.wait(60)
        child.send_signal(stop)
        assert "Traceback" not in child.stderr.read()
    assert (tmp_path / FILE).read_text() == lines(DAYS[:kept])


def test_closing_the_terminal_keeps_the_work(stalled, tmp_path):
    arguments = [*COMMAND[1:], "history", str(FILE), "--from", stalled.address]
    child = pexpect.spawn(COMMAND[0], arguments, cwd=tmp_path)
    assert stalled.reached.wait(60)
    child.ptyproc.fileobj.close()
    assert child.wait() == 130
    assert (tmp_path / FILE).read_text() == lines(DAYS[:120])


def test_a_run_under_nohup_goes_on(stalled, tmp_path):
    command = ["nohup", *COMMAND, "history", FILE, "--from", stalled.address]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as child:
        assert stalled.reached.wait(60)
        child.send_signal(signal.SIGHUP)
        stalled.over.set()
    assert (child.returncode, (tmp_path / FILE).read_text()) == (1, lines(DAYS[:124]))


def test_a_lookup_loads_no_http_library():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "lookup", "BBBBB"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert {"click", "requests", "urllib3"}.intersection(loaded) == {"click"}


@pytest.mark.slow
def test_the_manuals_workflow_passes_actionlint():
    (workflow,) = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    command = [program("actionlint"), "-"]
    done = subprocess.run(command, input=workflow, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
