// Since 2.8.3, Deno's HTTP/1.1 server does not watch the socket of a request whose body came in
// more than one read, so `request.signal` never says that its client has left. `node:http` does
// watch, but takes four times as long over a small request and twice as long to start. So for the
// few requests that are slow, the kernel is asked. Only Linux answers.
const SOCKET_TABLE = "/proc/self/net/tcp";
const CLOSE_WAIT = "08";
const POLL_MS = 100;

/** A request in flight. `remoteAddr` is costly, and is read only if the request is slow. */
type Connection = Pick<Deno.ServeHandlerInfo<Deno.NetAddr>, "remoteAddr">;

/** Calls `onClose` if the client closes this connection. Returns a function that ends the watch. */
type WatchConnection = (connection: Connection, onClose: () => void) => () => void;

/** Makes the watch over the connections to one IPv4 port. It has no timer while there are none. */
export function connectionWatch(localPort: () => number): WatchConnection {
  const watched = new Map<Connection, { onClose(): void; since: number }>();
  let isPolling = false;

  async function poll(): Promise<void> {
    const isSlow = ({ since }: { since: number }): boolean => performance.now() - since >= POLL_MS;
    const table = [...watched.values()].some(isSlow)
      ? await Deno.readTextFile(SOCKET_TABLE).catch(() => "")
      : "";
    for (const [connection, request] of table ? watched : []) {
      if (!isSlow(request)) continue;
      const { hostname = "", port } = connection.remoteAddr;
      const address = hostname.split(".").reverse().map((byte) => hex(Number(byte), 2)).join("");
      const row = `:${hex(localPort(), 4)} ${address}:${hex(port, 4)} ${CLOSE_WAIT} `;
      if (table.includes(row)) request.onClose();
    }
    isPolling = watched.size > 0;
    if (isPolling) setTimeout(poll, POLL_MS);
  }

  return (connection, onClose) => {
    watched.set(connection, { onClose, since: performance.now() });
    if (!isPolling) setTimeout(poll, POLL_MS);
    isPolling = true;
    return () => watched.delete(connection);
  };
}

function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}
