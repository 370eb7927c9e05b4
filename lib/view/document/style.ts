import { markup } from './markup';

/** The dashboard's colours. Paper is always light. */
export const STYLE = markup`
:root { color-scheme: light; --page: #fff; --ink: #1b2530; --muted: #59626c; --line: #e4e1d8; --good: #17683f; --bad: #ab2d22; --band: #b9821c2e }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #11161c; --ink: #e7e6e0; --muted: #9fa9b4; --line: #2a3440; --good: #74d09c; --bad: #f79a8e; --band: #e0a83e2e }
}
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word }
h1 { margin: 0; font-size: 1.5rem; line-height: 1.25 }
h2 { margin: 1.75rem 0 .5rem; font-size: 1.1rem; break-after: avoid }
p, ul { margin: .5rem 0 }
.note { color: var(--muted); font-size: .9em }
.good { --tone: var(--good) } .bad { --tone: var(--bad) } .open { --tone: var(--muted) } .plain { --tone: var(--ink) }
.verdict { margin: 1rem 0; padding: .5rem 1rem; border: 1px solid var(--tone); border-left-width: 5px; border-radius: 6px; break-inside: avoid }
.verdict.open { border-style: dashed }
.verdict > b { color: var(--tone); font-size: .85em; letter-spacing: .04em; text-transform: uppercase }
.headline { margin-top: 0; font-size: 1.15rem; line-height: 1.35 }
.table { margin: .75rem 0; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: .9em }
th, td { padding: .25rem .45rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th { color: var(--muted); vertical-align: bottom }
.number { text-align: right } td.number { white-space: nowrap }
.long { min-width: 11em; overflow-wrap: anywhere; white-space: pre-line }
tr, figure { break-inside: avoid }
figure { margin: 1.25rem 0 }
svg { overflow: visible; font-size: 11px }
svg text { fill: var(--muted); text-anchor: middle } svg .end { text-anchor: end } svg .mark { fill: var(--tone) }
circle { fill: var(--tone); stroke: var(--tone); stroke-width: 1.5 } .open circle { fill: var(--page) }
.bar { stroke: var(--tone); stroke-width: 2 } .grid { stroke: var(--line) } .zero { stroke: var(--muted) } .band { fill: var(--band) }
.limit { stroke: var(--bad); stroke-dasharray: 4 3 }
.intervals { display: grid; grid-template-columns: fit-content(34%) minmax(35%, 1fr) fit-content(28%); column-gap: 1rem; margin-top: .4rem; font-size: .9em }
.intervals > div { min-height: 1.7em; display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; line-height: 1.7 }
.intervals span { position: relative; overflow-wrap: anywhere }
.intervals svg { position: absolute; top: 0; width: 100%; height: 100% }
.scatter { padding: 1rem 1.5rem 2.25rem 4rem } .scatter svg { display: block; width: 100%; height: 12rem }
@media (max-width: 40rem) { .intervals svg text:nth-child(even) { display: none } }
@media print { body { max-width: none; margin: 0; font-size: 11px } .table { overflow: visible } .long { min-width: 7em } td.number { white-space: normal } }
`;
