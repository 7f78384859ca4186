"""A static host for a folder, on the loopback address."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        status = self.server.statuses.get(self.path.partition("?")[0])
        if self.server.is_down:
            return
        if status:
            self.send_response(status)
            self.send_header("Location", "./")
            self.end_headers()
        else:
            self.path = self.server.aliases.get(self.path, self.path)
            del self.headers["If-Modified-Since"]  # A test rewrites a file within the second.
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # So only the worker can answer offline.
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.is_down = False
        #: Paths that get a bare status, or a redirect to their folder.
        self.statuses = {}
        #: Paths that get another's content, with no redirect.
        self.aliases = {}
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
