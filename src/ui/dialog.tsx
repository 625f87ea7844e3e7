import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const STEP_OF_KEY: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  KeyS: 1,
  ArrowUp: -1,
  KeyW: -1,
};

/** The keys that drive also move between a panel's controls, and Enter does the likeliest thing. */
function onPanelKey(event: KeyboardEvent, panel: HTMLElement): void {
  const isTyping = (event.target as Element).matches('input[type="text"]');
  if (event.isComposing || (isTyping && event.key.length === 1)) return;
  const step = STEP_OF_KEY[event.code];
  const isPress = event.key === 'Enter' || event.key === ' ';
  if (event.ctrlKey || event.metaKey || event.altKey || !(step || isPress)) return;
  const focused = document.activeElement as HTMLElement;
  if (isPress && !event.repeat && focused.matches('.button')) return;
  event.preventDefault();
  // A key that is still down from the race must not work the results.
  if (event.repeat) return;
  const stops = [...panel.querySelectorAll<HTMLElement>('.button, input, [tabindex="0"]')];
  if (step) stops.at((stops.indexOf(focused) + step) % stops.length)?.focus();
  else panel.querySelector<HTMLElement>('.primary')?.click();
}

/** It listens on the window, so the keys work wherever a click has left the focus. */
export function Panel(props: { name: string; label: string; children: ComponentChildren }): VNode {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void =>
      onPanelKey(event, panel.current as HTMLElement);
    const first = panel.current?.querySelector<HTMLElement>('input, .button');
    const isBlank = first instanceof HTMLInputElement && first.value === '';
    (isBlank ? first : panel.current?.querySelector<HTMLElement>('.primary'))?.focus();
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
  return (
    <section
      ref={panel}
      class={`panel ${props.name}`}
      role="dialog"
      aria-label={props.label}
      data-testid={props.name}
    >
      {props.children}
    </section>
  );
}

export function PrimaryButton(props: { onClick(): void; children: ComponentChildren }): VNode {
  return <button type="button" class="button primary" data-sound="BIGBUTTON" {...props} />;
}

export function Button({
  sound = 'SMALLBUTTON',
  ...props
}: {
  sound?: string;
  onClick(): void;
  children: ComponentChildren;
}): VNode {
  return <button type="button" class="button" data-sound={sound} {...props} />;
}

export function Dialog(props: { name: string; title: string; children: ComponentChildren }): VNode {
  return (
    <div class="backdrop">
      <Panel name={props.name} label={props.title}>
        <h1>{props.title}</h1>
        {props.children}
      </Panel>
    </div>
  );
}
