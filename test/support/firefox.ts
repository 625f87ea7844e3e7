// Playwright drives only its own build of Firefox, so the system's is merely sent to an address.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Looks in WHIRLKART_FIREFOX, and then on the PATH. */
export function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((it) => join(it, name)));
  return process.env.WHIRLKART_FIREFOX || onPath.find((path) => existsSync(path));
}

/** The page's own server is also the proxy, so whatever else Firefox asks for ends there. */
const preferencesFor = ({ hostname, port }) => ({
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'app.update.enabled': false,
  'app.update.auto': false,
  'app.normandy.enabled': false,
  'extensions.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'dom.max_script_run_time': 0,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.http': hostname,
  'network.proxy.http_port': Number(port),
  'network.proxy.ssl': hostname,
  'network.proxy.ssl_port': Number(port),
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
});

/** `profile` is an empty folder. `ended` rejects when Firefox does, so race it with the page's answer. */
export function openInFirefox(address, profile) {
  const lines = Object.entries(preferencesFor(new URL(address))).map(
    (pair) => `user_pref(${pair.map((value) => JSON.stringify(value)).join(', ')});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const child = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', profile, address], {
    env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: 'ignore',
  });
  const exit = once(child, 'exit');
  return {
    ended: exit.then(([status]) => Promise.reject(new Error(`Firefox ended with ${status}`))),
    async close() {
      child.kill();
      await exit;
    },
  };
}
