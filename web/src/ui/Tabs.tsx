interface Props {
  label: string;
  links: [href: string, name: string, current: boolean][];
}

/** Links between the views of one page. */
export function Tabs({ label, links }: Props) {
  return (
    <nav class="one-of" aria-label={label}>
      {links.map(([href, name, current]) => (
        <a key={href} href={href} aria-current={current ? "page" : undefined}>
          <b>{name}</b>
        </a>
      ))}
    </nav>
  );
}
