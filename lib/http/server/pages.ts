import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { constants } from 'node:zlib';
import compression from 'compression';
import { responding } from './answering';
import { isLocal } from './origin';

export type Pages = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** On one machine, compressing a long download would take longer than making it. */
const filter: typeof compression.filter = (request, response) =>
  !(response.hasHeader('content-disposition') && isLocal(request.headers)) && compression.filter(request, response);

/** Pages are very repetitive, so the fastest level shrinks them almost as much as the one that Next would use. */
const compress: Pages = promisify(compression({ level: constants.Z_BEST_SPEED, filter }) as never);

/** The pages and routes of app/, through Next's request handler. In development they reload through `sockets`. */
export async function loadPages(root: string, dev: boolean): Promise<{ pages: Pages; sockets: Server }> {
  // Next and React choose their build by NODE_ENV as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production' });
  const { default: next } = await import('next');
  // Next takes WebSocket requests from the server that it is given. This one never listens, so none passes the guard by.
  const sockets = createServer();
  const app = next({ dir: root, dev, httpServer: sockets });
  // Next logs how long its configuration took to load, which means nothing to a user of Steelyard.
  const { log } = console;
  console.log = () => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  const handle = app.getRequestHandler();
  return {
    sockets,
    async pages(request, response) {
      // Next reads this ending as a request for a page's data, but here it is part of a name.
      request.url = request.url!.replace(/^([^?]*)\.rsc(?=$|\?)/, '$1%2Ersc');
      await compress(request, response);
      await responding.run(response, () => handle(request, response));
    },
  };
}
