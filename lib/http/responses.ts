import { isProblem } from '@/lib/domain/errors';
import type { FileFormat } from '@/lib/services/views/declare';
import { sendable } from '@/lib/services/workers/sent-error';

const RETRY_AFTER_SECONDS = '2';
const PLAIN_TEXT = 'text/plain; charset=utf-8';

export const CONTENT_TYPES: Record<FileFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'application/x-ndjson; charset=utf-8',
  json: 'application/json',
  md: 'text/markdown; charset=utf-8',
  html: 'text/html; charset=utf-8',
  yaml: 'application/yaml; charset=utf-8',
  xml: 'application/xml; charset=utf-8',
  ids: PLAIN_TEXT,
  'lm-eval': PLAIN_TEXT,
  inspect: PLAIN_TEXT,
};

/** `{error, code, field?, line?}`. */
export function errorResponse(error: unknown): Response {
  if (!isProblem(error)) return Response.json(sendable(error), { status: 500 });
  const headers = error.code === 'unavailable' ? { 'retry-after': RETRY_AFTER_SECONDS } : undefined;
  return Response.json(sendable(error), { status: error.status, headers });
}

/** Read only as fast as the client takes it. A fault midway breaks the connection, so a cut file never looks whole. */
function streamOf(text: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const pieces = text[Symbol.asyncIterator]();
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    cancel: async () => void (await pieces.return?.()),
  };
  // Nothing is read ahead: the answer to a HEAD is neither read nor cancelled, and would strand an export's worker.
  return new ReadableStream(source, { highWaterMark: 0 });
}

export const bodyOf = (text: string | Buffer | AsyncIterable<string>) =>
  typeof text === 'string' || Buffer.isBuffer(text) ? Buffer.from(text) : streamOf(text);

/** A file called `name.format`. The name may be users' text. */
export function download(
  name: string,
  format: FileFormat,
  text: string | Buffer | AsyncIterable<string>,
  headers: Record<string, string> = {},
): Response {
  const file = `${name.replace(/[^\p{L}\p{N}._-]+/gu, '_').replace(/^\./, '_')}.${format}`;
  const disposition = `attachment; filename="${file.replace(/[^\w.-]/g, '_')}"; filename*=UTF-8''${encodeURIComponent(file)}`;
  return new Response(bodyOf(text), {
    headers: { 'content-type': CONTENT_TYPES[format], 'content-disposition': disposition, ...headers },
  });
}
