import { useState } from 'react';
import { useRefresh } from '@/components/address/use-refresh';
import { messageOf, type ProblemCode } from '@/lib/domain/errors';

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** What the server said in refusing a call. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: ProblemCode,
  ) {
    super(message);
  }
}

/** Calls the API, sending a file as it is and all else as JSON. With `version`, a write is refused if what it replaces has another. */
export async function sendJson<Reply = unknown>(
  method: Method,
  url: string,
  body?: unknown,
  version?: string,
  signal?: AbortSignal,
): Promise<Reply> {
  const response = await fetch(url, {
    method,
    signal,
    headers: {
      'content-type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
      ...(version && { 'if-match': `"${version}"` }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error('The server cannot be reached. Check that Steelyard is still running.');
  });
  const reply = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(reply?.error ?? `The server answered ${response.status}.`, reply?.code);
  return reply;
}

/** A write from a page. `send` refreshes the page's data and gives the reply, or sets `error` and gives undefined. */
export function useSend() {
  const [sending, setSending] = useState(false);
  const [refreshing, refresh] = useRefresh();
  const [error, setError] = useState<string | null>(null);

  async function send<Reply = unknown>(method: Method, url: string, body?: unknown): Promise<Reply | undefined> {
    setSending(true);
    setError(null);
    try {
      const reply = await sendJson<Reply>(method, url, body);
      refresh();
      return reply;
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setSending(false);
    }
  }

  return { send, pending: sending || refreshing, error };
}
