import type { ComponentChildren, VNode } from 'preact';
import type { Content } from '../../../game/content/index.ts';
import { ANY_RANK, type Reward } from '../../profile/index.ts';
import { Button, Panel } from '../dialog.tsx';
import { Icon } from '../icon.tsx';
import { nameOf, t } from '../words.ts';

/** A page of the menu, under its title and a way back. */
export function Page(props: {
  name: string;
  title: string;
  children: ComponentChildren;
  onBack(): void;
}): VNode {
  const { name, title, onBack } = props;
  return (
    <Panel name={name} look="page" label={title} onBack={onBack}>
      <header>
        <Button sound="PREVIOUS" aria-label={t('menu:back')} data-guide="back" onClick={onBack}>
          <Icon name="back" />
        </Button>
        <h1>{title}</h1>
      </header>
      {props.children}
    </Panel>
  );
}

/** What has to be done to open something. */
function taskOf({ cup, rank }: Reward, { cups }: Content): string {
  const name = nameOf('cup', cups.find(({ id }) => id === cup) ?? { name: cup });
  const task = rank === ANY_RANK ? 'finish' : rank === 1 ? 'win' : 'podium';
  return t(`menu:lock.${task}`, { cup: name });
}

export function LockNote({ lock, content }: { lock: Reward; content: Content }): VNode {
  return (
    <span class="lock-note">
      <Icon name="lock" /> {taskOf(lock, content)}
    </span>
  );
}
