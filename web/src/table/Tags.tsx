import { Fragment } from "preact";

/** What is written under a name. It wraps between tags, since none may be cut off. */
export function Tags({ tags }: { tags: readonly string[] }) {
  return (
    <small class="tags">
      {tags.map((tag, index) => (
        <Fragment key={tag}>
          <span>{index + 1 < tags.length ? `${tag} ·` : tag}</span>{" "}
        </Fragment>
      ))}
    </small>
  );
}
