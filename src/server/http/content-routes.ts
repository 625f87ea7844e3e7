// What the game loads from its host: the content, the models, the sound bank and a mod's sound files.

import { InputError } from '../../base/text/index.ts';
import type { Content, HostedBank, HostedModel } from '../../game/content/index.ts';
import { Answer } from './answer.ts';
import { type Route, send } from './http.ts';

export const BANK_FILES = '/api/bank/';

/** A layer is named by its path on the host, which is no business of the players'. */
const withoutHostPaths = (key: string, value: unknown): unknown =>
  key === 'layer' ? String(value).replace(/^.*[\\/](?=.)/, '') : value;

export function bankFiles({ files }: HostedBank): Route {
  return async (request, response) => {
    const [path] = (request.url ?? '').slice(BANK_FILES.length).split('?');
    try {
      const file = files.get(decodeURIComponent(path));
      const type = path.endsWith('.mp3') ? 'audio/mpeg' : 'audio/wav';
      if (file) await new Answer(file.read(), type).send(request, response);
      else send(response, 404, 'Not found\n');
    } catch (error) {
      if (error instanceof URIError) send(response, 400, 'Malformed address\n');
      else send(response, 500, `${error instanceof InputError ? error.message : 'Unreadable'}\n`);
    }
  };
}

export function contentAnswers(
  content: Content,
  { served }: HostedBank,
  models: ReadonlyMap<string, HostedModel>,
): Map<string, Answer> {
  const json = (value: unknown): Answer => new Answer(JSON.stringify(value), 'application/json');
  const answers = new Map([
    ['/api/content', json(content)],
    ['/api/bank', new Answer(JSON.stringify(served, withoutHostPaths), 'application/json')],
    ['/api/models', json([...models.keys()])],
  ]);
  for (const [id, { controller, bytes }] of models) {
    answers.set(`/api/models/${id}.json`, json(controller));
    answers.set(`/api/models/${id}.glb`, new Answer(bytes, 'model/gltf-binary'));
  }
  return answers;
}
