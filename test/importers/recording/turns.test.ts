import { expect, test } from 'vitest';
import { replyOf, stopReasonTag, toTurns, turnCounts, turnsOrText } from '@/lib/importers/recording/turns';

const DIALECTS = {
  'OpenAI chat': [
    {
      role: 'assistant',
      reasoning_content: 'Hm.',
      content: null,
      tool_calls: [{ id: 'c1', function: { name: 'add', arguments: '{"a":1}' } }],
    },
    { role: 'tool', tool_call_id: 'c1', content: '2' },
  ],
  'OpenAI responses': [
    { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }] },
    { type: 'function_call', id: 'fc', call_id: 'c1', name: 'add', arguments: '{"a":1}' },
    { type: 'function_call_output', call_id: 'c1', output: '2' },
  ],
  Anthropic: [
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Hm.' },
        { type: 'redacted_thinking', data: 'AAAA' },
        { type: 'tool_use', id: 'c1', name: 'add', input: { a: 1 } },
      ],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: '2' }] }] },
  ],
  Inspect: [
    {
      role: 'assistant',
      content: [{ type: 'reasoning', reasoning: 'AAAA', redacted: true, summary: 'Hm.' }],
      tool_calls: [{ id: 'c1', function: 'add', arguments: { a: 1 } }],
    },
    { role: 'tool', id: 'message-2', tool_call_id: 'c1', content: '2' },
  ],
};

test.each(Object.entries(DIALECTS))('%s messages give the same parts and the final answer', (_, messages) => {
  const turns = toTurns([...messages, { role: 'assistant', content: 'Two.' }]);
  expect(turns.flatMap((turn) => turn.content)).toEqual([
    { type: 'reasoning', text: 'Hm.' },
    { type: 'tool_call', name: 'add', id: 'c1', arguments: { a: 1 } },
    { type: 'tool_result', id: 'c1', text: '2' },
    'Two.',
  ]);
  expect(replyOf(turns)).toEqual({ output: 'Two.', turns });
  expect(turnCounts(turns).tool_calls).toBe(1);
});

test("a tool's failure is an error, and malformed arguments stay as they were written", () => {
  const turns = toTurns([
    { role: 'assistant', tool_calls: [{ function: { name: 'add', arguments: '{"a":' } }] },
    { role: 'tool', content: '', error: { type: 'timeout', message: 'Too slow.' } },
    { role: 'user', content: [{ type: 'tool_result', is_error: true, content: 'No such tool.' }] },
  ]);
  expect(turns.flatMap((turn) => turn.content)).toEqual([
    { type: 'tool_call', name: 'add', arguments: '{"a":' },
    { type: 'error', text: 'Too slow.' },
    { type: 'error', text: 'No such tool.' },
  ]);
});

test('media are named and left out, and a plain reply needs no turns', () => {
  const picture = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } };
  const turns = toTurns([{ role: 'assistant', content: [{ type: 'text', text: 'Look.' }, picture] }]);
  expect(replyOf(turns)).toEqual({ output: 'Look.\n\n[image_url]' });
});

test('text that only looks like a chat stays text', () => {
  for (const text of ['[{"a": 1}]', '[{ oops', 'plain']) expect(turnsOrText(text)).toBe(text);
});

test("every provider's word for a cut answer is max_tokens", () => {
  const reasons = ['length', 'MAX_TOKENS', 'model_length', 'stop', null].map((word) => stopReasonTag(word).stop_reason);
  expect(reasons).toEqual(['max_tokens', 'max_tokens', 'max_tokens', 'stop', undefined]);
});
