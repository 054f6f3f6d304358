"""A page's side of a socket, and a room in a process of its own. Both stay on loopback."""

import itertools
import json
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import websocket

IDS = itertools.count()
PATIENCE = 60


def connect(url, **headers):
    address = url.partition("#")[0].replace("http", "ws", 1) + "socket"
    return websocket.create_connection(address, PATIENCE, http_no_proxy=["*"], **headers)


class Client:
    def __init__(self, url, origin=None, host=None, **hello):
        self.socket = connect(url, origin=origin, host=host)
        self.scenes, self.answered, self.told, self.bytes = {}, [], {}, ""
        self.socket.send(json.dumps(hello))
        self.wait(lambda: self.told)

    def wait(self, is_done):
        while not is_done():
            text = self.socket.recv()
            heard, self.bytes = json.loads(text), self.bytes + text
            self.scenes |= heard.pop("scenes", {})
            self.answered += heard.pop("answered", [])
            self.told |= heard

    def post(self, to, kind, /, id=None, **fields):
        press = {"id": id or str(next(IDS)), "to": to, "press": {"type": kind, **fields}}
        self.socket.send(json.dumps(press))
        return press["id"]

    def send(self, to, kind, /, **fields):
        self.answered.clear()
        name = self.post(to, kind, **fields)
        self.wait(lambda: name in self.answered)
        return self.scenes.get(to)

    def close(self):
        self.socket.shutdown()


def secret_in(teacher_url):
    return teacher_url.partition("#teacher=")[2]


def key_in(link):
    return parse_qs(urlsplit(link).query)["key"][0]


class Process:
    """`cardmath room`, as a teacher starts it."""

    def __init__(self, folder, *options, **pipes):
        command = [sys.executable, "-m", "cardmath", "room", "--no-browser", "--folder", folder]
        self.process = subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, text=True, **pipes
        )
        self.lines = [self.process.stdout.readline().strip() for _ in range(2)]
        self.teacher_url, self.students_url = (line.partition(" ")[2] for line in self.lines)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
