import { markdownTable, markdownText } from '../markdown';
import type { Block, Document } from './types';

const line = (text: string) => `${markdownText(text)}\n`;

function blockOf(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `## ${line(block.text)}`;
    case 'paragraph':
    case 'note':
      return line(block.text);
    case 'list':
      return block.items.map((item) => `- ${line(item)}`).join('');
    case 'verdict': {
      const grounds = block.grounds.length > 0 ? `>\n> ${line(block.grounds.join(' '))}` : '';
      return `> **${markdownText(block.label)}.** ${line(block.headline)}${grounds}`;
    }
    case 'table':
      return markdownTable(block.rows);
    case 'intervals':
    case 'scatter':
      return '';
  }
}

export function asMarkdown({ title, blocks }: Document): string {
  return [`# ${line(title)}`, ...blocks.map(blockOf)].filter(Boolean).join('\n');
}
