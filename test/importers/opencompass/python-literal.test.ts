import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isProblem } from '@/lib/domain/errors';
import { readAssignments } from '@/lib/importers/parsing/python-literal';
import { FUZZ_TIMEOUT, fuzzing } from '../../support/fuzz';

const read = (source) => readAssignments(`value = ${source}\n`, ['value'], 'run.py').value;

test.each([
  ["dict(a=1, b=dict({'c d': [1.5e-3, -2, 1_000,], 0: None}))", { a: 1, b: { 'c d': [0.0015, -2, 1000], 0: null } }],
  ['(True, (False,), (3), ())', [true, [false], 3, []]],
  ["{'a', 'b'}", ['a', 'b']],
  [`('one ' # a comment, with ) in it\n "two's")`, "one two's"],
  [String.raw`'\\boxed{}\n\x41\u4e59\U0001f642\101\'\d'`, "\\boxed{}\nA乙🙂A'\\d"],
  [String.raw`r'\d+\n'`, String.raw`\d+\n`],
  ['"""say "hi"\nvalue = 2\n"""', 'say "hi"\nvalue = 2\n'],
  ["dict(**{'a-b': 1}, c=2)", { 'a-b': 1, c: 2 }],
  ['3  # three', 3],
])('reads %s', (source, value) => expect(read(source)).toEqual(value));

test('keeps anything else as text and runs nothing', () => {
  expect(read("dict(a=open('x', 'w').write(')'), b=1 + 2, c=<class 'x.Y'>, d=torch.float16, e=4)")).toEqual({
    a: "open('x', 'w').write(')')",
    b: '1 + 2',
    c: "<class 'x.Y'>",
    d: 'torch.float16',
    e: 4,
  });
});

test('reads only the wanted top-level names', () => {
  const text = "import os\nother = [dict(\nmodels=1), '''\nmodels = 2''']\nmodels=[3]\nlast = 4";
  expect(readAssignments(text, ['models'], 'run.py')).toEqual({ models: [3] });
});

test('a key named __proto__ stays a key', () => {
  expect(Object.keys(read("{'__proto__': {'a': 1}}"))).toEqual(['__proto__']);
});

test.each([
  ['[1,\n"open', 'run.py, line 2: not valid Python (a string is not closed)'],
  ['dict(a=[1,\n2)', 'run.py, line 2: not valid Python (unexpected ")")'],
  ['[1,,2]', 'a value is missing'],
  ['['.repeat(100_000), 'nested deeper than the limit of 100 levels'],
])('refuses broken text with its place (%#)', (source, message) => expect(() => read(source)).toThrow(message));

test('reads back whatever JSON value is written as Python', { timeout: FUZZ_TIMEOUT }, () => {
  const write = (value) => {
    if (Array.isArray(value)) return `[${value.map(write).join(', ')}]`;
    if (value === null || typeof value === 'boolean') return { null: 'None', true: 'True', false: 'False' }[value];
    if (typeof value !== 'object') return JSON.stringify(value);
    return `dict({${Object.entries(value).map((entry) => entry.map(write).join(': '))}})`;
  };
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: 'binary' }),
      (value) => JSON.stringify(read(write(value))) === JSON.stringify(value),
    ),
    fuzzing(200),
  );
});

test('any jumble of tokens is read or refused', { timeout: FUZZ_TIMEOUT }, () => {
  const token = fc.constantFrom(...'()[]{},:=\'"\\#\n *', 'dict(', 'a=', '"""', '1', 'None', '\\U00110000', 'value=');
  fc.assert(
    fc.property(fc.array(token, { maxLength: 30 }), (tokens) => {
      try {
        read(tokens.join(''));
      } catch (error) {
        expect(isProblem(error)).toBe(true);
      }
    }),
    fuzzing(500),
  );
});
