import { ErrorCode } from "../gen/kozel/v1/errors_pb";
import type { Fault } from "../net/connect";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Page } from "./Page";

export function isNotFound(fault: Fault | undefined): boolean {
  return fault?.code === ErrorCode.NOT_FOUND;
}

/**
 * Stands in for a page whose subject is being fetched, or does not exist. It is not a component, so that the
 * masthead and the inbox stay mounted when the page comes.
 */
export function placeholderPage(fault: Fault | undefined, notFound: string) {
  return <Page>{isNotFound(fault) ? <DeadEnd>{notFound}</DeadEnd> : <Loading fault={fault} />}</Page>;
}
