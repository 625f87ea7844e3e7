import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import { expandIPv6 } from 'hono/utils/ipaddr';

export interface Address {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
}

export function urlOf({ host, port }: Address): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}/`;
}

/** One household has a whole /64 of IPv6, so limits count that as one address. */
export function networkOf(address: string): string {
  if (isIP(address) !== 6) return address;
  // A socket that takes both kinds reports an IPv4 client as ::ffff:192.0.2.1.
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  return `${expandIPv6(address.toLowerCase()).split(':', 4).join(':')}::/64`;
}

/**
 * Each proxy adds the address that it heard from to the end of X-Forwarded-For. What stands before
 * the trusted ones' entries was written by the client, and is ignored.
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

function subnet(network: string, prefixBits: number): BlockList {
  const list = new BlockList();
  list.addSubnet(network, prefixBits);
  return list;
}

/** Home routers use the first of these most often. The last holds every address. */
const RANGES = [
  subnet('192.168.0.0', 16),
  subnet('10.0.0.0', 8),
  subnet('172.16.0.0', 12),
  subnet('0.0.0.0', 0),
];
/** An adapter gives itself such an address when no router has given it one. */
const LINK_LOCAL = subnet('169.254.0.0', 16);

/** This machine's addresses, with the one that phones are likeliest to reach first. */
function lanAddresses(interfaces: Interfaces): string[] {
  const rank = (name: string, address: string): number =>
    (VIRTUAL.test(name) ? RANGES.length : 0) + RANGES.findIndex((range) => range.check(address));
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .filter(({ address }) => !LINK_LOCAL.check(address))
        .map(({ address }) => ({ address, rank: rank(name, address) })),
    )
    .sort((first, second) => first.rank - second.rank)
    .map(({ address }) => address);
}

export interface Hosts {
  /** The address to listen on. */
  readonly host: string;
  /** The address for a browser on this machine. */
  readonly localHost: string;
  /** The addresses for other machines, with the likeliest to work first. */
  readonly addresses: readonly string[];
}

export function chooseHosts(
  { lan, host = lan ? '0.0.0.0' : '127.0.0.1' }: { lan?: boolean; host?: string },
  listInterfaces: () => Interfaces,
): Hosts {
  if (host !== '0.0.0.0' && host !== '::') return { host, localHost: host, addresses: [host] };
  return { host, localHost: '127.0.0.1', addresses: lanAddresses(listInterfaces()) };
}
