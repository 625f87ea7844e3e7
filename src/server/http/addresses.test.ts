import { renderUnicodeCompact } from 'uqr';
import { expect, test } from 'vitest';
import { lanInvitation } from '../../cli/serve.ts';
import { chooseHosts, clientAddress } from './addresses.ts';

test.each([
  [0, '203.0.113.9', '127.0.0.1'],
  [1, undefined, '127.0.0.1'],
  [1, '198.51.100.1, 203.0.113.9', '203.0.113.9'],
  [2, '198.51.100.1,203.0.113.9, 10.0.0.2', '203.0.113.9'],
  [1, '203.0.113.9:51234', '203.0.113.9'],
  [1, 'not an address', '127.0.0.1'],
  [1, '[2001:DB8:0:07::1]:443', '2001:0db8:0000:0007::/64'],
  [1, '2001:db8::7:1:2:3:4', '2001:0db8:0000:0007::/64'],
])('behind %i proxies, %s counts as %s', (proxies, forwarded, address) => {
  const socket = { remoteAddress: '::ffff:127.0.0.1' };
  expect(clientAddress({ headers: { 'x-forwarded-for': forwarded }, socket }, proxies)).toBe(
    address,
  );
});

const ipv4 = (address, internal = false) => ({ family: 'IPv4', address, internal });

test('the address for phones is that of a real adapter on a home network', () => {
  const { host, localHost, addresses } = chooseHosts({ lan: true }, () => ({
    lo: [ipv4('127.0.0.1', true)],
    docker0: [ipv4('172.17.0.1')],
    'vEthernet (WSL)': [ipv4('192.168.80.1')],
    eth0: [ipv4('169.254.3.4'), ipv4('203.0.113.9')],
    wlan0: [{ family: 'IPv6', address: 'fe80::1', internal: false }, ipv4('192.168.1.23')],
  }));
  expect([host, localHost]).toEqual(['0.0.0.0', '127.0.0.1']);
  expect(addresses).toEqual(['192.168.1.23', '203.0.113.9', '192.168.80.1', '172.17.0.1']);
  const invitation = lanInvitation(addresses, 8080);
  expect(invitation).toContain(renderUnicodeCompact('http://192.168.1.23:8080/', { border: 2 }));
  expect(invitation).toMatch(
    /open http:\/\/192.168.1.23:8080\/\n.*try http:\/\/203.0.113.9:8080\//,
  );
});

test('only --lan or --host opens the server to others, and a lone machine says so', () => {
  const alone = () => ({ lo: [ipv4('127.0.0.1', true)] });
  expect(chooseHosts({}, alone).host).toBe('127.0.0.1');
  expect(chooseHosts({ lan: true, host: '10.0.0.5' }, alone)).toMatchObject({
    host: '10.0.0.5',
    addresses: ['10.0.0.5'],
  });
  expect(lanInvitation(chooseHosts({ lan: true }, alone).addresses, 8080)).toMatch(/no network/);
});
