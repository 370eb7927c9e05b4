import type { ImportOptions } from '../format';
import { quote } from './table';

type Mapping = [target: string, label: string];

/** How a message tells its reader to change the reading of a table. Each is a clause that begins with its verb. */
export interface Advice {
  read(...mappings: Mapping[]): string;
  /** The same, for a column that only the reader can name. */
  choose(role: string): string;
  name(...roles: string[]): string;
  missing(marker: string): string;
  header: string;
}

/** A `--map` flag that can be pasted into a shell. */
function mapFlag([target, label]: Mapping): string {
  const pair = `${target}=${label}`;
  return `--map ${/^[\p{L}\p{N}_.@=+-]+$/u.test(pair) ? pair : `'${pair.replaceAll("'", "'\\''")}'`}`;
}

const FLAGS: Advice = {
  read: (...mappings) => `add ${mappings.map(mapFlag).join(' ')}`,
  choose: (role) => `add --map ${role}=COLUMN`,
  name: (...roles) => `add ${roles.map((role) => `--${role} NAME`).join(' ')}`,
  missing: (marker) => `add --missing=${marker}`,
  header: 'add --header-row NUMBER',
};

const USE_OF_PREFIX = new Map([
  ['scores', 'a metric'],
  ['tags', 'a tag'],
  ['settings', 'a setting'],
]);
const useOf = (target: string) => USE_OF_PREFIX.get(target.split('.')[0]!) ?? `the ${target}`;

const CONTROLS: Advice = {
  read: (...mappings) =>
    `read ${mappings.map(([target, label]) => `${quote(label)} as ${useOf(target)}`).join(' and ')}`,
  choose: (role) => `choose the column that holds the ${role}`,
  name: (...roles) => `type the ${roles.join(' and the ')} below`,
  missing: (marker) => `type ${marker} under "Read as missing"`,
  header: 'set the header row below',
};

export const adviceFor = ({ advice }: Pick<ImportOptions, 'advice'>) => (advice === 'page' ? CONTROLS : FLAGS);

export const capitalised = (clause: string) => clause.charAt(0).toUpperCase() + clause.slice(1);
