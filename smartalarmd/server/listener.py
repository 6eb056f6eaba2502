"""The Unix socket: one JSON request to a line, answered in order."""

import asyncio
import contextlib
import itertools
import logging
import os
import socket
from collections.abc import Awaitable, Callable, Mapping

from smartalarmd import platform
from smartalarmd.messages import Message, language, words
from smartalarmd.platform.process import in_background
from smartalarmd.protocol import BadInput, Json, Refused, wire
from smartalarmd.runtime import turns
from smartalarmd.server import dispatch, encoding
from smartalarmd.server.context import Context, Peer
from smartalarmd.storage import files, paths

log = logging.getLogger(__name__)

# A client has this long for its first request, and for the rest of any line that it has begun.
STALL_SECONDS = 3
# This is well within the limit on descriptors, so that a ring can always start its children.
MOST_CONNECTIONS = 128
_MOST_UNREAD_BYTES = 8 * 1024 * 1024


class Server:
    """It accepts the user's own connections, and nobody else's."""

    def __init__(self, context_for: Callable[[Peer], Context]) -> None:
        self._context_for = context_for
        self._peers: dict[asyncio.StreamWriter, Peer] = {}
        self._bound: dict[str, object] = {}  # This is the identity of each socket's file.
        self._servers: dict[str, asyncio.Server] = {}
        self._is_closed = False

    async def listen(self) -> None:
        """Listen on every path that allows it, so that one is left when the other is removed."""
        failures = []
        for path in paths.socket_paths():
            try:
                await self._accept_on(path, self._bind(path))
            except OSError as error:
                failures.append(f"{path} ({error})")
        if not self._servers:
            raise Refused("requests.cannot_listen", failures=" or ".join(failures))

    def stay_reachable(self) -> None:
        """Listen again where the socket's file has gone. The caller must hold the lock."""
        for path in self._bound:
            if not self._is_bound(path):
                with contextlib.suppress(OSError):
                    in_background(self._accept_on(path, self._bind(path)))

    def _is_bound(self, path: str) -> bool:
        return files.stamp(path).identity == self._bound[path]

    def _bind(self, path: str) -> socket.socket:
        paths.make_private_unlinked(os.path.dirname(path))
        with contextlib.suppress(FileNotFoundError):
            os.unlink(path)  # It is ours, since we hold the lock.
        listener = socket.socket(socket.AF_UNIX)
        try:
            listener.bind(path)
            listener.listen(MOST_CONNECTIONS)
        except OSError:
            listener.close()
            raise
        self._bound[path] = files.stamp(path).identity
        return listener

    async def _accept_on(self, path: str, listener: socket.socket) -> None:
        if old := self._servers.pop(path, None):
            _retire(old)
        self._servers[path] = await asyncio.start_unix_server(
            self._serve, sock=listener, limit=wire.MAX_REQUEST_BYTES, backlog=MOST_CONNECTIONS
        )

    def close(self) -> None:
        self._is_closed = True
        for path, server in self._servers.items():
            if self._is_bound(path):
                with contextlib.suppress(OSError):
                    os.unlink(path)
            _retire(server)
        for writer, peer in self._peers.items():
            peer.on_close.clear()
            writer.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        held: list[Mapping[str, object]] | None = None

        def push(message: Mapping[str, object]) -> None:
            if held is not None:
                held.append(message)
            elif writer.transport.get_write_buffer_size() > _MOST_UNREAD_BYTES:
                writer.transport.abort()
            elif not writer.is_closing():
                writer.write(wire.encode(message, peer.takes_data))

        async def reply(message: Json) -> None:
            nonlocal held
            if not encoding.is_long(message) or writer.transport.get_write_buffer_size() > _MOST_UNREAD_BYTES:
                push(message)
                return
            held = []  # An event must not land in the middle of the line.
            try:
                await turns.collect(
                    map(write, itertools.chain(encoding.pieces(message, wire.encoder(peer.takes_data)), "\n"))
                )
            finally:
                events, held = held, None
            for event in events:
                push(event)

        def write(piece: str) -> None:
            if not writer.is_closing():
                writer.write(piece.encode())

        peer = self._peers[writer] = Peer(push)
        try:
            uid = platform.session().peer_uid(writer.get_extra_info("socket").getsockopt)
            if uid == os.getuid() and not self._is_closed:
                self._make_room()
                await self._converse(reader, peer, reply)
        except Refused as error:
            push(wire.failure(error))
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            del self._peers[writer]
            writer.close()
            for callback in peer.on_close:
                callback()

    def _make_room(self) -> None:
        """Drop the oldest idle client, or failing that the oldest, so that the game can always connect."""
        connected = [writer for writer in self._peers if not writer.is_closing()]
        if len(connected) > MOST_CONNECTIONS:
            min(connected[:-1], key=lambda writer: self._peers[writer].is_watching).transport.abort()

    async def _converse(
        self, reader: asyncio.StreamReader, peer: Peer, reply: Callable[[Json], Awaitable[None]]
    ) -> None:
        patience: float | None = STALL_SECONDS
        while line := await _read_line(reader, patience):
            patience = None
            await reply(await self._answer(line, self._context_for(peer)))
            await asyncio.sleep(0)  # A flood of requests must take turns with the timers.

    async def _answer(self, line: bytes, context: Context) -> Json:
        try:
            result = await dispatch.answer(context, dispatch.parse(line))
            # With this, a command shows times in the user's style and need not read the settings.
            clocks = {"clock": context.engine.config().clock, "system_clock": words.system_clock}
            return {"ok": True, "result": result, "language": language.setting, **clocks}
        except Refused as error:
            return {**wire.failure(error), "language": language.setting}
        except Exception as error:
            log.exception("A request failed")
            refusal = Refused("requests.daemon_failed", error=repr(error), advice=Message("service.see_logs"))
            return wire.failure(refusal)


def _retire(server: asyncio.Server) -> None:
    """Stop accepting now, and close a turn later.

    asyncio sets a connection up in the turn after it accepts it, and leaks it if the server has closed.
    """
    loop = server.get_loop()
    for listener in server.sockets:
        loop.remove_reader(listener.fileno())
    loop.call_soon(server.close)


async def _read_line(reader: asyncio.StreamReader, patience: float | None) -> bytes:
    try:
        async with asyncio.timeout(patience):
            first = await reader.read(1)
        async with asyncio.timeout(STALL_SECONDS):
            return first if first in (b"", b"\n") else first + await reader.readline()
    except TimeoutError:
        raise BadInput("requests.stalled", stall_seconds=STALL_SECONDS) from None
    except ValueError:
        raise BadInput("requests.too_large") from None
