"""A researcher at the editor, sending back what a browser would."""

import re
from html import unescape
from html.parser import HTMLParser


class Form(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = tag, self.values.setdefault(given["name"], [])
        elif tag == "option" and "selected" in given:
            self.open[1].append(given["value"])
        elif tag == "input" and given["type"] != "file" and (given["type"] != "checkbox" or "checked" in given):
            self.values.setdefault(given["name"], []).append(given["value"].replace("\n", "\r\n"))

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.open[1].append(text.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open


class Editor:
    def __init__(self, client, part="texts", study="quickstart"):
        self.client, self.address = client, f"/admin/study/{study}/design/"
        self.read(client.get(f"{self.address}?part={part}", follow=True))

    def read(self, response):
        assert response.status_code == 200
        self.html, self.part = response.content.decode(), response.context["part"]
        self.values, self.shown = Form(self.html).values, unescape(self.html)
        return self

    def press(self, button, typed=None):
        assert set(typed or ()) <= {*self.values, "file"}
        sent = self.values | (typed or {}) | {"do": button}
        return self.read(self.client.post(f"{self.address}?part={self.part}", sent, follow=True))

    @property
    def text(self):
        return self.values["text"][0].replace("\r\n", "\n")

    def error_at(self, name):
        about = re.search(rf'id="about-{re.escape(name)}".*?</div>', self.shown)[0]
        return " ".join(re.findall('class="fault">(.*?)<', about))
