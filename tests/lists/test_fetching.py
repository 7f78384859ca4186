"""`treegen history`, against a stand-in for the service. Nothing here may leave 127.0.0.1."""

import json
import signal
import subprocess
import threading
import time
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import COMMAND

from treegen.lists.kept import kept_path
from treegen.lists.wordlists import bundled_list

FIRST = date(2021, 6, 19)
DAYS = [FIRST + timedelta(days) for days in range((date.today() - FIRST).days)]
ANSWERS = dict(zip(DAYS, bundled_list("accepted").words, strict=False))
FILE = Path("past.csv")


def lines(days, end="\n"):
    return "".join(f"{day},{ANSWERS[day]}{end}" for day in days)


def puzzle(day, **changes):
    usual = {"id": 1, "solution": ANSWERS.get(day, "today"), "print_date": str(day)}
    return 200, json.dumps(usual | changes), {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        day = date.fromisoformat(self.path.removeprefix("/v2/").removesuffix(".json"))
        self.server.asked.append(day)
        status, body, headers = self.server.reply(day)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.reply = [], puzzle
        server.handle_error = lambda *_: None  # A run that is stopped hangs up.
        server.address = f"http://127.0.0.1:{server.server_port}/v2/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", (asked := []).append)
    return asked


@pytest.fixture
def fetch(run, service, waits):
    return lambda *file, status=0: run("history", *file, "--from", service.address, status=status)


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


@pytest.mark.parametrize("address", ["", "answers/", "http://127.0.0.1:port"])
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
        ((429, "", {"Retry-After": "3600"}), "a wait of 60 min"),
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


@pytest.mark.parametrize(
    ("stop", "kept"), [(signal.SIGINT, 120), (signal.SIGTERM, 120), (signal.SIGKILL, 104)]
)
def test_a_run_that_is_stopped_keeps_its_work(service, tmp_path, stop, kept):
    reached, over = threading.Event(), threading.Event()

    def stall(day):
        if day >= DAYS[120]:
            reached.set()
            over.wait()
        return puzzle(day)

    service.reply = stall
    command = [*COMMAND, "history", FILE, "--from", service.address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as child:
        assert reached.wait(60)
        child.send_signal(stop)
        assert "Traceback" not in child.stderr.read()
    over.set()
    assert (tmp_path / FILE).read_text() == lines(DAYS[:kept])
