import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { signCertificate } from './certificate';
import { ROOT, spawnCli, tempFolder } from './processes';

interface Mount {
  base: string;
  url: string;
  strips?: boolean;
}

const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
export const hasNginx = () => spawnSync('nginx', ['-v'], { env }).status === 0;

/** The settings of deploy/nginx.conf, so that they are what is tested. */
const DEPLOYED = /proxy_pass .*;([^}]*)}/.exec(readFileSync(join(ROOT, 'deploy/nginx.conf'), 'utf8'))![1];

/** One that strips the base path also puts it before a redirect's path, as notebooks' proxies do. */
function location({ base, url, strips }: Mount) {
  const pass = strips ? `proxy_pass ${url}/; proxy_redirect / ${base};` : `proxy_pass ${url};`;
  return `location ${base} { ${pass} ${DEPLOYED} }`;
}

/** A real nginx with TLS on a loopback port. Every address outside the mounts is refused. */
export async function startNginx(port: number, mounts: Mount[]) {
  const folder = tempFolder();
  signCertificate(folder);
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; error_log stderr notice; events {}
    http {
      access_log off; ${buffers.join(' ')}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate server.crt; ssl_certificate_key server.key;
        location / { return 410; }
        ${mounts.map(location).join('\n')}
      }
    }`,
  );
  const nginx = spawnCli(['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { command: ['nginx'], env });
  // It logs its version once it listens.
  await nginx.printed(/\[notice\].* nginx\//);
  return { certificate: join(folder, 'server.crt'), stop: nginx.stop };
}
