// The warning of a seeker, as each player at a screen sees it.
import { expect, test } from 'vitest';
import { content, joinRoom, openGame, openRoom, runUntil } from '../support/headless.ts';

const itemOf = (id) => content.items.findIndex((item) => item.id === id);
const give = ({ gear }, id) => Object.assign(gear, { item: itemOf(id), usesLeft: 1, rollTicks: 0 });
const litIn = (html) => html.split('chevron lit').length - 1;

/** Puts a Paper Wasp on its way to a kart, from this far away. */
function chase(race, kart, metres) {
  const [seeker] = race.hazards;
  Object.assign(seeker, { item: itemOf('paper-wasp'), target: kart.index, ageTicks: 100 });
  Object.assign(seeker.position, kart.position, { y: kart.position.y + metres });
  Object.assign(seeker.velocity, { x: 48, y: 0, z: 0 });
  Object.assign(seeker.location, kart.location);
  return seeker;
}

test('it names the seeker, fills as that nears, says how to block it, and goes with it', () => {
  const tab = openGame('track=ring&bots=1');
  const { race, player } = tab.display.model;
  expect(litIn(tab.html())).toBe(0);
  const lit = [400, 110, 80, 50, 5].map(
    (metres) => chase(race, player, metres) && litIn(tab.html()),
  );
  expect(lit).toEqual([1, 2, 3, 4, 5]);
  expect(tab.html()).toContain('Paper Wasp behind you!');
  const advice = () => /Hold to block|You are shielded/.exec(tab.html())?.[0];
  give(player, 'fizz');
  expect(advice()).toBeUndefined();
  give(player, 'jam');
  expect(advice()).toBe('Hold to block');
  player.gear.isTrailing = true;
  expect(advice()).toBe('You are shielded');
  player.progress.wrongWay = true;
  expect([tab.text('banner'), litIn(tab.html())]).toEqual(['Wrong way!', 5]);
  race.hazards[0].item = -1;
  expect(tab.html()).not.toContain('seeker-warning');
});

test("on a split screen it is in the pane of the seeker's target alone", () => {
  const tab = openGame('track=ring');
  const splitPlayers = [0, 1].map((device) => ({ device, kart: 'pippin', driver: 'juniper' }));
  tab.game.startRace({ seating: 'split', splitPlayers }, false);
  tab.frame(0);
  const { race, seats } = tab.display.model;
  chase(race, seats[1].player, 5);
  expect(tab.html().split('data-testid="pane-').slice(1).map(litIn)).toEqual([0, 5]);
});

test('online, it goes when a rollback undoes a seeker that was only predicted', async () => {
  const room = openRoom();
  const tab = await joinRoom(room, 'Ada');
  tab.display.room.send({ type: 'start' });
  runUntil([tab], () => tab.display.model?.race?.phase === 'racing', room);
  const { race, player } = tab.display.model;
  chase(race, player, 80);
  expect(tab.html()).toContain('seeker-warning');
  const { tick } = race;
  runUntil([tab], () => !tab.html().includes('seeker-warning'), room);
  expect(race.tick - tick).toBeLessThan(15);
  expect(player.eventCounts.hit).toBe(0);
});
