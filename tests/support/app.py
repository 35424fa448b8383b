"""Two ways to use the app: as a real server, and as a tab that calls it without a browser."""

import json
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import urlsplit

from sim.app.commands.registry import obey
from sim.app.routes import answer
from sim.app.view import View
from sim.app.visit import Visit


class Server:
    def __init__(self, folder, port=0):
        words = [sys.executable, "-m", "sim", "app", "--no-browser", "--folder", str(folder), "--port", str(port)]
        self.folder, self.process = folder, subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port, self.token = urlsplit(self.address).port, self.address.partition("token=")[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()  # the children share its stdout, so this waits for them too


class Tab:
    def __init__(self, desk, **view):
        self.desk, self.view = desk, View.at(view)
        self.draw()

    def do(self, *order):
        """Without drawing. An error is raised."""
        obey(Visit(self.desk, self.view), *json.loads(json.dumps(order)))

    def draw(self, *order):
        visit = Visit(self.desk, self.view)
        state = answer(visit, lambda: obey(visit, *order) if order else None)
        self.view, self.html, self.notice = View.model_validate(state["view"]), state["html"], state["notice"] or ""
        return self.html

    @property
    def text(self):
        return Visit(self.desk, self.view).opened.text


class Controls(HTMLParser):
    """The tags of a page, and every command that its buttons and menus can send."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.orders, self.drags, self.drops, self._menu = [], [], [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        self.drags += [json.loads(attrs["data-drag"])] if "data-drag" in attrs else []
        self.drops += [json.loads(attrs["data-drop"])] if "data-drop" in attrs else []
        if attrs.get("data-do") and "disabled" not in attrs:
            self.orders.append(json.loads(attrs["data-do"]))
        elif tag == "select":
            self._menu = json.loads(attrs["data-change"])
        elif tag == "option" and "hidden" not in attrs:
            self.orders.append([*self._menu, attrs["value"]])
        elif attrs.get("type") == "checkbox":
            self.orders.append([*json.loads(attrs["data-change"]), "checked" not in attrs])
