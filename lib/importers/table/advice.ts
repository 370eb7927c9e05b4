import type { ImportOptions } from '../format';
import type { Layout } from '../table-layouts';
import { quote } from './table';

type Mapping = [target: string, label: string];

/** How a message tells its reader to change the reading of a table. Each is a clause that begins with its verb. */
export interface Advice {
  read(...mappings: Mapping[]): string;
  /** The same, for a column that only the reader can name. */
  choose(role: string): string;
  name(...roles: string[]): string;
  missing(marker: string): string;
  /** `word` is one that surely is a pass. */
  pass(word?: string): string;
  layout(layout: Layout): string;
  header: string;
}

/** As it can be pasted into a shell. */
const shellWord = (text: string) => (/^[\p{L}\p{N}_.@=+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

const mapFlag = ([target, label]: Mapping) => `--map ${shellWord(`${target}=${label}`)}`;

const FLAGS: Advice = {
  read: (...mappings) => `add ${mappings.map(mapFlag).join(' ')}`,
  choose: (role) => `add --map ${role}=COLUMN`,
  name: (...roles) => `add ${roles.map((role) => `--${role} NAME`).join(' ')}`,
  missing: (marker) => `add --missing=${marker}`,
  pass: (word) =>
    `add --correct ${word ? `${shellWord(word)}, and --correct for each other` : 'WORD for each'} word that is a pass`,
  layout: (layout) => `add --layout ${layout}`,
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
  pass: () => 'tick the words that are a pass',
  layout: (layout) => `set the layout to "${layout.replaceAll('-', ' ')}"`,
  header: 'set the header row below',
};

export const adviceFor = ({ advice }: Pick<ImportOptions, 'advice'>) => (advice === 'page' ? CONTROLS : FLAGS);

export const capitalised = (clause: string) => clause.charAt(0).toUpperCase() + clause.slice(1);
