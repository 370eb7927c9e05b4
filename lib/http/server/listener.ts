import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf, Problem } from '@/lib/domain/errors';
import { dropIfStalled, type Patience } from './patience';

export interface Listener {
  server: Server;
  url: string;
  /** Takes no new connection, and resolves when the requests in flight are answered. */
  close(): Promise<void>;
  /** Drops every connection. */
  abort(): void;
}

function listenFailure(error: unknown, host: string, port: number): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return `Port ${port} is already in use on ${host}. Choose another with --port, or --port 0 for any free one.`;
    case 'EACCES':
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
      return `--host ${host} is not an address of this machine.`;
    default:
      return `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`;
  }
}

export async function listen(
  host: string,
  port: number,
  handle: RequestListener,
  patience?: Patience,
): Promise<Listener> {
  const server = createServer({
    // An upload takes as long as it takes, so long as it moves.
    requestTimeout: 0,
    headersTimeout: 60_000,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    // Longer than proxies keep an idle connection, so that they never reuse one as it closes.
    keepAliveTimeout: 95_000,
  });

  const inFlight = new Set<ServerResponse>();
  const dropConnectionsIfDone = () => {
    if (!server.listening && inFlight.size === 0) server.closeAllConnections();
  };
  server.on('request', (request, response) => {
    inFlight.add(response);
    response.once('close', () => {
      inFlight.delete(response);
      dropConnectionsIfDone();
    });
    if (!server.listening) response.setHeader('connection', 'close');
    dropIfStalled(request, response, patience);
    handle(request, response);
  });

  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Problem('invalid', listenFailure(error, host, port));
  }

  return {
    server,
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    abort: () => server.close().closeAllConnections(),
    async close() {
      const closed = once(server.close(), 'close');
      for (const response of inFlight) if (!response.headersSent) response.setHeader('connection', 'close');
      dropConnectionsIfDone();
      await closed;
    },
  };
}
