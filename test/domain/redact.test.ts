import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactError, redactJson, redactName, redactText, sampleRedactor } from '@/lib/domain/redact';

test.each([
  'model=m,api_key=MARKER,max_tokens=5',
  'pretrained=org/m,token=MARKER',
  'use_auth_token=MARKER',
  'model__m,api_key__MARKER_gsm8k.jsonl',
  'base_url=https://user:MARKER@host.example/v1',
  'postgres://user:MAR@KER@host.example/db',
  'https://host.example/v1?alt=json&key=MARKER',
  'https://host.example/blob?sig=MARKER&se=1',
  'https://open.feishu.cn/open-apis/bot/v2/hook/MARKER',
  "header={'Authorization': 'Bearer MARKER', 'X-Other': 'MARKER'},model=m",
  '{"x-api-key": "MARKER"}',
  '{"body":"{\\"apiKey\\":\\"MARKER\\"}"}',
  "key=['MARKER', 'MARKER']",
  'Authorization: Basic MARKER==',
  'Cookie: a=MARKER; b=MARKER',
  'x-api-key: MARKER',
  'token: MARKER-123',
  'OPENAI_API_KEY=MARKER python run.py',
  'run --api-key MARKER --model m',
  'Incorrect API key provided: MARKER. Find yours online.',
  'invalid api key MARKER_1',
  'request with sk-MARKER0123456789 failed',
  "password='a MARKER b'",
  'groq_key=MARKER',
  'api_keys=MARKER1,MARKER2,model=m',
  'https://host.example/api/run?code=MARKER',
  'https://user:MA/RKER@host.example/v1',
  'curl -u user:MARKER https://host.example',
  'Authorization: Api-Key MARKER',
  'password: MARKER was refused',
  '-----BEGIN PRIVATE KEY-----\nMARKER\n-----END PRIVATE KEY-----',
  'Invalid token MARKER123',
  "Headers([(b'x-api-key', b'MARKER')])",
  "api_key=SecretStr('MARKER')",
  'PGPASSWORD=MARKER psql',
  'Bearer MARKER',
])('%s loses its secret', (text) => {
  expect(redactText(text)).not.toMatch(/MAR|KER/);
});

test.each([
  'max_tokens=256,tokenizer=org/m,add_bos_token=True,eos_token=</s>,max_new_tokens=5',
  'The key: read the question. Answer with one token: yes or no.',
  'https://host.example/v1/chat?model=m@2',
  'task-specific-prompting for the bearer of news',
  'use_auth_token=True,answer_key=B,output_key=gold_label',
  'Never reveal the password: it is confidential.',
  'Recipe for a cookie: flour, sugar and butter.',
  'Answer key: {{answer}}',
  'Invalid key: temperature_max',
  'Invalid API key: please check it',
  'http://localhost:8000/models/m@2',
  'Sign in, or send a token as "Authorization: Bearer TOKEN".',
  'pass=0.8571,first_pass=greedy-2024',
])('%s is left alone', (text) => {
  expect(redactText(text)).toBe(text);
});

test('settings are redacted by name, at any depth', () => {
  const kept = {
    max_tokens: 5,
    tokenizer: 'bpe',
    pad_token: '<pad>',
    tokenizer_kwargs: { a: 'b' },
    use_auth_token: true,
    eod_token: '<|endoftext|>',
    input_key: 'question',
  };
  const secret = {
    key: ['MARKER'],
    secretKey: 'MARKER',
    env: { SOME_KEY: 'MARKER' },
    extra_headers: { A: 'MARKER' },
    deepseek_key: 'MARKER',
    sent: [{ name: 'Authorization', value: 'MARKER' }],
    argv: ['--api-key', 'MARKER'],
  };
  const redacted = redactJson({ models: [{ ...kept, ...secret }] });
  expect(JSON.stringify(redacted)).not.toContain('MARKER');
  expect(redacted.models[0]).toMatchObject(kept);
});

test('errors lose the home folder', () => {
  expect(redactError('File "/home/someone/run.py", line 3')).toBe('File "~/run.py", line 3');
});

test('a snapshot loses user names, and keeps two homes apart', () => {
  const [one, two] = ['one', 'two'].map((name) => redactJson({ model: `/home/${name}/ckpt` }));
  expect(one.model).toMatch(/^~\w{6}\/ckpt$/);
  expect(one).not.toEqual(two);
  expect(redactJson(one)).toEqual(one);
  expect(redactJson('https://host.example/home/page')).toBe('https://host.example/home/page');
});

test('prompts and tags keep their words, and lose keys', () => {
  const prompt = 'Return {"key": "value"}, sort with key=lambda x: x[1], and save it as /home/user/out.json';
  expect(redactJson({ prompt })).toEqual({ prompt });
  expect(redactJson({ prompt: 'Call it with token=MARKER' })).toEqual({ prompt: 'Call it with token=[redacted]' });
  const plain = { key: 'C major', token: 'dog', signature: 'def add(a, b)' };
  const { tags } = sampleRedactor()({ item: '1', scores: {}, tags: { ...plain, auth: 'x7Kq2mP9', password: 'dog' } });
  expect(tags).toEqual({ ...plain, auth: '[redacted]', password: '[redacted]' });
});

