import { execFileSync } from 'node:child_process';
import { cpus, totalmem, type } from 'node:os';
import { ROOT } from './processes';

export function describeMachine(): string {
  const commit = execFileSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: ROOT, encoding: 'utf8' }).trim();
  const hardware = `${cpus().length} cores of ${cpus()[0]!.model.trim()} with ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `Measured at commit ${commit} on ${hardware}, under ${type()} and Node ${process.versions.node}.`;
}
