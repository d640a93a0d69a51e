import { useState } from "preact/hooks";
import { Figure } from "../board/Figure";
import { words } from "../messages/language";
import { useRequest } from "../net/request";
import { arrivalFault, me, site as offer, signOut } from "../net/session";
import { lines } from "../rules/examples.json";
import { Confirm } from "../site/Dialog";
import { Page } from "../site/Page";
import { Trouble, Waiting } from "../site/Trouble";
import { MyTables } from "./MyTables";
import { NewTable } from "./NewTable";

export function HomePage() {
  const { site } = words();
  return (
    <Page wide>
      <div class="home">
        <section class="welcome">
          <h1>{site.headline}</h1>
          <p>{site.pitch}</p>
          <Figure {...lines.fish} />
        </section>
        <div class="stack">
          {me.value && <MyTables playerId={me.value.id} />}
          {offer.value && me.value !== undefined ? (
            <NewTable offer={offer.value} />
          ) : (
            <Waiting fault={arrivalFault.value} />
          )}
          {me.value && <SignedIn name={me.value.name} />}
        </div>
      </div>
    </Page>
  );
}

function SignedIn({ name }: { name: string }) {
  const { site } = words();
  const [asking, setAsking] = useState(false);
  const { fault, run } = useRequest();
  return (
    <>
      <div class="signed-in">
        <span>{site.playingAs(name)}</span>
        <button type="button" class="link" onClick={() => setAsking(true)}>
          {site.signOut}
        </button>
      </div>
      <Trouble fault={fault} />
      {asking && (
        <Confirm
          action={site.signOut}
          warning={site.signOutWarning}
          onConfirm={() => run(signOut)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
