import { asHtml } from './html';
import { asMarkdown } from './markdown';
import { type Document, paragraph } from './types';

/** What an answer is handed over as: its main table, or the whole document. */
export const HAND_OVER_FORMATS = ['csv', 'md', 'html'] as const;
export type HandOverFormat = (typeof HAND_OVER_FORMATS)[number];

/** A file leaves the demo's banner behind, so it says itself that it `isSynthetic`. */
export function writeDocument({ title, blocks }: Document, format: 'md' | 'html', isSynthetic: boolean): string {
  const banner = paragraph(isSynthetic && 'Demo: every system, sample and score here is synthetic.');
  return (format === 'html' ? asHtml : asMarkdown)({ title, blocks: [...banner, ...blocks] });
}