test('redacting twice changes nothing', () => {
  const piece = fc.constantFrom(
    'api_key',
    'token',
    'Bearer ',
    'Cookie',
    'API key ',
    '--',
    '=',
    ': ',
    ' ',
    '"',
    "'",
    '\\',
    ',',
    '{',
    '}',
    '[',
    ']',
    '://',
    '@',
    '/',
    'sk-0123456789abcd',
    'Value_1',
    '/home/x',
  );
  const property = fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), (pieces) => {
    const once = redactError(pieces.join(''));
    expect(redactError(once)).toBe(once);
    const name = redactName(pieces.join(''));
    expect(redactName(name)).toBe(name);
    const config = redactJson({ prompt: pieces.join(''), path: pieces.join(''), sort_key: pieces.join('') });
    expect(redactJson(config)).toEqual(config);
  });
  fc.assert(property, { seed: 3, numRuns: 10_000 });
});

test.each([
  'a',
  'key=',
  'token="',
  'key={',
  '://',
  'Bearer ',
  'eyJ',
  'api key ',
  'key=a,',
  '://a:',
  '/home/',
  'sk-',
  'sk-aA',
  'pass_',
])('a megabyte of %s is no trouble', (piece) => {
  expect(redactText(`${piece.repeat(1e6 / piece.length)}\n,api_key=MARKER`)).not.toContain('MARKER');
});

test.each([
  'xai-grok-4-fast-non-reasoning',
  'nllb-sk-en-finetuned-v1',
  'opus-mt-sk-en-20240101-3f9a2c1d',
  'sk-learn-logistic-regression',
  'sk-summarization',
  'hf_MistralInstructChat7B',
  'ASIAPACIFICBENCHMARK',
  'lab__top-secret__v2',
  'bm25 (key=title)',
  'cache_key=20240101',
  'promptfoo.password:leak',
  'time_to_token:p95',
  'https://host.example/country?code=US&key=1042',
  'ssh://git@host.example/lab/data',
])('the name %s is left alone', (name) => {
  expect(redactName(name)).toBe(name);
});

test('keys of the well-known shapes go, however they were drawn', () => {
  const drawn = (letters, length) =>
    fc.noBias(fc.string({ unit: fc.constantFrom(...letters), minLength: length, maxLength: length }));
  const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
  const keys = fc.oneof(
    fc.tuple(fc.constant('sk-'), drawn('0123456789abcdef', 32)),
    fc.tuple(fc.constant('sk-proj-'), drawn(`${LETTERS}0123456789_-`, 120)),
    fc.tuple(fc.constant('sk-lf-'), fc.uuid()),
    fc.tuple(fc.constant('xai-'), drawn(`${LETTERS}0123456789`, 80)),
    fc.tuple(fc.constant('hf_'), drawn(LETTERS, 34)),
  );
  const property = fc.property(keys, (parts) => {
    expect(redactName(`run ${parts.join('')}`)).toMatch(/^run \[redacted-\w{12}\]$/);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test.each([
  'PGPASSWORD',
  'DB_PASS',
  'dbPass',
  'MYSQL_PWD',
  'GITHUB_PAT',
  'NPMTOKEN',
  'OPENAI_API_KEY_PROD',
  'openai_api_key_team_a',
  'openaiapikey',
  'API_KEY2',
  'HF_TOKEN_READ',
  'SECRET_KEY_BASE',
  'db_password_staging',
])('%s holds a secret', (name) => {
  expect(redactJson({ [name]: 'hunter' })).toEqual({ [name]: '[redacted]' });
});

test('names that only resemble those keep their values', () => {
  const kept = {
    MAX_TOKENS: 1024,
    TOKENIZER: 'lab/BPE-32k',
    TOKEN_LIMIT: 100000,
    api_key_env: 'LAB_KEY',
    second_pass: 'rerank-v2',
    password_policy: 'NIST-800',
    extra_headers: { 'anthropic-beta': 'thinking-2025' },
  };
  expect(redactJson(kept)).toEqual(kept);
});

test('two names stay two, but a password that a person chose leaves no trace', () => {
  const [one, two] = ['Zq8xK2mN7pL4vB9cR3tY', 'Hd5wJ1sF6gA0eU8iO2nM'];
  for (const form of ['sk-%', 'https://h.example/d?token=%', 'https://u:%@h.example/d', 'm,api_key=%']) {
    expect(redactName(form.replace('%', one))).not.toBe(redactName(form.replace('%', two)));
  }
  expect(redactName('https://ann:x@h.example')).not.toBe(redactName('https://bo:x@h.example'));
  for (const form of ['https://u:%@h.example/d', 'db,password=%']) {
    expect(redactName(form.replace('%', 'hunter2'))).toBe(redactName(form.replace('%', 'Summer2024')));
  }
});
