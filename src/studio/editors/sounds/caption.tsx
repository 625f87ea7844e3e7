import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../../base/text/index.ts';
import {
  checkCaption,
  findSection,
  linesOf,
  NeedsUtf8Error,
  parseTdf,
  type TdfDocument,
  withLines,
} from '../../../kit/ta/index.ts';
import { TextInput } from '../form/inputs.tsx';
import { Button } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { editedTable, editSection, type Section } from './tables.ts';

interface CaptionProps {
  readonly section: Section;
  readonly event: string;
  readonly index: number;
  readonly label: string;
  readonly value: string;
  readonly isForTa: boolean;
}

interface Refused {
  readonly text: string;
  readonly cause: InputError;
  /** The caption that the table has instead. */
  readonly kept: string;
}

/** A string counts as UTF-8. */
const inUtf8 = ({ source, file }: TdfDocument): TdfDocument =>
  parseTdf((source.markBytes > 0 ? '\uFEFF' : '') + source.text, file);

/** Text that the table cannot hold stays in the box, and the table keeps its old caption whole. */
export function Caption(props: CaptionProps): VNode {
  const { section, event, index, label, value, isForTa } = props;
  const workspace = useWorkspace();
  const [refused, setRefused] = useState<Refused>();
  const shown = refused?.kept === value ? refused : undefined;

  function write(
    caption: string,
    prepare = (document: TdfDocument): TdfDocument => document,
  ): void {
    const table = editedTable(workspace, section.path, (given) =>
      editSection(prepare(given), section, (document) => {
        const lines = linesOf(findSection(document, section.name), event);
        return withLines(
          document,
          section.name,
          event,
          lines.with(index, { ...lines[index], caption }),
        );
      }),
    );
    workspace.change('Change a caption', [table]);
  }

  function type(text = '', prepare?: typeof inUtf8): void {
    try {
      checkCaption(text, isForTa ? 'ta' : 'whirlkart');
      write(text, prepare);
      setRefused(undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setRefused({ text, cause: error, kept: value });
      // The keys before this one were taken, and would leave half of the text.
      write(value);
    }
  }

  return (
    <>
      <TextInput
        label={label}
        usual="Caption"
        value={shown?.text ?? (value || undefined)}
        onChange={type}
      />
      {shown && (
        <Warning>
          {sentence(shown.cause.message)}.{' '}
          {shown.cause instanceof NeedsUtf8Error && (
            <Button
              title="Whirlkart reads either. Total Annihilation shows accents only from Windows-1252."
              onClick={() => type(shown.text, inUtf8)}
            >
              Change it to UTF-8
            </Button>
          )}
        </Warning>
      )}
    </>
  );
}
