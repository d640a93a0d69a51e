import type { ComponentChild } from "preact";
import { HomePage } from "../lobby/HomePage";
import { NewTablePage } from "../lobby/NewTablePage";
import { TablePage } from "../table/TablePage";
import { address } from "../ui/navigation";
import { onDemand } from "./onDemand";
import { type Route, resolve, route } from "./router";

// The other routes name the files of every page, which would make the first load grow with each new one.
// They are fetched while the words are, which take longer.
const LazyPage = onDemand(async () => (await import("./lazyRoutes")).LazyPage, { awaitsWords: false });

/** The pages of the first load. A `key` gives each table a fresh component. */
const ROUTES: Route<ComponentChild>[] = [
  route("/", () => <HomePage />),
  route("/new", () => <NewTablePage />),
  route("/t/:id", ({ id }) => <TablePage key={id} tableId={id} />),
];

/** The page that the address names. */
export function CurrentPage() {
  return resolve(ROUTES, address.value) ?? <LazyPage />;
}
