import { useEffect, useState } from 'preact/hooks';
import type { MountedFile } from '../../ta/index.ts';
import { encodePart } from './address.ts';

/** Throws the server's own words when it refuses. */
export async function ask(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(() => {
    throw new Error('the studio does not answer; start it again, then reload');
  });
  if (response.ok) return response;
  const isJson = response.headers.get('Content-Type')?.includes('json');
  throw new Error(isJson ? (await response.json()).error : (await response.text()).trim());
}

export async function fetchJson<Answer>(path: string): Promise<Answer> {
  return (await ask(path)).json();
}

export function post(path: string, body: unknown): Promise<Response> {
  const headers = { 'Content-Type': 'application/json', 'X-Whirlkart-Studio': 'yes' };
  return ask(path, { method: 'POST', headers, body: JSON.stringify(body) });
}

export async function postJson<Answer>(path: string, body: unknown): Promise<Answer> {
  return (await post(path, body)).json();
}

export function fileAddress({ path, layer }: MountedFile): string {
  return `/api/view/${encodePart(path)}?source=${encodePart(layer.name)}`;
}

export async function fetchBytes(file: MountedFile): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await ask(fileAddress(file))).arrayBuffer());
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Neither is there while the answer is on its way. */
export interface Awaited<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Loads once for each `subject`, and never shows what was loaded for another. */
export function useLoaded<Subject, Value>(
  subject: Subject | undefined,
  load: (subject: Subject) => Promise<Value>,
): Awaited<Value> {
  const [state, setState] = useState<Awaited<Value> & { subject?: Subject }>({});
  useEffect(() => {
    if (subject === undefined) return;
    let isWanted = true;
    load(subject).then(
      (value) => isWanted && setState({ subject, value }),
      (error) => isWanted && setState({ subject, error: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [subject]);
  return state.subject === subject ? state : {};
}
