// The inspector's page for a node or a material of the level.
import type { VNode } from 'preact';
import { mix } from '../../../../base/math/index.ts';
import { boundsOf, countTriangles, PART_ROLES, useOf } from '../../../../game/track/index.ts';
import { labelOf } from '../../form/schema.ts';
import { Button, Checkbox, Row, Select } from '../../parts/controls.tsx';
import { formatCount } from '../../parts/format.ts';
import { positionOf } from '../shaping.ts';
import type { PartSelection } from '../tools.ts';
import type { ThingFile } from '../world/things.ts';
import { namesOf, partsNamed, setRule } from './parts.ts';
import type { LevelEditing } from './use-level.ts';

export function PartForm(props: LevelEditing & { at: PartSelection }): VNode {
  const { file, built, mesh, level, road, at, select, edit, toggleRoad } = props;
  const { name } = at;
  const parts = partsNamed(mesh, name);
  const part = mesh.parts[at.index] ?? parts[0];
  const use = useOf(mesh, part, level);
  const rule = level.parts.findLast((each) => each.name === name);
  const isNode = mesh.nodes.some((node) => node.name === name);
  const moverIndex = file.movers?.findIndex(({ node }) => node === name) ?? -1;
  const others = level.parts.filter((each) => each.name !== name);
  const usual = useOf(mesh, part, { ...level, parts: others });
  const describe = (each: string): string =>
    `${each} (${mesh.nodes.some((node) => node.name === each) ? 'node' : 'material'})`;

  function makeMover(): void {
    const shape = built.track.look.level;
    if (!shape) return;
    const { min, max } = boundsOf({ ...shape, model: { mesh, parts } });
    const isAnimated = mesh.animations.some(({ node }) => mesh.nodes[node].name === name);
    const mover: ThingFile<'movers'> = isAnimated
      ? { node: name, motion: { kind: 'animation' } }
      : { node: name, position: positionOf(mix(min, min, max, 0.5)), motion: { kind: 'spin' } };
    const movers = [...(file.movers ?? []), mover];
    if (edit('Make a mover', (draft) => Object.assign(draft, { movers }), true))
      select({ kind: 'movers', index: movers.length - 1 });
  }

  return (
    <>
      <h2>
        <span class="name-of-thing">{name}</span>
        <Button onClick={() => select(undefined)}>Done</Button>
      </h2>
      <div class="form">
        <Row label="Applies to">
          <Select
            label="Applies to"
            value={name}
            options={namesOf(mesh, part).map((each) => [each, describe(each)])}
            onPick={(picked) => select({ ...at, name: picked })}
          />
        </Row>
        <Row label="It is">
          <Select
            label="It is"
            value={rule?.role ?? ''}
            options={[
              ['', `As the level has it: ${usual.role}`],
              ...PART_ROLES.map((role) => [role, labelOf(role)] as const),
            ]}
            onPick={(picked) =>
              edit('Change a part', (draft) =>
                setRule(draft, name, { role: PART_ROLES.find((role) => role === picked) }),
              )
            }
          />
        </Row>
      </div>
      <Checkbox
        isOn={use.isHidden}
        onChange={(isOn) =>
          edit('Hide or show a part', (draft) =>
            setRule(draft, name, { hidden: isOn === usual.isHidden ? undefined : isOn }),
          )
        }
      >
        Hidden
      </Checkbox>
      {props.kind !== 'arena' && (
        <Checkbox isOn={road.includes(name)} onChange={() => toggleRoad(name)}>
          The course runs on it
        </Checkbox>
      )}
      <p class="quiet">
        It has {formatCount(countTriangles(parts))} triangles. Karts bounce off a wall and pass
        through scenery. A hidden part is still solid, unless it is scenery.
      </p>
      {moverIndex >= 0 ? (
        <Button onClick={() => select({ kind: 'movers', index: moverIndex })}>Its mover</Button>
      ) : (
        isNode && <Button onClick={makeMover}>Make it a mover</Button>
      )}
    </>
  );
}
