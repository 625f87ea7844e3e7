import type { VNode } from 'preact';
import { TextField } from '../text-field.tsx';
import { t } from '../words.ts';

interface NameFormProps {
  readonly name: string;
  /** The words on its button. */
  readonly label: string;
  onType(name: string): void;
  onSubmit(): void;
}

export function NameForm({ name, label, onType, onSubmit }: NameFormProps): VNode {
  return (
    <form
      class="name-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      // Here Enter submits, where in the rest of the panel it presses the primary button.
      onKeyDown={(event) => event.key === 'Enter' && event.stopPropagation()}
    >
      <TextField label={t('records:name')} value={name} onType={onType} />
      <button type="submit" class="button" data-sound="BIGBUTTON">
        {label}
      </button>
    </form>
  );
}
