import type { Browser } from '@playwright/test';
import { hydrated, withBrowser, withPage } from '../harness/browser';
import type { Bench, Section } from '../harness/context';
import { ask, call } from '../harness/http';
import { type Server, withDemo, withListener, withServer } from '../harness/processes';
import { ahead, atMost, type Row, size, time } from '../harness/table';
import { inTurn, median } from '../harness/timing';
import { DEMO_PAGES, type PageProbe, pageProbes } from '../probes/pages';
import { teamStore } from '../stores/team';

const ROUNDS = 5;

/** The floor: a page of one table row, with no style and no script. */
const BARE_PAGE = `const server = require('node:http')
  .createServer((_, response) => response.end('<!doctype html><main><table><tr><td>1</table></main>'))
  .listen(0, '127.0.0.1', () => console.log('listening on http://127.0.0.1:' + server.address().port))`;

/**
 * From navigation to the first animation frame in which a row has a height, which is how the peers were timed. On a page
 * with no table, the heading stands in.
 */
function visit(browser: Browser, url: string, { hasRows = true, hasScript = true }) {
  return withPage(browser, async (page) => {
    await page.addInitScript(`(function look() {
      if (document.querySelector('main ${hasRows ? 'tbody tr' : 'h1'}')?.getBoundingClientRect().height > 0) performance.mark('first row');
      else requestAnimationFrame(look);
    })()`);
    await page.goto(url);
    const row = await page.waitForFunction(() => performance.getEntriesByName('first row')[0]?.startTime);
    const firstByte = await page.evaluate<number>("performance.getEntriesByType('navigation')[0].responseStart");
    return { firstByte, row: Number(await row.jsonValue()), responds: hasScript ? await hydrated(page) : 0 };
  });
}

/** Every script that the page's HTML names, gzipped. Charts are not among them, as they load later. */
async function scriptBytes(server: Server, html: string): Promise<number> {
  const legacy = [...html.matchAll(/<script src="([^"]+)"[^>]*noModule/g)].map(([, path]) => path);
  const paths = [...html.matchAll(/static\/chunks\/[^"\\]+\.js/g)].map(([path]) => `/_next/${path}`);
  const loaded = [...new Set(paths)].filter((path) => !legacy.includes(path));
  return (await inTurn(loaded.length, (at) => call(server, loaded[at]!))).reduce((sum, one) => sum + one.wireBytes, 0);
}

function timePages(bench: Bench, browser: Browser, server: Server, probes: PageProbe[]): Promise<Row[]> {
  const wanted = probes.filter(({ work }) => bench.wants(work));
  return inTurn(wanted.length, async (at) => {
    const probe = wanted[at]!;
    const bytes = await scriptBytes(server, (await ask(server, probe)).text);
    const visits = await inTurn(ROUNDS, () => visit(browser, server.url + probe.path, probe));
    const middle = (key: keyof (typeof visits)[number]) => median(visits.map((own) => own[key]));
    return {
      work: probe.work,
      cells: {
        'First byte': time(middle('firstByte')),
        'First row': time(middle('row')),
        Responds: time(middle('responds')),
        Script: size(bytes),
      },
      targets: [
        ahead(10, middle('row'), { name: 'MLflow', value: bench.peers.mlflow_first_row_ms, format: time }),
        atMost(200_000, bytes, size),
      ],
    };
  });
}

export const section: Section = {
  oneEngine: true,
  async run(bench) {
    const team = await teamStore(bench, 'M');
    const rows = await withBrowser(async (browser) => {
      const bare = await withListener(['-e', BARE_PAGE], ({ url }) =>
        inTurn(ROUNDS, () => visit(browser, url, { hasScript: false })),
      );
      return [
        { work: 'A bare page of one row', cells: { 'First row': time(median(bare.map(({ row }) => row))) } },
        ...(await withServer(team.db, (server) => timePages(bench, browser, server, pageProbes(team)))),
        ...(await withDemo((server) => timePages(bench, browser, server, DEMO_PAGES))),
      ];
    });
    return [{ id: 'browser', rows }];
  },
};
