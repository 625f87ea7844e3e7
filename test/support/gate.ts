// A proxy in front of a test's own service, which can fail as a network does.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';

/** For localhost and 127.0.0.1. A process trusts it if `file` is its `NODE_EXTRA_CA_CERTS`. */
export function makeCertificate(folder) {
  const [file, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const kind = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1';
  const names = '-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1';
  const args = ['req', ...`${kind} ${names}`.split(' '), '-out', file, '-keyout', keyFile];
  execFileSync('openssl', args, { stdio: 'pipe' });
  return { file, cert: readFileSync(file), key: readFileSync(keyFile) };
}

/**
 * Each of its `links` is one connection: what the client has `sent`, the TLS `serverName` that it
 * gave, and `isSilent`, which can be set. A silent link passes nothing on, not even its end.
 * `onSent` can be replaced, and hears of each link whose bytes are about to be passed on.
 */
export async function startGate(targetPort, certificate) {
  const sockets = [];
  const gate = {
    targetPort,
    links: [],
    /** Whether new links are silent too. */
    isSilent: false,
    onSent: () => {},
    silenceOpenLinks() {
      for (const link of gate.links) link.isSilent = true;
    },
    cutLinks() {
      for (const socket of sockets.splice(0)) socket.destroy();
    },
    close() {
      gate.cutLinks();
      server.close();
    },
  };
  const take = (near) => {
    const far = connect(gate.targetPort, '127.0.0.1');
    const link = { sent: '', serverName: near.servername, isSilent: gate.isSilent };
    gate.links.push(link);
    near.on('data', (chunk) => {
      link.sent += chunk.toString('latin1');
      gate.onSent(link);
    });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from.setNoDelay().on('error', () => {}));
      from.on('data', (chunk) => link.isSilent || to.write(chunk));
      from.on('end', () => link.isSilent || to.end());
      from.on('close', () => link.isSilent || to.destroy());
    }
  };
  const options = { allowHalfOpen: true, ...certificate };
  const server = (certificate ? createTlsServer : createServer)(options, take);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(gate, { port: server.address().port });
}
