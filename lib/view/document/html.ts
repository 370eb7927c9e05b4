import { DASH } from '../format';
import { intervalChart, scatterChart } from './charts';
import { type Markup, markup } from './markup';
import { STYLE } from './style';
import type { Block, Document } from './types';

const FIGURE = /^[[≈<+$-]*\d[^a-z]*(ms|k|per 1,000 items)?\]?$/i;
/** Text longer than this may break anywhere, as a path has no spaces. */
const LONG = 28;

function tableOf([header = [], ...rows]: string[][]): Markup {
  const looks = header.map((heading, at) => {
    const cells = rows.map((row) => row[at] ?? '');
    const hasOnlyFigures = cells.every((cell) => cell === DASH || (cell.length <= 2 * LONG && FIGURE.test(cell)));
    const isLong = [heading, ...cells].some((cell) => cell.length > LONG);
    return [hasOnlyFigures && 'number', isLong && 'long'].filter(Boolean).join(' ');
  });
  const head = header.map((cell, at) => markup`<th scope="col" class="${looks[at]}">${cell}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, at) => markup`<td class="${looks[at]}">${cell}</td>`)}</tr>\n`,
  );
  return markup`<div class="table" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table></div>`;
}

function blockOf(block: Block): Markup {
  switch (block.kind) {
    case 'heading':
      return markup`<h2>${block.text}</h2>`;
    case 'paragraph':
      return markup`<p>${block.text}</p>`;
    case 'note':
      return markup`<p class="note">${block.text}</p>`;
    case 'list':
      return markup`<ul>${block.items.map((item) => markup`<li>${item}</li>`)}</ul>`;
    case 'verdict': {
      const grounds = block.grounds.length > 0 && markup`<p>${block.grounds.join(' ')}</p>`;
      return markup`<div class="verdict ${block.tone}"><b>${block.label}</b><p class="headline">${block.headline}</p>${grounds}</div>`;
    }
    case 'table':
      return tableOf(block.rows);
    case 'intervals':
      return intervalChart(block);
    case 'scatter':
      return scatterChart(block);
  }
}

/** One file that runs nothing, fetches nothing and links nowhere. Its policy has the browser hold it to that. */
export function asHtml({ title, blocks }: Document): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${title}</h1>
${blocks.map((block) => markup`${blockOf(block)}\n`)}</main></body>
</html>
`.source;
}
