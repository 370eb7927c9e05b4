import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appRoutes } from '../../support/app-routes';
import { send } from '../../support/http';
import { cliJson, ROOT, spawnCli, tempFolder } from '../../support/processes';

test('under a bare next start, where no guard gives a role, no page or route shows or changes anything', async () => {
  const db = join(tempFolder(), 'steelyard.db');
  await cliJson(['token', 'create', 'makes-the-store', '--db', db]);
  const next = spawnCli(['start', '--hostname', '127.0.0.1', '--port', '0'], {
    command: [process.execPath, join(ROOT, 'node_modules/next/dist/bin/next')],
    cwd: ROOT,
    env: { STEELYARD_DB: db, NEXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' },
  });
  const [url] = await next.printed(/http:\/\/127\.0\.0\.1:\d+/);
  const closed = appRoutes().filter(({ path }) => !['/login', '/api/v1/health', '/api/[...path]'].includes(path));
  for (const { kind, example, methods } of closed) {
    for (const method of methods) {
      const { status, body } = await send(url, example, { method });
      expect(body, `${method} ${example}`).toContain('This request has no known role.');
      if (kind === 'route') expect(status).toBe(403);
    }
  }
  expect((await send(url, '/api/v1/tasks', { headers: { 'x-steelyard-role': 'write' } })).status).toBe(403);
  await next.stop();
}, 60_000);
