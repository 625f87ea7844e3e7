// The real game, with the mod as it stands in the studio, saved or not.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type GameFiles, serveBank } from '../../game/content/index.ts';
import type { FileSource } from '../../kit/ta/index.ts';
import type { Answer, Route } from '../../server/http/index.ts';
import {
  BANK_FILES,
  bankFiles,
  contentAnswers,
  gamePages,
  Refusal,
  sendJson,
} from '../../server/http/index.ts';
import type { EditedMod } from './edited-mod.ts';

/** The editors' own previews ask for the same routes, without this in front. */
const GAME = /^\/game(?=\/)/;
const CONTENT = /^\/api\/(content|bank|models)\b/;

interface Layered {
  readonly changes: number;
  readonly files: GameFiles;
  readonly answers: ReadonlyMap<string, Answer>;
  readonly sendBankFile: Route;
}

export class Preview {
  readonly #mod: EditedMod;
  readonly #layer: (mod: FileSource) => GameFiles;
  readonly #webFolder: string;
  #sendPage: Route | undefined;
  #layered: Layered | undefined;

  /** `layer` puts a mod over the built-in content and models. */
  constructor(mod: EditedMod, webFolder: string, layer: (mod: FileSource) => GameFiles) {
    this.#mod = mod;
    this.#webFolder = webFolder;
    this.#layer = layer;
  }

  /** `isFresh` is for files that another program may have changed. */
  layered(isFresh = false): Layered {
    const { changes } = this.#mod.folder;
    if (!isFresh && this.#layered?.changes === changes) return this.#layered;
    const files = this.#layer(this.#mod.withDrafts());
    const bank = serveBank(files.sounds, files.content);
    const answers = contentAnswers(files.content, bank, files.models);
    this.#layered = { changes, files, answers, sendBankFile: bankFiles(bank) };
    return this.#layered;
  }

  static isAskedFor(path: string): boolean {
    return GAME.test(path) || CONTENT.test(path);
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    request.url = request.url?.replace(GAME, '');
    const [path] = (request.url ?? '').split('?');
    if (path === '/api/analytics')
      return sendJson(response, { collects: false, hasAdapters: false });
    if (!path.startsWith('/api/')) {
      this.#sendPage ??= gamePages(this.#webFolder);
      return this.#sendPage(request, response);
    }
    const { answers, sendBankFile } = this.layered(path === '/api/content');
    if (path.startsWith(BANK_FILES)) return sendBankFile(request, response);
    const answer = answers.get(path);
    if (!answer)
      throw new Refusal(404, 'the studio has no rooms or records; host the mod for those');
    return answer.send(request, response);
  }
}
