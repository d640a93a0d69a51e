import "./OneOf.css";

interface Props {
  label: string;
  links: [href: string, name: string, current: boolean][];
  /** In place of one row of boxes: boxes that wrap, or words on a line. */
  look?: "wrapped" | "underlined";
}

/** Links between the views of one page. */
export function Tabs({ label, links, look }: Props) {
  return (
    <nav class={`one-of ${look ?? ""}`} aria-label={label}>
      {links.map(([href, name, current]) => (
        <a key={href} href={href} aria-current={current ? "page" : undefined}>
          <b>{name}</b>
        </a>
      ))}
    </nav>
  );
}
