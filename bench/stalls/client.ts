/** Requests whose answers may be huge, refused or left unread. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import type { Server } from '../harness/processes';
import { batchOf, type Line } from './inputs';

const KEPT_BYTES = 64 * 1024;
const LINES_PER_BATCH = 20_000;

export interface Answer {
  status: number;
  bytes: number;
  /** Its end. Decoding all of it would hold up the requests that are being timed. */
  text: string;
}

type Body = string | Buffer;

/** Resolves when the answer starts, and reads none of it. */
export async function open({ url }: Server, path: string, method = 'GET', body?: Body, headers?: OutgoingHttpHeaders) {
  const sent = request(url + path, { method, headers, agent: false }).end(body);
  const [response] = await once(sent, 'response');
  // A refusal may close the connection while the body is still being sent.
  sent.on('error', () => {});
  return response as IncomingMessage;
}

export async function send(...call: Parameters<typeof open>): Promise<Answer> {
  const response = await open(...call);
  let [bytes, tail] = [0, Buffer.alloc(0)];
  for await (const piece of response) {
    bytes += piece.length;
    tail = Buffer.concat([tail, piece]).subarray(-KEPT_BYTES);
  }
  return { status: response.statusCode!, bytes, text: tail.toString() };
}

export async function succeed(...call: Parameters<typeof open>): Promise<Answer> {
  const answer = await send(...call);
  assert.ok(answer.status < 300, `${call[1]} gave ${answer.status}: ${answer.text.slice(0, 500)}`);
  return answer;
}

export const FORM = { 'content-type': 'multipart/form-data; boundary=part' };

export const formOf = (name: string, content: Body | Uint8Array) =>
  Buffer.concat([
    Buffer.from(`--part\r\ncontent-disposition: form-data; name="files"; filename="${name}"\r\n\r\n`),
    Buffer.from(content),
    Buffer.from('\r\n--part--\r\n'),
  ]);

export const upload = (server: Server, form: Buffer) => send(server, '/api/v1/imports', 'POST', form, FORM);

export const start = (server: Server, id: string, more: object = {}) =>
  succeed(server, `/api/v1/tasks/${id}`, 'PUT', JSON.stringify({ system: id, datasets: [{ name: 'd' }], ...more }));

export const push = (server: Server, id: string, batch: Body) =>
  succeed(server, `/api/v1/tasks/${id}/samples`, 'POST', batch);

export const finish = (server: Server, id: string) => succeed(server, `/api/v1/tasks/${id}/finish`, 'POST', '{}');

/** Starts a task and pushes its samples, leaving it running. */
export async function fill(server: Server, id: string, samples: number, line: Line, perBatch = LINES_PER_BATCH) {
  await start(server, id);
  for (let from = 0; from < samples; from += perBatch)
    await push(server, id, batchOf(Math.min(perBatch, samples - from), line, from));
}

export const store = (...filled: Parameters<typeof fill>) => fill(...filled).then(() => finish(filled[0], filled[1]));
