import { pageWords, words } from "../messages/language";
import { FacePanel, Neighbours } from "./FacePanel";

/** Says why an account is needed, and offers one. Where it is a page's main part, it has a picture. */
export function AccountNeeded({ why, withPicture }: { why?: string; withPicture?: boolean }) {
  const { site } = words();
  const { people, account } = pageWords();
  const offer = (
    <>
      <p>{why ?? people.accountNeeded}</p>
      <a class="button primary" href="/register">
        {site.register}
      </a>
      <a class="link centred" href="/sign-in">
        {account.haveAccount}
      </a>
    </>
  );
  return withPicture ? (
    <FacePanel faces={<Neighbours />}>{offer}</FacePanel>
  ) : (
    <div class="card stack">{offer}</div>
  );
}
