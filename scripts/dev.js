import { install } from './install.js';
import { node } from './run.js';

install();
node('scripts/build-cli.js', ['--clean']);
node('dist/steelyard.js', ['serve', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...process.env, STEELYARD_DEV: '1' },
});
