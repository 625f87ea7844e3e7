// What all of the host's pages share. Hono's `html` escapes every value, so players' text stays text.
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

const STYLE = `
body { max-width: 62rem; margin: 1.5rem auto; padding: 0 1rem; color: #1b1f3b; background: #f4f5fb;
  font: 15px/1.4 system-ui, sans-serif }
header, nav, form, li, .buttons { display: flex; flex-wrap: wrap; gap: .4rem .8rem; align-items: center }
header h1 { flex: 1; margin: 0; white-space: nowrap }
[aria-current] { color: inherit; font-weight: 700 }
h2 { margin: 1.8rem 0 .5rem }
small, thead th { color: #555c85 }
section > ul, table { margin: .6rem 0; padding: .4rem 1rem; background: #fff; border-radius: .6rem;
  box-shadow: 0 1px 4px #0002 }
li { padding: .45rem 0 } li + li { border-top: 1px solid #e3e5f2 }
li > :first-child { flex: 1 1 14rem; min-width: 0; overflow: hidden; overflow-wrap: anywhere }
li small { display: block } li ul { flex: 1 0 100%; padding-left: 1.2rem; box-sizing: border-box }
bdi { font-weight: 700 } code { color: #555c85 }
mark { padding: 0 .4rem; border-radius: .3rem; background: #ffe3a8 }
button, input { padding: .35rem .7rem; border: 1px solid #8a90b8; border-radius: .4rem; color: inherit;
  background: #fff; font: inherit }
button { cursor: pointer } button:hover { background: #ffc44d }
[role=alert] { color: #a3200a }
table { width: 100%; table-layout: fixed }
caption { font-weight: 700; text-align: left; padding: .3rem 0 }
th, td { padding: .2rem .6rem .2rem 0; text-align: left; overflow-wrap: anywhere }
thead th { font-size: .85em }
tbody th { font-weight: 400 }
td span { display: block; padding: .15rem .4rem; font-variant-numeric: tabular-nums;
  border-radius: .25rem; background: linear-gradient(90deg, #ffc44d var(--share), #f1f2f9 0) }`;

/** It takes the key out of the address bar and exchanges it for a cookie, and shows dates in local time. */
export const PAGE_SCRIPT = `
async function signInFromAddress() {
  const address = new URL(location.href);
  const key = new URLSearchParams(address.hash.slice(1)).get('key') ?? address.searchParams.get('key');
  if (key === null) return;
  address.hash = '';
  address.searchParams.delete('key');
  history.replaceState(null, '', address);
  const body = new URLSearchParams({ key });
  const { status } = await fetch('admin', { method: 'POST', body, redirect: 'manual' });
  if (status === 403) document.querySelector('[role=alert]')?.removeAttribute('hidden');
  else location.reload();
}
signInFromAddress();
addEventListener('hashchange', signInFromAddress);
for (const time of document.querySelectorAll('time'))
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
`;

/** Under the game's own referrer policy, a form would not tell us that it came over https. */
function page(header: Html | undefined, main: Html): Html {
  return html`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<meta name="referrer" content="same-origin">
<title>Whirlkart host</title><style>${raw(STYLE)}</style><script type="module" src="admin.js"></script>
<header><h1>Whirlkart host</h1>${header}</header><main>${main}</main></html>`;
}

export function signInPage(wasWrong: boolean): Html {
  return page(
    undefined,
    html`<p>This page is for whoever runs this server. Open the address that the server printed as it
started, or paste its key here.</p>
<form method="post" action="admin"><label>The host’s key <input type="password" name="key" required></label>
<button>Open</button></form>
<p role="alert" ${!wasWrong && 'hidden'}>That is not this host’s key.</p>`,
  );
}

export function faultPage(message: string): Html {
  return page(
    undefined,
    html`<p role="alert">That did not work: ${message}.</p><a href="admin">Back to the host’s page</a>`,
  );
}

export interface Frame {
  readonly current: 'admin' | 'analytics';
  readonly hasCharts: boolean;
  readonly formToken: string;
}

export function hostPage({ current, hasCharts, formToken }: Frame, main: Html): Html {
  const link = (address: Frame['current'], label: string): Html =>
    html`<a href="${address}" ${address === current && raw('aria-current="page"')}>${label}</a>`;
  const charts = hasCharts
    ? link('analytics', 'Charts')
    : html`<small>Charts need <code>--analytics</code></small>`;
  return page(
    html`<nav aria-label="Pages">${link('admin', 'Players')} ${charts}</nav>
<form method="post" action="admin"><input type="hidden" name="token" value="${formToken}">
<button name="signOut" value="1">Sign out</button></form>`,
    main,
  );
}
