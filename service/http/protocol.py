"""HTTP by httptools, which is quick, but would take a request's headers without end."""

from __future__ import annotations

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tablelog.service.http import limits


class Protocol(HttpToolsProtocol):
    _in_headers = 0  # bytes since the last piece of a body, or the last complete headers

    def data_received(self, data: bytes) -> None:
        self._in_headers += len(data)
        super().data_received(data)
        if self._in_headers > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._in_headers = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._in_headers = 0
        super().on_body(body)
