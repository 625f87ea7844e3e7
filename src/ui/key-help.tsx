import type { VNode } from 'preact';

const KEYS = [
  ['Drive', ['↑', '↓', '←', '→'], ['W', 'A', 'S', 'D']],
  ['Drift: hold in a turn, let go for nitro', ['Space'], ['Shift']],
  ['Use item', ['E'], ['X']],
  ['Look back', ['C']],
  ['Back on the road', ['R']],
  ['Mute', ['M']],
  ['Pause', ['Esc']],
] as const;

export function KeyHelp(): VNode {
  return (
    <dl class="key-help">
      {KEYS.map(([action, ...choices]) => (
        <div key={action}>
          <dt>{action}</dt>
          <dd>
            {choices.map((keys, index) => [
              index > 0 && ' or ',
              keys.map((key) => <kbd key={key}>{key}</kbd>),
            ])}
          </dd>
        </div>
      ))}
    </dl>
  );
}
