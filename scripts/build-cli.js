import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

/** A running command may load a file at any moment, so each one appears whole or not at all. */
function publish(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, contents, { mode: basename(path) === 'steelyard.js' ? 0o755 : 0o644 });
  renameSync(draft, path);
}

/** esbuild leaves out the parts of zod that nothing uses, such as its translations, only if it is imported as a namespace. */
const zodAsNamespace = {
  name: 'zod-as-namespace',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^import \{ z \} from 'zod';/m, "import * as z from 'zod';"),
      loader: 'ts',
    }));
  },
};

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['cli/steelyard.ts', 'cli/workers/*.ts'],
  outdir: dist,
  // One flat folder: any module finds the migrations and the workers beside itself.
  entryNames: '[name]',
  chunkNames: '[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Node.js takes tens of milliseconds to check string-width's patterns where they stand as literals, used or not.
  supported: { 'regexp-set-notation': false },
  minifyWhitespace: true,
  minifySyntax: true,
  external: ['better-sqlite3', 'next', 'pg'],
  // Bundled CommonJS packages require Node's own modules.
  banner: { js: "import{createRequire as requireFrom}from'node:module';const require=requireFrom(import.meta.url);" },
  plugins: [zodAsNamespace],
  metafile: true,
  write: false,
});

// Without this flag old chunks stay, for commands that are still running.
rmSync(process.argv.includes('--clean') ? dist : join(dist, 'fingerprint'), { recursive: true, force: true });

const migrations = join(root, 'db/migrations');
for (const entry of readdirSync(migrations, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) publish(join(dist, 'migrations', relative(migrations, path)), readFileSync(path));
}

const isEntry = (file) => metafile.outputs[`dist/${basename(file.path)}`].entryPoint === 'cli/steelyard.ts';
for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) publish(file.path, file.contents);
