import { datasetName, sizesOf, type Team, teamStore } from '../stores/team';
import type { Bench } from './context';
import { type Probe, timeProbe } from './http';
import { type Server, withServer } from './processes';
import { figure, type Row, size, time, within } from './table';
import { inTurn } from './timing';
import { timeAfterWrite } from './touch';

function withServers<Result>(teams: Team[], work: (servers: Server[]) => Promise<Result>): Promise<Result> {
  const [team, ...others] = teams;
  if (!team) return work([]);
  return withServer(team.db, (server) => withServers(others, (rest) => work([server, ...rest])));
}

/**
 * Times each request at each size, on servers that have just started. The sizes of one request follow each other, so
 * that a drift in the machine's speed stays out of their ratio. `factor` is the most that L may take over S.
 * The write is to the dataset that the pages of one goal, dataset or task show.
 */
export async function acrossSizes(bench: Bench, probesOf: (team: Team) => Probe[], factor?: number): Promise<Row[]> {
  const sizes = sizesOf(bench);
  const teams = await inTurn(sizes.length, (at) => teamStore(bench, sizes[at]!));
  const probes = teams.map((team) => probesOf(team).filter(({ work }) => bench.wants(work)));
  return withServers(teams, (servers) =>
    inTurn(probes[0]!.length, async (probe) => {
      const [S, M, L] = await inTurn(servers.length, async (at) => {
        const [server, asked] = [servers[at]!, probes[at]![probe]!];
        const timing = await timeProbe(server, asked);
        return { ...timing, afresh: (await timeAfterWrite(server, asked, datasetName(0))).warm };
      });
      const both = ({ warm, afresh }: { warm: number; afresh: number }) => `${time(warm)} (${time(afresh)})`;
      return {
        work: probes[0]![probe]!.work,
        cells: {
          ...{ 'First, at M': time(M!.first), 'S, warm (after a write)': both(S!), M: both(M!), L: L && both(L) },
          'L over S': L && !factor ? `${figure(L.warm / S!.warm)}x (${figure(L.afresh / S!.afresh)}x)` : undefined,
          'Sent, at M': size(M!.last.wireBytes),
        },
        ms: M!.warm,
        afterWriteMs: M!.afresh,
        targets:
          L && factor
            ? [within(factor, L.warm, S!.warm, 'S'), within(factor, L.afresh, S!.afresh, 'S after a write')]
            : [],
      };
    }),
  );
}
