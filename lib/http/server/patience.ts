import type { IncomingMessage, ServerResponse } from 'node:http';
import { LIMITS } from '@/lib/domain/limits';

/** How many seconds a client may go without sending any of its body, and without reading any of its answer. */
export interface Patience {
  sendingSeconds: number;
  readingSeconds: number;
}

/** Straight to the socket, as a route still has the response. */
function timedOut(seconds: number): string {
  const error = `None of the request's body came for ${seconds} seconds, so nothing of it was stored.`;
  const body = JSON.stringify({ error, code: 'timed_out' });
  return `HTTP/1.1 408 Request Timeout\r\nconnection: close\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
}

/**
 * Drops a client that has stopped. Any byte that moves starts the wait again, so a slow one takes as long as it takes,
 * and so does one that is waiting for the server.
 */
export function dropIfStalled(
  request: IncomingMessage,
  response: ServerResponse,
  { sendingSeconds, readingSeconds }: Patience = LIMITS,
): void {
  const { socket } = request;
  const isUnread = () => socket.writableLength > 0;
  const wait = (seconds: number) => socket.setTimeout(1000 * seconds);
  wait(request.method === 'GET' ? readingSeconds : sendingSeconds);
  response.on('timeout', () => {
    if (isUnread() && socket.timeout === 1000 * readingSeconds) socket.destroy();
    else if (isUnread() || request.complete) wait(readingSeconds);
    // What has come and is not yet taken shows that the server is the one that is behind.
    else if (request.readableLength > 0) wait(sendingSeconds);
    else if (response.headersSent) socket.destroy();
    else socket.end(timedOut(sendingSeconds), () => socket.destroy());
  });
}
