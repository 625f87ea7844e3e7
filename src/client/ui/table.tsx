import type { ComponentChildren, VNode } from 'preact';

export function Table({
  headings,
  children,
}: {
  headings: readonly string[];
  children: ComponentChildren;
}): VNode {
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
