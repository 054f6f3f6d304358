"""`cardmath play`, in a process of its own, on loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import psutil


@contextmanager
def running_app(*options):
    command = [sys.executable, "-m", "cardmath", "play", "--no-browser", "--port=0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            yield SimpleNamespace(address=address, process=psutil.Process(process.pid))
        finally:
            process.kill()
