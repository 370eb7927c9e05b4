import { SaxesParser } from 'saxes';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits } from '@/lib/domain/memory';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { nestedTooDeeply } from '@/lib/importers/parsing/json';
import type { ZipEntry } from '@/lib/importers/parsing/zip';

/** Element names come without their namespace prefix, which differs between writers. */
export interface XmlHandlers {
  open?(name: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(name: string): void;
}

const ELEMENT_BYTES = 16;

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** Feeds a part of the workbook to `handlers`, and pauses after each piece so that the caller can hand rows on. */
export async function* scanXml(entry: ZipEntry, where: string, handlers: XmlHandlers): AsyncGenerator<void> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let depth = 0;
  let bytesSinceTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) throw nestedTooDeeply(where);
    bytesSinceTag = 0;
    handlers.open?.(localName(name), attributes);
  });
  parser.on('text', (text) => handlers.text?.(text));
  parser.on('cdata', (text) => handlers.text?.(text));
  parser.on('closetag', ({ name }) => {
    depth -= 1;
    handlers.close?.(localName(name));
  });
  try {
    for await (const chunk of entry.chunks()) {
      bytesSinceTag += chunk.length;
      if (bytesSinceTag > LIMITS.lineBytes) throw tooLarge(`${where}: a cell`, LIMITS.lineBytes);
      parser.write(decoder.decode(chunk, { stream: true }));
      yield;
    }
    parser.close();
  } catch (error) {
    throw isProblem(error) ? error : damagedWorkbook(where, messageOf(error));
  }
}

/** For the parts whose content is kept in memory. */
export async function readXml(entry: ZipEntry | undefined, where: string, handlers: XmlHandlers): Promise<void> {
  if (!entry) return;
  const what = `${where}: its text and styles (save it as CSV instead)`;
  let held = entry.size;
  checkFits(held, what);
  const open: XmlHandlers['open'] = (name, attributes) => {
    held += ELEMENT_BYTES;
    handlers.open?.(name, attributes);
  };
  for await (const _ of scanXml(entry, where, { ...handlers, open })) checkFits(held, what);
}

export function damagedWorkbook(where: string, cause: string): Problem {
  return new Problem('invalid', `${where}: not a readable workbook (${cause}). Save it again as xlsx or CSV.`);
}

/** Collects the text of one string or value, leaving out formulas and pronunciation guides. */
export class CellText {
  private collected = '';
  private inText = false;
  private inGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.inGuide = true;
    this.inText = (name === 't' || name === 'v') && !this.inGuide;
  }

  text(text: string): void {
    if (this.inText) this.collected += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.inGuide = false;
    this.inText = false;
  }

  /** Characters that XML cannot hold are written as `_x000D_`. */
  take(): string {
    const text = this.collected;
    this.collected = '';
    return text.replace(/_x([0-9a-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}
