import type { VNode } from 'preact';

export function TextField(props: {
  label: string;
  value: string;
  onType(text: string): void;
}): VNode {
  return (
    <label class="text-field">
      <small>{props.label}</small>
      <input
        type="text"
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        value={props.value}
        onInput={({ currentTarget }) => props.onType(currentTarget.value)}
      />
    </label>
  );
}
