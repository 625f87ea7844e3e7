import { InputError } from '../../base/text/index.ts';
import type { ModelImportQuestion } from '../../game/content/index.ts';

/** A refusal that the user can lift by choosing. The command names flags, and the studio asks. */
export class ChoiceNeeded extends InputError {
  readonly question: ModelImportQuestion;

  constructor(
    question: ModelImportQuestion,
    remedy: string,
    where: { file: string; line?: number | undefined },
  ) {
    super(`${question.cause}; ${remedy}`, where);
    this.question = question;
  }
}
