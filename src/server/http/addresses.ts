import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';

/** One household has a whole /64 of IPv6, so limits count that as one address. */
export function networkOf(address: string): string {
  if (isIP(address) !== 6) return address;
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  const [head, tail = []] = address.split('::').map((part) => (part ? part.split(':') : []));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':')}::/64`;
}

/**
 * Each proxy adds the address that it heard from to the end of X-Forwarded-For. What stands before
 * the trusted ones' entries is the client's own word, and is ignored.
 */
export function clientAddress({ headers, socket }: IncomingMessage, proxies: number): string {
  const chain = proxies > 0 ? String(headers['x-forwarded-for'] ?? '').split(',') : [];
  const entry = (chain.at(-proxies) ?? '').trim();
  // Some proxies add the port.
  const forwarded = entry.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return networkOf(isIP(forwarded) ? forwarded : (socket.remoteAddress ?? ''));
}

type Interfaces = NodeJS.Dict<NetworkInterfaceInfo[]>;

/** Adapters that lead to containers, virtual machines and tunnels, and not to the phones nearby. */
const VIRTUAL =
  /^(docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|tailscale|wg|zt)/i;
const PRIVATE_RANGES = [/^192\.168\./, /^10\./, /^172\.(1[6-9]|2\d|3[01])\./, /./];

/** This machine's addresses, with the one that phones are likeliest to reach first. */
function lanAddresses(interfaces: Interfaces): string[] {
  const rank = (name: string, address: string): number =>
    (VIRTUAL.test(name) ? PRIVATE_RANGES.length : 0) +
    PRIVATE_RANGES.findIndex((range) => range.test(address));
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .filter(({ address }) => !address.startsWith('169.254.'))
        .map(({ address }) => ({ address, rank: rank(name, address) })),
    )
    .sort((first, second) => first.rank - second.rank)
    .map(({ address }) => address);
}

export interface Hosts {
  /** To listen on. */
  readonly host: string;
  /** For a browser on this machine. */
  readonly localHost: string;
  /** For other machines, the likeliest first. */
  readonly addresses: readonly string[];
}

export function chooseHosts(
  { lan, host = lan ? '0.0.0.0' : '127.0.0.1' }: { lan?: boolean; host?: string },
  listInterfaces: () => Interfaces,
): Hosts {
  if (host !== '0.0.0.0' && host !== '::') return { host, localHost: host, addresses: [host] };
  return { host, localHost: '127.0.0.1', addresses: lanAddresses(listInterfaces()) };
}
