import "./Tags.css";

/** What is written under a name. It wraps between tags, since none may be cut off. */
export function Tags({ tags }: { tags: readonly string[] }) {
  return (
    <small class="tags">
      {tags.map((tag, index) => (
        <span key={tag}>
          <i>{index > 0 && " · "}</i>
          {tag}
        </span>
      ))}
    </small>
  );
}
