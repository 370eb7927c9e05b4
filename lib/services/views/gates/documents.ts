import { actorText } from '@/lib/view/audit-text';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import type { GateCheck } from './types';
import { valueWords, verdictSentence, verdictWord } from './words';

/** What ties a check to one report at one moment. */
export function bindingOf({ report_id, digest, checked_at, checked_by }: GateCheck): [label: string, value: string][] {
  return [
    ['Report', report_id],
    ['Digest', digest ?? 'none, as the task was running'],
    ['Checked', checked_at],
    ...(checked_by ? [['By', actorText(checked_by)] as [string, string]] : []),
  ];
}

/** A check for a pull request or a job's summary. */
export function checkMarkdown(result: GateCheck): string {
  const rows = result.checks.map((check) => [verdictWord(check), check.requirement, valueWords(check), check.reason]);
  const binding = bindingOf(result).map(([label, value]) => `- ${label}: ${markdownText(value)}\n`);
  return [
    `## Gate ${markdownText(result.gate_id)}: ${verdictWord(result)}\n`,
    `${markdownText(verdictSentence(result))}\n`,
    markdownTable([['result', 'requirement', 'value', 'reason'], ...rows]),
    binding.join(''),
  ].join('\n');
}

/** XML cannot hold control characters at all, even escaped. */
const xml = (text: string) =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A check as JUnit XML, with a test case for each requirement. */
export function checkJunit(result: GateCheck): string {
  const { gate_id, checks, checked_at } = result;
  const counts = `tests="${checks.length}" failures="${checks.filter((check) => !check.passed).length}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="steelyard" ${counts}>`,
    `  <testsuite name="${xml(gate_id)}" ${counts} timestamp="${checked_at.slice(0, 19)}">`,
    '    <properties>',
    ...bindingOf(result).map(([label, value]) => `      <property name="${label}" value="${xml(value)}"/>`),
    '    </properties>',
    ...checks.flatMap(({ passed, requirement, reason }) => [
      `    <testcase classname="${xml(gate_id)}" name="${xml(requirement)}">`,
      passed
        ? `      <system-out>${xml(reason)}</system-out>`
        : `      <failure message="${xml(reason)}">${xml(reason)}</failure>`,
      '    </testcase>',
    ]),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
