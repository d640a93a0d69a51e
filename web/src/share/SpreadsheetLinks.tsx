import { language, pageWords } from "../messages/language";
import { Icon } from "../ui/Icon";

/** The links that download a table as a file. `path` is the file's, without an extension. */
export function SpreadsheetLinks({ path }: { path: string }) {
  const { tournaments: text } = pageWords();
  return (
    <div class="stack tight screen-only">
      <a class="button" download href={`${path}.xlsx?lang=${language.value}`}>
        <Icon name="download" /> {text.download}
      </a>
      <a class="link" download href={`${path}.csv?lang=${language.value}`}>
        {text.downloadAsText}
      </a>
    </div>
  );
}
