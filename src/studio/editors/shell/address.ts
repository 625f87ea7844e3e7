import { useLayoutEffect, useState } from 'preact/hooks';

/** Where the page is: `#/tab/subject?query`. All that is worth a bookmark is in it. */
export interface Address {
  readonly tab: string;
  readonly subject: string;
  readonly query: Readonly<Record<string, string | undefined>>;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readAddress(): Address {
  const [, tab = '', subject = '', query] =
    /^#\/([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { tab, subject: decoded(subject), query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Half of a surrogate pair, as a JSON string can hold, would make the encoder throw. */
export const encodePart = (text: string): string =>
  encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\uFFFD'));

export function linkTo(tab: string, subject = '', query: Address['query'] = {}): string {
  const path = subject && `/${subject.split('/').map(encodePart).join('/')}`;
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#/${tab}${path}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

/** Changes the address without adding to the history, as suits typing and the arrow keys. */
export function replaceAddress(link: string): void {
  history.replaceState(null, '', link);
  window.dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Goes to an address. Unlike `location.assign`, it takes effect before the next key is handled. */
export function openAddress(link: string): void {
  if (link !== location.hash) history.pushState(null, '', link);
  replaceAddress(link);
}

export function changeQuery(changes: Address['query']): void {
  const { tab, subject, query } = readAddress();
  replaceAddress(linkTo(tab, subject, { ...query, ...changes }));
}

export function useAddress(firstTab: string): Address {
  const [address, setAddress] = useState(() => {
    if (!readAddress().tab) history.replaceState(null, '', linkTo(firstTab));
    return readAddress();
  });
  useLayoutEffect(() => {
    const listener = (): void => setAddress(readAddress());
    window.addEventListener('hashchange', listener);
    return () => window.removeEventListener('hashchange', listener);
  }, []);
  return address;
}
