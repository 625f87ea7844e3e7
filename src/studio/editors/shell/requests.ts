import { useEffect, useState } from 'preact/hooks';
import { InputError } from '../../../base/text/index.ts';
import { OTHER_MOD_STATUS } from '../../../game/content/index.ts';
import type { MountedFile } from '../../../kit/ta/index.ts';
import { encodePart } from './address.ts';

/** Thrown when this page's studio server has stopped, or has been restarted on another mod. */
export class Unreachable extends Error {}

let senderHeaders: Readonly<Record<string, string>> = {};

/** From now on, each request says which page sends it, and for which mod if it edits one. */
export function setRequestSender(pageId: string, modId = ''): void {
  senderHeaders = { 'X-Whirlkart-Studio': pageId, 'X-Whirlkart-Mod': modId };
}

function noAnswer(): never {
  throw new Unreachable('the studio does not answer');
}

/** Fetches from the studio's server, and throws the server's message if it refuses. */
export async function ask(path: string, options?: RequestInit): Promise<Response> {
  const headers = { ...senderHeaders, ...options?.headers };
  const response = await fetch(path, { ...options, headers }).catch(noAnswer);
  if (response.ok) return response;
  const isJson = response.headers.get('Content-Type')?.includes('json');
  const message = isJson ? (await response.json()).error : (await response.text()).trim();
  throw new (response.status === OTHER_MOD_STATUS ? Unreachable : Error)(message);
}

export async function fetchJson<Answer>(path: string): Promise<Answer> {
  return (await ask(path)).json().catch(noAnswer);
}

export function post(path: string, body: unknown): Promise<Response> {
  const headers = { 'Content-Type': 'application/json' };
  return ask(path, { method: 'POST', headers, body: JSON.stringify(body) });
}

export async function postJson<Answer>(path: string, body: unknown): Promise<Answer> {
  return (await post(path, body)).json().catch(noAnswer);
}

/** A file of the mount, or one that the server has at an address of its own. */
export type ServedFile = MountedFile | (Pick<MountedFile, 'path' | 'size'> & { address: string });

export function fileAddress(file: ServedFile): string {
  if ('address' in file) return file.address;
  return `/api/view/${encodePart(file.path)}?source=${encodePart(file.layer.name)}`;
}

export async function fetchBytes(file: ServedFile): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await ask(fileAddress(file))).arrayBuffer());
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Returns an error's message, with the file and line if the error names them. */
export const describe = (error: unknown): string =>
  error instanceof InputError ? error.describe() : messageOf(error);

/** The result of a load. Both fields are absent while it is under way. */
export interface LoadState<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Loads once for each `subject`, and never shows what was loaded for another. */
export function useLoaded<Subject, Value>(
  subject: Subject | undefined,
  load: (subject: Subject) => Promise<Value>,
): LoadState<Value> {
  const [state, setState] = useState<LoadState<Value> & { subject?: Subject }>({});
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
