"""A virtual box on a pseudo-terminal, which can be unplugged."""

import os
import select
import threading
import tty

from mindreader_core.records import REPLAY_REQUEST


class PluggedBox:
    """`path` is a link to its port. It answers a replay request, after sending any `stale` bytes.

    It obeys a display, and with `journal` it answers requests for that too.
    """

    def __init__(self, box, path, stale=b"", journal=False):
        self.box = box
        self.asked = threading.Event()
        self._path = path
        self._stale = stale
        self._journal = journal
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        path.symlink_to(os.ttyname(self._theirs))

    def send(self, data):
        while data:
            data = data[os.write(self._ours, data) :]

    def unplug(self):
        self._unplugged.set()
        self._thread.join()
        self._path.unlink()
        os.close(self._ours)
        os.close(self._theirs)

    def _serve(self):
        while not self._unplugged.is_set():
            if not select.select([self._ours], [], [], 0.02)[0]:
                continue
            request = os.read(self._ours, 100)
            if REPLAY_REQUEST in request:
                self.box.send(REPLAY_REQUEST)
                self.send(self._stale + b"".join(self.box.read()))
                self._stale = b""
                self.asked.set()
            if request.strip(REPLAY_REQUEST) and (self._journal or b"MJ1 0 " in request):
                self.box.send(request.replace(REPLAY_REQUEST, b""))
                self.send(b"".join(self.box.read()))
