import { asHtml } from './html';
import { asMarkdown } from './markdown';
import type { Document } from './types';

/** What an answer is handed over as: its main table, or the whole document. */
export const HAND_OVER_FORMATS = ['csv', 'md', 'html'] as const;
export type HandOverFormat = (typeof HAND_OVER_FORMATS)[number];

export const writeDocument = (document: Document, format: 'md' | 'html') =>
  format === 'html' ? asHtml(document) : asMarkdown(document);
