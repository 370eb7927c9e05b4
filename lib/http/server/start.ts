import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Db } from '@/db/executor';
import type { ProviderSettings } from '@/lib/services/upkeep/access/provider';
import { startAnswering } from './answering';
import { listAssets } from './assets';
import { startChanging } from './changing';
import { guard } from './guard';
import { type Listener, listen } from './listener';
import { mount } from './mount';
import { isShared, requireLocal, requireOwnOrigin } from './origin';
import { loadPages, type Pages } from './pages';
import { withSmallBatches } from './small-batches';

export interface Address {
  host: string;
  port: number;
  publicUrl?: URL;
  /** Where people sign in by name. It needs `publicUrl`. */
  provider?: ProviderSettings;
}

/** Hot reload has a socket, which is for this machine's own pages. */
const reloadsOnly = (sockets: Server) => (request: IncomingMessage, socket: Duplex, head: Buffer) => {
  try {
    requireLocal(request.headers);
    requireOwnOrigin(request.headers);
    sockets.emit('upgrade', request, socket, head);
  } catch {
    socket.destroy();
  }
};

/** Takes the port at once, so that one in use is known before a long import. Requests wait until `open` is called. */
export async function startServer(
  root: string,
  address: Address,
  dev: boolean,
): Promise<Listener & { open(db: Db): Promise<void> }> {
  let release: (handle: Pages) => void;
  const handler = new Promise<Pages>((resolve) => {
    release = resolve;
  });
  const listener = await listen(address.host, address.port, async (request, response) =>
    (await handler)(request, response),
  );
  let stopAnswering: (() => Promise<void>) | undefined;
  const stopChanging = startChanging();
  const stopWorkers = async () => void (await Promise.all([stopAnswering?.(), stopChanging()]));
  return {
    ...listener,
    close: () => listener.close().then(stopWorkers),
    abort() {
      listener.abort();
      stopWorkers();
    },
    async open(db) {
      // The first worker loads while Next does.
      if (!dev) stopAnswering = startAnswering(db);
      const { pages: routed, sockets } = await loadPages(root, dev);
      const pages = dev ? routed : withSmallBatches(routed);
      const findAsset = dev ? () => pages : listAssets(root);
      if (dev) listener.server.on('upgrade', reloadsOnly(sockets));
      const { publicUrl, provider } = address;
      const byName = provider && (await import('./by-name')).byName(db, provider, publicUrl!);
      release(mount(guard({ db, pages, findAsset, dev, shared: isShared(address), publicUrl, byName }), publicUrl));
    },
  };
}
