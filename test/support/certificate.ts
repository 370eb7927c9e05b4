import { execFileSync } from 'node:child_process';

/** Writes `server.key` and a self-signed `server.crt` for loopback into `folder`, as the given user. */
export function signCertificate(folder: string, user = {}) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  const files = '-addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout server.key -out server.crt';
  execFileSync('openssl', `${request} ${files}`.split(' '), { cwd: folder, stdio: 'ignore', ...user });
}
